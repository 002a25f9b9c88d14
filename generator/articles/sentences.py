"""The author's text, cut into sentences, each with the expressions that belong to it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import field
from functools import cached_property
from operator import itemgetter

from generator.articles.expressions.origin import TYPED, Origin
from generator.articles.expressions.values import Piece
from generator.articles.source import single_spaced
from generator.data_classes import immutable, mutable
from generator.figures.model import At
from generator.figures.selection import Selection

# In a sentence's `typed` text, each of these stands for something that the author did not type as prose.
CODE = "\ufdd5"
FIGURE = "\ufdd6"
NAME = "\ufdd7"
_INSERTS = re.compile(f"[{CODE}{FIGURE}{NAME}]")

_BOUNDARY = re.compile(r"[«“(»”).!?…](?:(?<![.!?…])|(?<![.!?…].)[.!?…]*+(?:\s*[»”)\"])*(?=\s|$))")
_ABBREVIATION = re.compile(
    r"(?<![\w’'])(?:p|pp|ex|cf|vs|env|fig|chap|art|réf|resp|al|MM?|Dr|i\.e|e\.g|c\.-à-d)$", re.I
)


@immutable(eq=False)
class Mark:
    """An expression that was evaluated, or that failed to."""

    line: int
    pieces: tuple[Piece, ...] = ()
    origin: Origin = TYPED
    numbers: frozenset[float] = frozenset()  # those written in its check
    failed: bool = False
    written: str = ""
    span: tuple[int, int] = (0, 0)  # of what it printed, in its passage's typed text


@immutable(eq=False)
class DeclaredScope:
    """What the author says that claims are about, where their words do not say."""

    selection: Selection | None
    at: At


@immutable(eq=False)
class Sentence:
    passage: "Passage"
    start: int
    end: int
    marks: list[Mark]

    @cached_property
    def typed(self) -> str:
        return self.passage.typed[self.start : self.end]

    @cached_property
    def cells(self) -> list[Selection]:
        """Those that its expressions read."""
        return [cell for mark in self.marks for cell in mark.origin.cells()]

    def read(self, start: int = 0, end: int | None = None) -> str:
        """A part of it as a reader sees it, on one line."""
        first, last, _ = slice(start, end).indices(len(self.typed))
        return single_spaced(self._raw(self.start + first, self.start + last)).strip()

    def source(self) -> str:
        """With its expressions as the author wrote them."""
        parts, done = [], self.start
        for mark in self.marks:
            start, end = (min(max(done, offset), self.end) for offset in mark.span)
            parts += [self._raw(done, start), mark.written if start < end else f" {mark.written}"]
            done = end
        return " ".join("".join([*parts, self._raw(done, self.end)]).split())

    def _raw(self, start: int, end: int) -> str:
        text, inserts = self.passage.typed[start:end], self.passage.inserts
        if CODE in text or FIGURE in text or NAME in text:
            return _INSERTS.sub(lambda at: inserts[start + at.start()], text)
        return text

    def line(self, offset: int = 0) -> int:
        return self.passage.line_at(self.start + offset)


@mutable
class Passage:
    """A paragraph, a heading, a cell or a caption, without its markup."""

    line: int
    quoted: bool = False  # in a block quotation
    card: bool = False  # in a card or a caption, which is about models by its nature
    title: bool = False  # a heading or a label, which announces a subject rather than a result
    headings: tuple["Passage", ...] = ()  # those above it, the nearest last
    about: str = ""  # the model whose card it is in
    exhibit: Sequence[Selection] = ()  # the cells of the component that it is in
    scope: DeclaredScope | None = None
    typed: str = ""
    inserts: dict[int, str] = field(default_factory=dict)
    pieces: dict[int, Piece] = field(default_factory=dict)  # the value behind each computed insert
    marks: list[tuple[int, Mark]] = field(default_factory=list)
    _lines: list[tuple[int, int]] = field(default_factory=list)

    def insert(self, marker: str, text: str, piece: Piece | None = None) -> None:
        self.inserts[len(self.typed)] = text
        if piece:
            self.pieces[len(self.typed)] = piece
        self.typed += marker

    def mark(self, mark: Mark) -> None:
        """Called once the expression has printed, so that a silent one falls in the sentence before it."""
        self.marks.append((len(self.typed.rstrip()) - 1, mark))

    def trim(self) -> None:
        self.typed = self.typed.rstrip(" \n")

    def move_to(self, line: int) -> None:
        while self._lines and self._lines[-1][0] >= len(self.typed):
            self._lines.pop()
        self._lines.append((len(self.typed), line))

    def line_at(self, offset: int) -> int:
        place = bisect_right(self._lines, offset, key=itemgetter(0))
        return self._lines[place - 1][1] if place else self.line

    def sentences(self) -> list[Sentence]:
        found = [Sentence(self, start, end, []) for start, end in _cut(self.typed)] or [
            Sentence(self, 0, 0, [])
        ]
        starts = [sentence.start for sentence in found]
        for offset, mark in self.marks:
            place = max(bisect_right(starts, offset) - 1, 0)
            found[place].marks.append(mark)
            # What failed just after a sentence may well be its check.
            if mark.failed and place and offset == starts[place]:
                found[place - 1].marks.append(mark)
        return found


def _cut(text: str) -> Iterator[tuple[int, int]]:
    """Any full stop outside brackets ends a sentence, since the next may start with a lower-case name."""
    balanced = sum(map(text.count, "«“(")) == sum(map(text.count, "»”)"))
    start = depth = 0
    for found in _BOUNDARY.finditer(text):
        sign, following = found[0], text[found.end() : found.end() + 20].lstrip()[:1]
        closed = sum(map(sign.count, "»”)"))
        depth = max(0, depth - closed + (balanced and sign in "«“("))
        if sign[0] not in ".!?…" or depth:
            continue
        before = text[max(0, found.start() - 8) : found.start()]
        goes_on = following.islower() and (
            closed or (sign != "." and sign[0] in ".…") or before.endswith("etc")
        )
        if not goes_on and not (sign == "." and _ABBREVIATION.search(before)):
            yield from _trimmed(text, start, found.end())
            start = found.end()
    yield from _trimmed(text, start, len(text))


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if kept := text[start:end].lstrip():
        yield end - len(kept), end
