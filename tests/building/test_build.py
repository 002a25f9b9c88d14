import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.publications import ARTICLE, PROJECT, STUDY, minimal


def test_the_minimal_publication_gives_the_promised_files(publication):
    result = publication.build("--strict")

    site = publication.files("site")
    assert {"index.html", "tri/index.html", "donnees/tri/index.html", ".nojekyll"} <= site.keys()
    checksum = hashlib.sha256(site["donnees/tri/tri-v1.zip"]).hexdigest()
    assert site["donnees/tri/tri-v1.zip.sha256"].decode() == f"{checksum}  tri-v1.zip\n"
    with zipfile.ZipFile(publication.root / "site/donnees/tri/tri-v1.zip") as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
    assert {"SHA256SUMS", "chiffres.json", "rejouer.py", "raw/alpha.jsonl", "study.yaml"} <= names
    frozen = json.loads(publication.read("data/tri/chiffres.json"))
    assert json.loads(site["chiffres.json"])["studies"] == {"tri": frozen}
    cell = next(c for c in frozen["measures"]["accuracy"]["cells"] if c["at"] == {"model": "alpha"})
    assert (frozen["version"], cell["value"], cell["numerator"], cell["denominator"]) == (1, 0.75, 3, 4)
    assert re.search(
        r'<data value="0.75" data-figure="[^"]+">75,0\s%</data>', site["tri/index.html"].decode()
    )
    assert not [name for name in site if name.endswith(".py")]
    assert "frozen figures of tri, version 1." in result.stdout


def test_the_same_sources_give_the_same_bytes_anywhere(tmp_path):
    sites = []
    for seed, name in enumerate(("un", "deux dossiers/été")):
        publication = minimal(tmp_path / name)
        environment = os.environ | {"PYTHONHASHSEED": str(seed), "TZ": f"UTC+{seed * 11}"}
        command = [sys.executable, "-m", "generator", "build", "--root", publication.root]
        subprocess.run(command, env=environment, cwd=PROJECT, check=True, capture_output=True)
        sites.append((publication.files("site"), publication.files("data")))
    assert sites[0] == sites[1]


def test_a_changed_answer_stops_the_build_even_with_size_and_time_kept(publication):
    publication.build()
    archive = publication.root / "data/tri/raw/beta.jsonl"
    status = archive.stat()
    publication.edit("data/tri/raw/beta.jsonl", '"output": "oui"', '"output": "non"')
    os.utime(archive, ns=(status.st_atime_ns, status.st_mtime_ns))
    before = publication.files()

    result = publication.run("build")

    assert archive.stat().st_size == status.st_size
    assert result.exit_code == 1
    assert re.search(r"accuracy.*beta.*50.*25", result.stderr)
    assert publication.files() == before


def test_all_problems_come_in_one_run_and_nothing_is_written(publication):
    publication.write("data/autre/study.yaml", STUDY + "lables: [a]\n")
    publication.write("data/autre/raw/a.jsonl", publication.read("data/tri/raw/alpha.jsonl"))
    publication.write("data/casse/study.yaml", STUDY)
    publication.write("data/casse/raw/a.jsonl", publication.read("data/tri/raw/alpha.jsonl") + '{"id": \n')
    publication.write("data/vide/study.yaml", STUDY)
    publication.write("content/articles/donnees.md", ARTICLE)
    publication.edit("content/articles/tri.md", 'accuracy(model="alpha")', 'accuracy(model="alfa")')
    publication.edit("content/articles/tri.md", "table(accuracy", "table(acuracy")
    publication.edit("content/site.yaml", "url:", "ulr:")
    before = publication.files()

    result = publication.run("build")

    assert result.exit_code == 1
    for expected in (
        r"data/autre/study.yaml:12: .*lables.*'labels'",
        r"data/casse/raw/a.jsonl:5: ",
        r"data/vide/study.yaml:[56]: .*raw/\*.jsonl",
        r"content/articles/donnees.md:1: the site needs",
        r"content/articles/tri.md:6: .*alfa.*'alpha'",
        r"content/articles/tri.md:9: .*acuracy.*'accuracy'",
        r"content/site.yaml:2: .*ulr.*'url'",
    ):
        assert re.search(expected, result.stderr), expected
    assert publication.files() == before
    assert sorted(path.name for path in publication.root.iterdir()) == [".marbre", "content", "data"]


def test_a_late_error_freezes_nothing(publication):
    publication.write("content/articles/tri.md", ARTICLE + "\nVoir [la suite](../absente/).\n")
    result = publication.run("build")
    assert result.exit_code == 1
    assert "content/articles/tri.md:11: the link" in result.stderr
    assert not (publication.root / "data/tri/chiffres.json").exists()


def test_check_recomputes_and_writes_nothing(publication):
    assert publication.run("build", "--check").exit_code == 1  # published, but never frozen
    publication.build()
    before = publication.files()
    assert "Nothing was written" in publication.build("--check").stdout
    assert publication.files() == before


def test_a_draft_appears_only_when_asked_for(publication):
    publication.edit("data/tri/study.yaml", "published: 2026-12-01\n", "")
    assert "left out" in publication.build().stderr
    assert not [name for name, data in publication.files("site").items() if b"Tri de tickets" in data]
    assert not [name for name in publication.files("site") if "tri/" in name]
    publication.build("--drafts")
    assert {"tri/index.html", "donnees/tri/index.html"} <= publication.files("site").keys()
    assert json.loads(publication.read("data/tri/chiffres.json"))["version"] == 0
    assert not (publication.root / "data/versions.json").exists()


