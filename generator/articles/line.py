"""One run of inline content, typeset as a whole so that a rule can see across emphasis and figures."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from generator.articles.model import Rich
from generator.articles.source import RESERVED, single_spaced
from generator.french.markup import raised_html
from generator.french.typography import OBJECT, TAG, typeset

_MARKERS = re.compile(f"[{TAG}{OBJECT}]")


class Highlight(NamedTuple):
    """Tags to put around typed text, given by its offsets in a passage. Around nothing, they mark a place."""

    start: int
    end: int
    opening: str
    closing: str


class _Part(NamedTuple):
    flat: str  # text, or the marker of a tag or an object
    offset: int | None
    insert: tuple[str, str] | None = None  # a marker's HTML and plain text


class Line:
    def __init__(self) -> None:
        self._parts: list[_Part] = []

    def text(self, text: str, offset: int | None = None) -> None:
        """Only what is given with its `offset` in the passage can be highlighted."""
        self._parts.append(_Part(RESERVED.sub("\ufffd", text), offset))

    def tag(self, html: str) -> None:
        self._parts.append(_Part(TAG, None, (html, "")))

    def object(self, html: str, text: str, offset: int | None = None) -> None:
        """Something that typography must not enter."""
        self._parts.append(_Part(OBJECT, offset, (html, text)))

    def trim(self) -> None:
        """Drop the space before something that prints nothing."""
        while self._parts and not self._parts[-1].flat.rstrip(" \n"):
            self._parts.pop()
        if self._parts:
            self._parts[-1] = self._parts[-1]._replace(flat=self._parts[-1].flat.rstrip(" \n"))

    def rich(self) -> Rich:
        flat, inserts = _typeset(self._parts)
        text = single_spaced(_fill(flat, (plain for _, plain in inserts))).strip(" ")
        return Rich(_html(flat, inserts), text)

    def html(self, highlights: Sequence[Highlight] = ()) -> str:
        return _html(*_typeset(reduce(_highlighted, highlights, self._parts)))


def _typeset(parts: Sequence[_Part]) -> tuple[str, list[tuple[str, str]]]:
    flat = typeset("".join([part.flat for part in parts]).strip(" \n"))
    return flat, [part.insert for part in parts if part.insert]


def _html(flat: str, inserts: Sequence[tuple[str, str]]) -> str:
    return _fill(raised_html(flat), (html for html, _ in inserts))


def _fill(flat: str, inserts: Iterator[str]) -> str:
    return _MARKERS.sub(lambda _: str(next(inserts)), str(flat))


def _highlighted(parts: list[_Part], highlight: Highlight) -> list[_Part]:
    """The tags stay within one run of text, so that they never cross emphasis, a link or a figure."""
    for place, (flat, offset, insert) in enumerate(parts):
        if offset is not None and offset <= highlight.start < offset + len(flat):
            opening, closing = (_Part(TAG, None, (html, "")) for html in highlight[2:])
            if insert:
                marker = [opening, closing] if highlight.start == highlight.end else []
                return [*parts[:place], *marker, *parts[place:]]
            start = highlight.start - offset
            end = start + len(flat[start : highlight.end - offset].rstrip())
            cut = [_Part(flat[:start], offset), opening, _Part(flat[start:end], None), closing]
            return [*parts[:place], *cut, _Part(flat[end:], offset + end), *parts[place + 1 :]]
    return parts
