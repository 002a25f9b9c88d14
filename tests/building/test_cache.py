"""Speed never buys staleness."""

import json
import random
import shutil
import subprocess
import sys

import pytest

from tests.publications import ARTICLE, PROJECT, STUDY, Publication, answer_lines
from tests.stats.test_on_demand import crowd

ANALYSIS = """\
from regle import ECARTE


def analyse(study):
    return study.run("classification", source=[row for row in study.rows() if row.get("id") != ECARTE])
"""
PROSE = "---\ntitle: Essai {word}\ndate: 2026-12-01\nstudy: {study}\n---\nUn mot : {word}.\n\n{block}\n"
BLOCKS = ["{{ table(accuracy) }}", "{{ table(unreadable) }}", "{{ accuracy.alpha }}", ""]
WORDS = ["rouge", "vert", "bleu", "gris"]


def answers(chance):
    return answer_lines("alpha", chance.choices(["oui", "non", "bof"], k=4))


def toggle(publication, name, text, chance):
    if chance.random() < 0.3:
        (publication.root / name).unlink(missing_ok=True)
    else:
        publication.write(name, text)


def damage(folder, chance):
    victim = chance.choice(sorted(path for path in folder.rglob("*") if path.is_file()))
    data = victim.read_bytes()
    chance.choice([victim.unlink, lambda: victim.write_bytes(data[::-1]), lambda: victim.write_bytes(b"")])()


def edits(publication, chance):
    word, study = chance.choice(WORDS), chance.choice(["tri", "code"])
    prose = PROSE.format(word=word, study=study, block=chance.choice(BLOCKS))
    policy = chance.choice(["wrong", "excluded", "oui"])
    settings = STUDY.replace("published", "# published").replace("wrong", policy).replace("tickets", word)
    gamma = answers(chance).replace("alpha", "gamma")
    return [
        lambda: publication.write(f"data/{study}/raw/alpha.jsonl", answers(chance)),
        lambda: toggle(publication, f"data/{study}/raw/gamma.jsonl", gamma, chance),
        lambda: publication.write("data/code/regle.py", f"ECARTE = 't{chance.randrange(4)}'\n"),
        lambda: publication.write("data/tri/study.yaml", settings),
        lambda: toggle(publication, f"data/{study}/README.md", word, chance),
        lambda: publication.write("content/site.yaml", f"title: Banc {word}\nurl: https://{word}.example/\n"),
        lambda: toggle(publication, "templates/styles/99-nous.css", f".{word} {{ margin: 0 }}", chance),
        lambda: toggle(publication, "templates/robots.txt", f"# {word} {{{{ site.title }}}}", chance),
        lambda: toggle(publication, f"content/articles/{chance.choice('ab')}.md", prose, chance),
        lambda: toggle(
            publication, "content/pages/nous.md", f"---\ntitle: Page {word}\n---\nTexte.\n", chance
        ),
        lambda: toggle(publication, "content/static/mot.txt", word, chance),
        lambda: damage(publication.root / "site", chance),
        lambda: [damage(publication.root / ".marbre", chance) for _ in range(8)],
    ]


@pytest.mark.parametrize("seed", range(2))
def test_after_random_edits_the_incremental_site_equals_a_cold_one(publication, tmp_path, seed):
    chance = random.Random(seed)
    publication.edit("data/tri/study.yaml", "published", "# published")
    publication.write("content/articles/tri.md", PROSE.format(word="noir", study="tri", block=BLOCKS[0]))
    shutil.copytree(publication.root / "data/tri", publication.root / "data/code")
    publication.edit("data/code/study.yaml", "kind: classification", "kind: python")
    publication.write("data/code/analysis.py", ANALYSIS)
    publication.write("data/code/regle.py", "ECARTE = 't0'\n")
    publication.build("--drafts")
    kinds = list(range(len(edits(publication, chance))))
    for step, kind in enumerate(chance.sample(kinds, len(kinds)) + chance.choices(kinds, k=4)):
        edits(publication, chance)[kind]()
        cold = Publication(tmp_path / f"cold{step}")
        shutil.copytree(publication.root, cold.root, ignore=shutil.ignore_patterns("site", ".marbre"))
        warm, fresh = publication.run("build", "--drafts"), cold.run("build", "--drafts", "--no-cache")
        assert warm.exit_code == fresh.exit_code, (step, kind, warm.output, fresh.output)
        if warm.exit_code == 0:
            assert publication.files("site") == cold.files("site"), (step, kind)
            assert publication.files("data") == cold.files("data"), (step, kind)
        else:
            # Only a figure that has become empty may stop it.
            assert warm.stderr.splitlines()[-2:] == fresh.stderr.splitlines()[-2:]


