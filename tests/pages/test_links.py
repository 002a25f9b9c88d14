import pytest

from generator.pages import links
from generator.pages.parsing import parse
from generator.problems import Problems

FILES = ["index.html", "a/index.html", "été/index.html", "a/t.csv", "donnees/s/lignes/index.html"]


def faults(html, root=None):
    pages = {"a/index.html": html, "été/index.html": '<h2 id="déjà">', "donnees/s/lignes/index.html": "<p>"}
    problems = Problems()
    scans = {path: links.scan(path, parse(page.encode())) for path, page in pages.items()}
    links.check(scans, FILES, problems, root)
    return list(problems)


@pytest.mark.parametrize(
    "link",
    [
        "../",
        "../index.html?q=1",
        "t.csv",
        "#here",
        "../%C3%A9t%C3%A9/index.html#d%C3%A9j%C3%A0",
        "../été/#déjà",
        "../donnees/s/lignes/index.html#s/accuracy?model=a",
        "https://example.org/missing",
        "mailto:a@example.org",
    ],
)
def test_sound_links_pass(link):
    assert faults(f'<a id="here" href="{link}">') == []


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("../ete/", "Did you mean '../été/'?"),
        ("t.tsv", "Did you mean 't.csv'?"),
        ("#her", "Did you mean 'here'?"),
        ("../été/#deja", "anchor that été/index.html lacks"),
        ("/a/", "Write '../a/'"),
        ("../../index.html", "leads to no file"),
        ("../donnees/x/lignes/index.html#x/accuracy", "leads to no file"),
    ],
)
def test_broken_links_are_explained(link, said):
    (fault,) = faults(f'<a id="here" href="{link}">')
    assert said in fault.message


def test_every_fault_is_reported_at_its_line_in_the_article(tmp_path):
    source = tmp_path / "content" / "articles" / "a.md"
    source.parent.mkdir(parents=True)
    source.write_text("Le mot perdu.\n\n[un](../perdu/)\n\n[deux](#là)\n", encoding="utf-8")
    found = faults('<a href="../perdu/index.html"></a><a href="#l%C3%A0"></a>', tmp_path)
    assert [(fault.path, fault.line) for fault in found] == [
        ("content/articles/a.md", 3),
        ("content/articles/a.md", 5),
    ]


def test_loading_from_a_third_party_warns():
    (fault,) = faults('<script src="https://cdn.example/a.js"></script>')
    assert (fault.severity, "third party" in fault.message) == ("warning", True)


def test_an_anchor_is_checked_in_an_article_whose_name_ends_like_the_evidence_page(publication):
    publication.write("content/pages/grandes-lignes.md", "---\ntitle: Lignes\n---\nTexte.\n")
    publication.write(
        "content/pages/lignes.md",
        "---\ntitle: Voir\n---\n[Là](../grandes-lignes/#ici)\n[Ici](../lignes/#la)\n",
    )
    assert publication.run("build").stderr.count("names an anchor") == 2