def test_strict_fails_on_a_warning_also_from_the_cache(publication):
    publication.write("content/articles/notes.txt", "À faire")
    assert "notes.txt:1: warning" in publication.build().stderr
    assert publication.run("build", "--strict").exit_code == 1


@pytest.mark.parametrize("out", ["docs", ".", "..", "data/sortie", "content", "docs/a.txt"])
def test_out_refuses_what_marbre_did_not_write(publication, out):
    publication.write("docs/a.txt", "précieux")
    before = publication.files()
    result = publication.run("build", "--out", publication.root / out)
    assert result.exit_code == 1
    assert "Give --out an empty or new folder" in result.stderr
    assert publication.files() == before


def test_out_is_replaced_whole_but_never_with_a_repository_in_it(publication, tmp_path):
    out = tmp_path / "ailleurs/public"
    publication.build("--out", out)
    (out / "ancien.html").write_text("ancien")
    publication.build("--out", out)
    assert not (out / "ancien.html").exists()
    (out / ".git").mkdir()
    assert "git work tree" in publication.run("build", "--out", out).stderr


def test_static_files_are_copied_but_never_over_a_page(publication):
    publication.write("content/static/CNAME", "banc.example\n")
    publication.build()
    assert publication.read("site/CNAME") == "banc.example\n"
    publication.write("content/static/tri/index.html", "faux")
    assert "content/static/tri/index.html:1: " in publication.run("build").stderr


@pytest.mark.parametrize("name", ["data/tri/raw/x.jsonl", "content/articles/x.md", "templates/base.html"])
def test_a_link_that_leaves_the_publication_stops_the_build(publication, tmp_path, name):
    (tmp_path / "secret").write_text("secret")
    (publication.root / name).parent.mkdir(exist_ok=True)
    (publication.root / name).symlink_to(tmp_path / "secret")
    result = publication.run("build")
    assert result.exit_code == 1
    assert f"{name}:1: this link leads outside" in result.stderr


@pytest.mark.parametrize("name", ["data/tri/history", "data/tri", "data"])
def test_frozen_figures_are_never_written_through_a_link(publication, tmp_path, name):
    path, outside = publication.root / name, tmp_path / "dehors"
    path.mkdir(exist_ok=True)
    path.rename(outside)
    path.symlink_to(outside)
    assert publication.run("build").exit_code == 1
    assert not list(outside.rglob("*.json"))


@pytest.mark.parametrize(
    ("uses", "expected"),
    [("trie", "Did you mean 'tri'?"), ("../tri", "no study '../tri'"), ("second", "in a circle")],
)
def test_a_study_uses_only_another_study(publication, uses, expected):
    publication.write("data/second/study.yaml", f"{STUDY}uses: {uses}\n")
    result = publication.run("build")
    assert re.search(rf"data/second/study.yaml:12: .*{re.escape(expected)}", result.stderr)


def test_a_used_study_counts_as_evidence_and_must_be_published(publication):
    publication.write("data/second/study.yaml", STUDY.replace("raw/", "uses/tri/raw/") + "uses: tri\n")
    publication.edit("data/tri/study.yaml", "published", "# published")
    assert "cannot use the draft 'tri'" in publication.run("build").stderr
    publication.edit("data/tri/study.yaml", "# published", "published")
    publication.build()
    inputs = json.loads(publication.read("data/second/chiffres.json"))["inputs"]
    assert list(inputs) == ["uses/tri/raw/alpha.jsonl", "uses/tri/raw/beta.jsonl"]


def test_accents_and_spaces_survive_an_ascii_locale(tmp_path):
    publication = minimal(tmp_path / "mon site d'été")
    (publication.root / "data/tri").rename(publication.root / "data/tri d'e\u0301te\u0301")
    (publication.root / "content/articles/tri.md").rename(publication.root / "content/articles/l'été.md")
    publication.edit("content/articles/l'été.md", "study: tri", "study: tri d'été")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "generator", "build", "--root", publication.root]
    for _ in range(2):
        done = subprocess.run(command, env=environment, cwd=PROJECT, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
    assert "Nothing changed" in done.stdout
    assert {"l'été/index.html", "donnees/tri d'été/tri d'été-v1.zip"} <= publication.files("site").keys()
    assert len(list(publication.root.glob("data/*/"))) == 1
    publication.build("--check")


def test_a_reader_sees_the_colours_and_checks_the_zip(publication, page):
    publication.build()
    page.goto((publication.root / "site/tri/index.html").as_uri())
    colours = {
        page.locator(cells).first.evaluate("cell => getComputedStyle(cell).backgroundColor")
        for cells in ("td.best", "td.worst", "body")
    }
    assert len(colours) == 3
    assert page.locator("td.best data").first.get_attribute("value") == "0.75"
    with page.expect_download() as download:
        page.locator('a[href$=".zip"]').first.click()
    checksum = hashlib.sha256(download.value.path().read_bytes()).hexdigest()
    assert checksum in page.locator("main").text_content()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_study_whose_folder_is_named_in_latin_1_is_refused(publication):
    root = publication.root
    shutil.copytree(root / "data/tri", root / "data" / os.fsdecode("été".encode("latin-1")))
    result = publication.run("build")
    assert result.exit_code == 1
    assert result.stderr.count(":1: this name cannot be told from another") == 1
    assert publication.run("figures", "tri").exit_code == 0
