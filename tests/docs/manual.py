"""The documentation, as the tests read it."""

from dataclasses import dataclass

from markdown_it import MarkdownIt

from tests.publications import PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "CONTRIBUTING.md", *sorted((PROJECT / "docs").rglob("*.md"))]


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    file: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(*pages):
    """Code blocks. A fence may name the file that it belongs to, as in ```csv file=gold.csv."""
    for page in pages:
        for token in tokens(PROJECT / page):
            if token.type in ("fence", "code_block"):
                language, _, file = token.info.partition(" file=")
                name = (PROJECT / page).relative_to(PROJECT).as_posix()
                yield Block(name, token.map[0] + 1, language, file, token.content)
