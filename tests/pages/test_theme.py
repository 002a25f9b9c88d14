import pytest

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


def test_code_compiled_by_another_theme_serves_only_the_same_text(publication, monkeypatch):
    folders = [publication.root / "templates", PACKAGED]
    publication.write("templates/un.html", "un {{ t }}")
    publication.write("templates/deux.html", "deux")
    publication.write("templates/casse.html", "{% if %}")
    compiled = Theme(folders).compile_usual()
    publication.write("templates/deux.html", "autre")
    theme = Theme(folders)
    theme.adopt(compiled)
    assert theme.render("deux.html") == "autre"
    with pytest.raises(ProblemError, match="this template fails"):
        theme.render("casse.html")
    monkeypatch.delattr("jinja2.Environment.compile")
    assert theme.render("un.html", t="<") == "un &lt;"