def test_tests_derived_for_an_article_serve_its_edit_but_not_new_answers(publication, tmp_path):
    def answer(seed):
        rows = crowd(seed=seed)["raw/all.jsonl"]
        publication.write("data/foule/raw/all.jsonl", "".join(json.dumps(row) + "\n" for row in rows))

    def imports_of_a_build_equal_to_a_cold_one():
        command = [sys.executable, "-X", "importtime", "-m", "generator", "build", "--drafts", "--root"]
        done = subprocess.run([*command, publication.root], cwd=PROJECT, check=True, capture_output=True)
        publication.build("--drafts", "--no-cache", "--out", str(tmp_path / "cold"))
        assert publication.files("site") == Publication(tmp_path).files("cold")
        return done.stderr

    settings = "title: Foule\nkind: classification\nsource: raw/*.jsonl\nlabels: [oui, non]\n"
    publication.write("data/foule/study.yaml", settings + "fields: {answer: output, gold: gold}\n")
    block = "{{ table(accuracy) }}\n\nm39 devance m0."
    publication.write("content/articles/a.md", PROSE.format(word="rouge", study="foule", block=block))
    answer(0)
    publication.build("--drafts")
    assert '"derived"' in publication.read("site/donnees/foule/chiffres.json")
    publication.edit("content/articles/a.md", "Un mot", "Un autre mot")
    assert b" numpy\n" not in imports_of_a_build_equal_to_a_cold_one()
    answer(1)
    assert b" numpy\n" in imports_of_a_build_equal_to_a_cold_one()


def test_a_change_in_marbre_itself_is_never_served_from_the_cache(publication, tmp_path):
    for folder in ("generator", "templates"):
        shutil.copytree(PROJECT / folder, tmp_path / "copy" / folder)
    copy = Publication(tmp_path / "copy")
    command = [sys.executable, "-m", "generator", "build", "--root", publication.root]
    subprocess.run(command, cwd=copy.root, check=True, capture_output=True)
    copy.edit("generator/stats/student.py", "inv_cdf(0.975)", "inv_cdf(0.9)")
    done = subprocess.run(command, cwd=copy.root, capture_output=True, text=True)
    assert done.returncode == 1
    assert "interval" in done.stderr


@pytest.mark.parametrize("edited", [False, True])
def test_a_warm_build_imports_no_slow_library(publication, edited):
    command = [sys.executable, "-X", "importtime", "-m", "generator", "build", "--root", publication.root]
    cold = subprocess.run(command, cwd=PROJECT, check=True, capture_output=True, text=True)
    if edited:
        publication.write("content/articles/tri.md", ARTICLE + "\nUne phrase de plus.\n")
    warm = subprocess.run(command, cwd=PROJECT, check=True, capture_output=True, text=True)
    for library in ("pandas", "numpy", "pydantic"):
        assert f" {library}\n" in cold.stderr
        assert f" {library}\n" not in warm.stderr
    assert ("Une phrase de plus" in publication.read("site/tri/index.html")) == edited


def test_site_yaml_is_checked_again_when_a_page_that_it_names_is_gone(publication):
    page = publication.write("content/pages/nous.md", "---\ntitle: Nous\n---\nTexte.\n")
    publication.write("content/site.yaml", publication.read("content/site.yaml") + "menu: [nous]\n")
    publication.build()
    page.unlink()
    assert "there is no page 'nous'" in publication.run("build").stderr


@pytest.mark.parametrize("harm", ["index", "blobs", "file", "link"])
def test_a_damaged_cache_is_rebuilt(publication, tmp_path, harm):
    publication.build()
    expected, cache = publication.files("site"), publication.root / ".marbre"
    shutil.rmtree(publication.root / "site")
    (outside := tmp_path / "dehors").mkdir()
    if harm == "index":
        (cache / "index").write_bytes((cache / "index").read_bytes().replace(b"75,0", b"95,0"))
        publication.write("content/static/.vide", "")
    elif harm == "blobs":
        for blob in (cache / "blobs").iterdir():
            blob.write_bytes(blob.read_bytes().replace(b"75", b"95"))
    else:
        shutil.rmtree(cache)
        cache.write_text("?") if harm == "file" else cache.symlink_to(outside)
    publication.build()
    assert publication.files("site") == expected
    assert not list(outside.iterdir())


def test_a_file_saved_during_a_build_is_not_filed_under_its_old_content(publication, monkeypatch):
    from generator.build import publication as stage

    original, article = stage.checked_studies, "content/articles/tri.md"

    def saving_meanwhile(*arguments):
        publication.write(article, ARTICLE + "\nUne phrase de passage.\n")
        return original(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(stage, "checked_studies", saving_meanwhile)
        assert f"{article}:1: this changed during the build" in publication.run("build").stderr
    publication.write(article, ARTICLE)
    publication.build()
    assert "de passage" not in publication.read("site/tri/index.html")
    assert json.loads(publication.read("data/tri/chiffres.json"))["version"] == 1
