"""The search index: the passages of each page, which the search page reads whole and matches itself."""

from collections.abc import Iterable, Iterator
from itertools import chain

import orjson

from generator.pages.layout import File
from generator.pages.parsing import Page

# The passages of a page are kept under this prefix, which no file of a site can have, until they are joined.
RECORDS = "search:"
PART_BYTES = 1_000_000
# The names of these attributes come from the first release, whose templates publications may have copied.
_BODY, _IGNORED = "data-pagefind-body", "data-pagefind-ignore"
# templates/scripts/words.js finds the same passages in the page.
_PASSAGES = frozenset({"p", "li", "dt", "dd", "tr", "pre", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"})
_SEPARATORS = {"td": " | ", "th": " | ", "br": " ", "small": " "} | dict.fromkeys(_PASSAGES, " ")


def records(path: str, page: Page) -> Iterator[File]:
    """The title and passages of a page, if it marks a body to search."""
    if bodies := page.xpath(f"/descendant::*/@{_BODY}/.."):
        passages = [text for body in bodies for text in _passages(body) if text]
        shared = (meta.get("content") for meta in page.iter("meta") if meta.get("property") == "og:title")
        title = next(text for text in chain(shared, passages, [path]) if text is not None)
        yield RECORDS + path, orjson.dumps({"path": path, "title": title, "passages": passages})


def joined(pages: Iterable[bytes]) -> Iterator[File]:
    """Join records into scripts, since a page opened as a file cannot fetch. Each says how many there are."""
    parts: list[list[bytes]] = [[]]
    size = 0
    for record in pages:
        if size > PART_BYTES:
            parts.append([])
            size = 0
        parts[-1].append(record)
        size += len(record)
    for number, part in enumerate(parts, 1):
        yield (
            f"recherche/index-{number}.js",
            b"marbreSearch(%d,[\n%b\n]);\n" % (len(parts), b",\n".join(part)),
        )


def _is_read(element: Page) -> bool:
    return (
        isinstance(element.tag, str)
        and element.tag not in ("script", "style", "svg")
        and _IGNORED not in element.attrib
    )


def _passages(element: Page) -> Iterator[str]:
    if element.tag in _PASSAGES:
        yield " ".join(filter(None, "".join(_text(element)).replace("\n", " ").split(" "))).strip(" |")
    else:
        for child in filter(_is_read, element):
            yield from _passages(child)


def _text(element: Page) -> Iterator[str]:
    yield _SEPARATORS.get(str(element.tag), "") + (element.text or "")
    for child in element:
        if _is_read(child):
            yield from _text(child)
        yield child.tail or ""
