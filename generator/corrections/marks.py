"""Marks whatever an article shows that moved: gaps, ranks, means and names, as well as stored figures.

The article is rendered again on each earlier version's figures, and what it prints is compared.
"""

import html
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import orjson
from markupsafe import Markup

from generator.articles.model import Article
from generator.articles.moved_values import Moved, Watcher
from generator.components.derivation import Derivation
from generator.components.kit import FigureHtml
from generator.corrections.model import Notice, Notices, Revision
from generator.data_classes import immutable
from generator.figures.selection import Selection

# An expression's line and text, what it printed (words, a number, a table's cell), and which time.
Place = tuple[int, str, str, int]
Render = Callable[[Mapping[str, int], "Recorder"], Article | None]

_CONTEXT = 50  # characters on each side of a value, in a notice
_CLOSE = Markup("</span>")


@immutable
class ShownValue:
    text: str
    compared: object  # equal when nothing moved
    figure: str = ""


class Recorder(Watcher):
    def __init__(self) -> None:
        self.printed: dict[Place, ShownValue] = {}
        self._expression, self._times = (0, ""), Counter[tuple[int, str, str]]()
        self._studies: Collection[str] = ()

    def enter(self, line: int, written: str, studies: Collection[str]) -> None:
        self._expression, self._studies = (line, written), studies

    def around(self, words: list[str]) -> tuple[str, str]:
        # The order of models is free to change, so a list of names has moved only if its members have.
        moves = self.see("words", ShownValue("".join(words), sorted(words)))
        return (_opening(moves), _CLOSE) if moves else ("", "")

    def see(self, what: str, printed: ShownValue) -> list[Moved]:
        self._times[subject := (*self._expression, what)] += 1
        self.printed[place := (*subject, self._times[subject])] = printed
        return self.moves(place)

    def moves(self, place: Place) -> list[Moved]:
        return []


@dataclass
class _Before:
    """The article as it would have read just before one notice."""

    notice: Notice
    revisions: Sequence[Revision]
    versions: Mapping[str, int]
    render: Render

    @cached_property
    def printed(self) -> Mapping[Place, ShownValue]:
        recorder = Recorder()
        article = self.render(self.versions, recorder)
        published = article and (article.date is None or article.date <= self.notice.date)
        return recorder.printed if published else {}


class Marker(Recorder):
    def __init__(self, notices: Notices, render: Render) -> None:
        super().__init__()
        self._earlier = list(_earlier_states(notices, render))
        self._moved: list[tuple[Place, Moved]] = []

    def moves(self, place: Place) -> list[Moved]:
        """Oldest first."""
        moves, after = list[Moved](), self.printed[place]
        for state in self._earlier:
            if revision := next((found for found in state.revisions if found.study in self._studies), None):
                if (before := state.printed.get(place)) is None:
                    break
                if before.compared != after.compared:
                    figure = after.figure if after.figure == before.figure else ""
                    moves.insert(
                        0,
                        Moved(
                            revision.study, revision.version, revision.kind, before.text, after.text, figure
                        ),
                    )
                after = before
        self._moved += ((place, move) for move in moves)
        return moves

    def moved(self, article: Article) -> tuple[Moved, ...]:
        found = (
            replace(move, passage=_passage(article, place, self.printed[place].text))
            for place, move in self._moved
        )
        return tuple(dict.fromkeys(found))


@immutable
class WatchedFigures(FigureHtml):
    """A derived figure is marked if its own value moved, whatever became of those it comes from."""

    recorder: Recorder | None = None
    in_component: bool = False  # where a value is known by its cell, since rows come and go

    def __call__(
        self,
        selection: Selection,
        text: str,
        value: float | None,
        others: Sequence[Selection] = (),
        derivation: Derivation | None = None,
    ) -> Markup:
        stored, plain = not (derivation or others), FigureHtml(self.theme, self.corrected, self.updated)
        if not self.recorder or (stored and self.in_component):
            return plain(selection, text, value, others, derivation)
        shown = html.unescape(re.sub(r"<[^>]*>", "", text)) if isinstance(text, Markup) else text
        what = f"{derivation and derivation.operation} {selection.id}" if self.in_component else "number"
        moves = self.recorder.see(what, ShownValue(shown, shown, selection.id if stored else ""))
        if stored and all(move.figure for move in moves):
            return plain(selection, text, value)
        marked = [selection.id] * bool(moves)
        link = FigureHtml(self.theme, marked, marked * _only_updates(moves))(
            selection, text, value, others, derivation
        )
        return _opening(moves) + link + _CLOSE if moves else link


def _earlier_states(notices: Notices, render: Render) -> Iterator[_Before]:
    versions: dict[str, int] = {}
    for notice in notices.all:
        if told := [revision for revision in notice.revisions if revision.told_by == notice.name]:
            versions = versions | {revision.study: revision.version - 1 for revision in told}
            yield _Before(notice, told, versions, render)


def _only_updates(moves: Sequence[Moved]) -> bool:
    return all(move.kind == "update" for move in moves)


def _opening(moves: Sequence[Moved]) -> Markup:
    was = orjson.dumps([(move.study, move.version, move.before, move.after) for move in moves]).decode()
    title = "\u202f; ".join(f"Dans la version\u00a0{move.version - 1}\u00a0: {move.before}" for move in moves)
    updated = " updated" if _only_updates(moves) else ""
    return Markup('<span class="moved{}" title="{}" data-was="{}">').format(updated, title, was)


def _passage(article: Article, place: Place, text: str) -> str:
    """The sentence that prints a value, cut down to the words around it."""
    line, written, _, _ = place
    holding = [
        s for s in article.sentences if s.line <= line and any(p.written == written for p in s.printed)
    ]
    if not holding:
        return ""
    before, found, after = holding[-1].text.partition(text)
    start = (
        before if len(before) <= _CONTEXT or not found else "…\u00a0" + before[-_CONTEXT:].partition(" ")[2]
    )
    end = after if len(after) <= _CONTEXT else after[:_CONTEXT].rpartition(" ")[0] + "\u00a0…"
    return start + found + end
