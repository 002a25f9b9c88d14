"""The report form, and the whole way from a reader's report to a replayed zip."""

import json
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from generator.corrections.files import read_corrections
from generator.corrections.reports import HEADINGS
from generator.corrections.writing import as_markdown
from generator.problems import Problems
from tests.browsing import overflow, violations
from tests.corrections.stories import NOTICE, correct, plain, relabel
from tests.publications import SITE

ALPHA = "tri/accuracy?model=alpha"
SEEN = {"article": "tri", "study": "tri", "version": "1", "figure": ALPHA, "value": "75,0 %"}
TYPED = "1. a+b & c=d #t3 <b>gras</b> *é* _x_ t_3 100 %\n\n### Étude\n\n  - autre"
PATIENCE = 60_000


def open_form(page, publication, report="", **query):
    publication.write("content/site.yaml", SITE + report)
    publication.build()
    page.goto(f"{(publication.root / 'site/signaler/index.html').as_uri()}?{urlencode(query)}")


def submit(page, description=TYPED):
    page.get_by_label("Description").fill(description)
    page.get_by_label("Nom à citer").fill('Zoé "Z" : lectrice')
    page.locator("#report button").click()
    return urlsplit(page.locator("#report-send").get_attribute("href"))


def assert_read_back(publication, text):
    saved = publication.write("../saved.txt", text)
    result = publication.run("correct", saved, "--date", "2026-12-05")
    assert result.exit_code == 0, result.output
    [found] = read_corrections(publication.root, Problems())
    assert (found.studies, found.credit, found.body) == (("tri",), 'Zoé "Z" : lectrice', as_markdown(TYPED))
    assert f"# Reported: {ALPHA}, 75,0 %, version 1" in publication.read(found.shown)


def test_the_form_fills_the_github_issue_form(page, publication):
    open_form(page, publication, "report: {github: banc/essai}\n", **SEEN)
    address = submit(page)
    assert address[:3] == ("https", "github.com", "/banc/essai/issues/new")
    sent = {key: value for key, [value] in parse_qs(address.query).items()}
    assert sent.keys() == {"template", "title", *HEADINGS}
    assert sent["template"] == "correction.yml"
    assert_read_back(
        publication, "\n\n".join(f"### {label}\n\n{sent[key]}" for key, label in HEADINGS.items())
    )


def test_the_form_fills_a_gitlab_issue(page, publication):
    open_form(page, publication, "report: {gitlab: 'https://forge.example/banc/essai'}\n", **SEEN)
    address = submit(page)
    assert address[:3] == ("https", "forge.example", "/banc/essai/-/issues/new")
    assert_read_back(publication, parse_qs(address.query)["issue[description]"][0])


def test_the_form_fills_an_email_and_never_cuts_a_long_description(page, publication):
    open_form(page, publication, "report: {email: redaction@banc.example}\n", **SEEN)
    address = submit(page)
    assert (address.scheme, address.path) == ("mailto", "redaction@banc.example")
    body = unquote(address.query.partition("&body=")[2])  # unlike a web form's, its "+" is not a space
    assert "\n" not in body.replace("\r\n", "")
    assert_read_back(publication, body)

    long = "Très long. " * 400 + "Fin."
    assert len(submit(page, long).geturl()) < 2000
    expect(page.get_by_text("trop longue")).to_be_visible()
    assert page.locator("#report-text").text_content() == long


def test_with_no_address_the_form_gives_a_correction_file(page, publication):
    open_form(page, publication, **SEEN)
    with page.expect_download() as download:
        submit(page)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d-tri\.md", download.value.suggested_filename)
    assert_read_back(publication, download.value.path().read_bytes())


def test_the_form_finds_the_study_of_an_article_and_drops_it_for_wording(page, publication):
    open_form(page, publication, "report: {github: banc/essai}\n", article="tri", figure='"><img src=x>')
    expect(page.get_by_label("Étude")).to_have_value("tri")
    expect(page.get_by_label("Version")).to_have_value("1")
    expect(page.locator("main img")).to_have_count(0)
    page.get_by_label("Une phrase inexacte").check()
    assert parse_qs(submit(page).query).keys() == {
        "template",
        "title",
        "nature",
        "article",
        "credit",
        "description",
    }


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_pages_of_corrections_are_accessible(page, publication, width, scheme):
    def audit(*names):
        for name in names:
            page.goto((publication.root / f"site/{name}/index.html").as_uri())
            page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
            assert (violations(page), overflow(page)) == ([], 0)

    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    publication.build()
    relabel(publication)
    correct(publication)
    publication.build()
    audit("tri", "corrections", "signaler")
    correct(publication, "--study", "tri", "--withdraw")
    publication.build()
    audit("donnees/tri")


@contextmanager
def preview(publication):
    command = [sys.executable, "-m", "generator", "serve", "--port", "0", "--root", str(publication.root)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


def test_a_reader_s_report_becomes_a_dated_correction(page, publication, tmp_path):
    publication.build()
    with preview(publication) as address:
        page.goto(f"{address}tri/")
        page.locator(f'p data[data-figure="{ALPHA}"][value="0.75"]').last.click()
        page.locator("#panel").get_by_role("link", name="Signaler une erreur").click()
        for name in ("article", "study", "version", "figure"):
            expect(page.locator(f"#report [name={name}]")).to_have_value(SEEN[name])
        with page.expect_download() as report:
            submit(page, NOTICE)

        page.goto(f"{address}tri/")
        assert publication.run("correct", report.value.path(), "--date", "2026-12-05").exit_code == 0
        relabel(publication)
        expect(page.locator(".correction")).to_contain_text("pas encore publié", timeout=PATIENCE)
        expect(page.locator(f'td data[data-figure="{ALPHA}"]')).to_have_attribute(
            "value", re.compile(r"^1(\.0)?$")
        )
        assert json.loads(publication.read("data/tri/chiffres.json"))["version"] == 1
        page.goto(f"{address}donnees/tri/tri-v1.zip", wait_until="commit")
        expect(page.locator("#v1")).to_contain_text("remplacée", timeout=PATIENCE)

    publication.build()
    page.goto((publication.root / "site/tri/index.html").as_uri())
    notice = page.locator(".correction")
    expect(notice.get_by_role("heading")).to_have_text("Correction du 5 décembre 2026")
    expect(notice).to_contain_text(NOTICE)
    first_row = notice.locator("tbody tr").first.locator("> *").all_inner_texts()
    assert list(map(plain, first_row)) == ["Exactitude alpha", "75,0 % 3 sur 4", "100,0 % 4 sur 4"]

    with page.expect_download() as dataset:
        page.locator("a[href$='tri-v2.zip']").first.click()
    with zipfile.ZipFile(dataset.value.path()) as archive:
        archive.extractall(tmp_path / "dataset")
    [top] = (tmp_path / "dataset").iterdir()
    assert json.loads((top / "history/v1.json").read_bytes())["version"] == 1
    replay = subprocess.run([sys.executable, "rejouer.py"], cwd=top, capture_output=True, encoding="utf-8")
    assert replay.returncode == 0, replay.stdout + replay.stderr

    relabel(publication, "t0", "oui", "non")
    second = publication.run("build")
    assert second.exit_code == 1
    assert "version 2 of 'tri' is frozen" in second.stderr
