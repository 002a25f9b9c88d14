import pytest

from generator.components import bytecode
from generator.components.theme import Theme
from generator.pages.assets import asset_files
from generator.problems import ProblemError
from tests.pages.rendering import PACKAGED


def theme(publication, files):
    for name, text in files.items():
        publication.write(f"templates/{name}", text)
    return Theme([publication.root / "templates", PACKAGED])


def test_a_publication_overrides_file_by_file(publication):
    own = theme(publication, {"assets/icon.svg": "<svg/>", "styles/70-mine.css": ".mine {}"})
    assets = dict(asset_files(own))
    assert assets["assets/icon.svg"] == b"<svg/>"
    assert (PACKAGED / "scripts/site/chrome.js").read_bytes() in assets["assets/site.js"]
    style = assets["assets/site.css"]
    assert style.index(b"--paper") < style.index(b".mine {}") < style.index(b"@media print {\n  :root")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n{% if %}", "Expected an expression"),
        ("\n{{ titel }}", "'titel' is undefined"),
        ("\n{{ 1 / 0 }}", "division by zero"),
        ("\n{{ 1|daet }}", "daet"),
        ('\n{% include "bse.html" %}', "Did you mean 'base.html'?"),
        ('\n{% include "page.html" %}', "calls itself"),
        ("\n{{ place.read_text() }}", "unsafe"),
        ("\n{{ ''.__class__.__mro__ }}", "unsafe"),
        (b"\n\xe9t\xe9", "not UTF-8"),
    ],
)
def test_a_fault_is_located(publication, text, said):
    with pytest.raises(ProblemError) as raised:
        theme(publication, {"page.html": text}).render(
            "page.html", place=publication.root / "content/site.yaml"
        )
    assert str(raised.value).startswith("templates/page.html:2: ")
    assert said in str(raised.value)


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "FOLDER", tmp_path / "kept")
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    bytecode.FOLDER.mkdir()
    return bytecode.FOLDER


def test_a_compiled_template_serves_only_the_same_text_and_code(publication, kept, monkeypatch):
    def rendered(code="a"):
        return Theme([publication.root / "templates"], code).render("t.html", t="<")

    publication.write("templates/t.html", "un")
    assert rendered() == "un"
    publication.write("templates/t.html", "deux {{ t }}")
    assert rendered() == "deux &lt;"
    monkeypatch.delattr("jinja2.Environment.compile")
    assert rendered() == "deux &lt;"
    with pytest.raises(ProblemError, match="compile"):
        rendered("b")


def test_a_template_compiled_outside_the_sandbox_is_not_run_in_it(publication, kept):
    def harmful():
        return "lancé"

    harmful.alters_data = True
    publication.write("templates/t.html", "{{ f() }}")
    assert Theme([publication.root / "templates"], "a").render("t.html", f=harmful) == "lancé"
    with pytest.raises(ProblemError, match="not safely callable"):
        Theme([publication.root / "templates", PACKAGED], "a").render("t.html", f=harmful)


def test_nothing_is_kept_where_python_keeps_no_bytecode(publication, kept, monkeypatch):
    publication.write("templates/t.html", "un")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    assert Theme([publication.root / "templates"], "a").render("t.html") == "un"
    kept.rmdir()
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    assert Theme([publication.root / "templates"], "a").render("t.html") == "un"
