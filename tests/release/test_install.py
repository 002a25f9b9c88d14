import re
import shutil
from pathlib import Path

import httpx
import pytest
from lxml import html

from generator import __version__
from generator.cli import COMMANDS
from tests.publications import PROJECT
from tests.release.installs import OFFLINE, PIP, call, install
from tests.release.tutorial import follow

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def from_wheel(top):
    call(*PIP, "wheel", *OFFLINE, "--wheel-dir", top, PROJECT)
    work = top / "mes études"
    work.mkdir()
    return install(next(top.glob("marbre-*.whl")), top / "venv", {}), work


def from_git(top):
    """A repository of the working tree, so that changes are tested before they are committed."""
    repository = top / "marbre"
    for name in ("generator", "templates"):
        shutil.copytree(PROJECT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "build.py", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(PROJECT / name, repository)
    author = ["-c", "user.name=test", "-c", "user.email=test@banc.example", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        call("git", *command, cwd=repository)
    installed = install(f"git+{repository.as_uri()}", top / "venv", ASCII_LOCALE)
    work = top / "work"
    work.mkdir()
    return installed, work


@pytest.fixture(scope="module", params=[from_wheel, from_git])
def setup(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("install"))


def test_the_package_in_use_is_the_installed_one(setup):
    installed, work = setup
    found = installed.run("python", "-c", "import generator; print(generator.__file__)", cwd=work)
    assert Path(found.strip()).resolve().is_relative_to(installed.home.resolve())
    assert installed.run("marbre", "--version", cwd=work) == f"marbre, version {__version__}\n"


def test_each_command_has_help_with_an_example(setup):
    installed, work = setup
    listing = installed.run("marbre", "--help", cwd=work)
    assert "..." not in listing.partition("Commands:")[2]
    for name in COMMANDS:
        assert f"\n  {name} " in listing
        text = installed.run("marbre", name, "--help", cwd=work)
        assert re.search(rf"Example.*\n +marbre {name}\b", text, re.DOTALL), text


def test_the_tutorial_runs_as_written(setup):
    root = follow(*setup)
    page = html.fromstring((root / "site/doublons/index.html").read_text(encoding="utf-8"))
    text = " ".join(page.text_content().split())
    assert "flan-t5-base est deuxième" in text
    assert "Nous avons ajouté le modèle SmolLM2-135M." in text
    assert "Une paire était étiquetée à tort comme un doublon." in text
    assert page.find_class("corrected")


def test_an_added_study_is_served_with_an_overridden_template(setup):
    installed, work = setup
    installed.run("marbre", "new", "--empty", "vide", cwd=work)
    root = work / "vide"
    answers = "id,modèle,réponse,attendu\n1,alpha,oui,oui\n2,alpha,oui,non\n"
    (work / "tri.csv").write_text(answers, encoding="utf-8")
    installed.run("marbre", "add", "tri", "../tri.csv", "--title", "Tri d'été", cwd=root)
    base = (installed.path("purelib") / "generator/templates/base.html").read_text(encoding="utf-8")
    (root / "templates").mkdir()
    overridden = base.replace("</body>", "<p>Gabarit à nous</p></body>")
    (root / "templates/base.html").write_text(overridden, encoding="utf-8")

    with installed.start("marbre", "serve", "--port", "0", cwd=root) as server:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = server.stdout.readline()
                assert line, said
                said += line
            page = httpx.get(f"{address[0]}/tri/index.html", trust_env=False, timeout=60).text
        finally:
            server.terminate()
    assert "Gabarit à nous" in page, said
    assert 'data-figure="tri/accuracy?model=alpha"' in page
    assert "Tri d’été" in page
