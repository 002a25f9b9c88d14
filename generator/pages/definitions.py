"""The page that defines each measure of a study and gives the counts of its cells.

A large study lists the cells that articles cite, then its shortest tables. For any other anchor, a script
finds the figure in the evidence.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from html import escape
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from generator.components import facts
from generator.components.disclosures import exclusions
from generator.evidence.counts import counts
from generator.evidence.stored import FEW_CELLS
from generator.figures.model import At, Cell, Comparison, Figures, Measure, key_of
from generator.figures.selection import anchor, figure_id
from generator.french.markup import verbatim_html
from generator.french.numbers import (
    NBSP,
    NO_VALUE,
    format_cell,
    format_difference,
    format_exact,
    format_interval,
    format_p,
)
from generator.pages.lines import Line, Lines

# The most lines of each sort that a page has: cited cells, other cells of a large study, tests.
MOST_LINES = 1000

Where = Callable[[At], str]
Key = TypeVar("Key")


class Definition(NamedTuple):
    measure: Measure
    notes: list[str]
    parts: list[Lines]  # the headline cells, untitled, then each breakdown
    has_intervals: bool
    tests: Lines
    omitted: int  # cells that have no line
    omits_tests: bool
    anchors: list[str]  # of the cited cells that have no line


def definitions(figures: Figures, corrected: Collection[str], cited: Sequence[str] = ()) -> list[Definition]:
    # Cached, since every measure has cells with the same dimensions.
    described = cache(lambda pairs: f"{verbatim_html(facts.where(figures, dict(pairs)) or 'Ensemble')}")

    def where(at: At) -> str:
        return described(tuple(at.items()))

    def line(measure: Measure, cell: Cell) -> Line:
        figure = figure_id(figures.study, measure.id, cell.at)
        return {
            "anchor": anchor(figure),
            "figure": escape(figure),
            "where": where(cell.at),
            "remarks": " ".join(_remarks(measure, cell, figure in corrected)),
            "value": format_cell(measure, cell),
            "counts": counts(measure, cell) or NO_VALUE,
            "interval": format_interval(measure, cell) or NO_VALUE,
        }

    measures = figures.measures.values()
    tables = {measure.id: facts.breakdowns(figures, measure.cells) for measure in measures}
    sizes = {(id, title): len(cells) for id, parts in tables.items() for title, cells in parts.items()}
    whole = (
        sizes.keys() if sum(sizes.values()) <= FEW_CELLS else fitting(sizes, MOST_LINES, lambda k: bool(k[1]))
    )
    tests = {measure.id: _headline_tests(measure) for measure in measures}
    tested = fitting({id: len(some) for id, some in tests.items()}, MOST_LINES)
    selections = [facts.select({figures.study: figures}, figure) for figure in cited]
    found = []
    for measure in measures:
        kept = {
            key_of(c.at): c
            for t, cells in tables[measure.id].items()
            if (measure.id, t) in whole
            for c in cells
        }
        own = [(rank, s) for rank, s in enumerate(selections) if s.measure.id == measure.id]
        kept |= {key_of(s.at): s.cell for rank, s in own if s.cell and rank < MOST_LINES}
        parts = facts.breakdowns(figures, list(kept.values()), measure.cells)
        found.append(
            Definition(
                measure,
                _notes(figures, measure),
                [Lines(title, [line(measure, cell) for cell in cells]) for title, cells in parts.items()],
                any(cell.interval for cell in kept.values()),
                _tests(figures, measure, tests[measure.id] if measure.id in tested else [], where),
                max(0, len(measure.cells) - len(kept)),
                bool(measure.test_method) and not (measure.id in tested and tests[measure.id]),
                [anchor(s.id) for _, s in own if key_of(s.at) not in kept],
            )
        )
    return found


def fitting(
    sizes: Mapping[Key, int], budget: int, later: Callable[[Key], bool] = lambda key: False
) -> set[Key]:
    """The tables that fit whole in a number of lines: in their order, those that can wait last."""
    kept = set()
    for key in sorted(sizes, key=later):
        if sizes[key] <= budget:
            kept.add(key)
            budget -= sizes[key]
    return kept


def _remarks(measure: Measure, cell: Cell, corrected: bool) -> list[str]:
    remarks = facts.reservations(cell)
    if cell.set_aside:
        remarks.append(f"Cas écartés{NBSP}: {format_exact(cell.set_aside)}.")
    if cell.interval_method and cell.interval_method != measure.interval_method:
        remarks.append(f"Intervalle{NBSP}: {facts.interval_method(measure, cell)}.")
    if cell.stderr is not None:
        remarks.append(f"Erreur type{NBSP}: {facts.standard_error(measure, cell)}.")
    return [*remarks, "Chiffre modifié depuis sa première publication."] if corrected else remarks


def _notes(figures: Figures, measure: Measure) -> list[str]:
    method = facts.INTERVALS.get(measure.interval_method or "")
    notes = [facts.DIRECTIONS[measure.better], method and f"Intervalles à 95 % : {method}."]
    return [*filter(None, notes), *facts.reading_notes(measure), *exclusions(figures, measure)]


def _headline_tests(measure: Measure) -> list[Comparison]:
    fewest = min((len(test.at) for test in measure.comparisons), default=0)
    return [test for test in measure.comparisons if len(test.at) == fewest]


def _tests(figures: Figures, measure: Measure, tests: Sequence[Comparison], where: Where) -> Lines:
    # Cached, since each cell is in many pairs.
    first = cache(lambda pairs: escape(figure_id(figures.study, measure.id, dict(pairs))))
    second = cache(partial(quote, safe=""))
    lines = [
        {
            "first": where(test.at),
            "second": where({measure.compared or "": test.versus}),
            "comparison": f"{first(tuple(test.at.items()))};contre={second(test.versus)}",
            "difference": format_difference(test.difference, measure.unit, measure.precision),
            "units": format_exact(test.units),
            "raw": escape(format_p(test.p)),
            "p": escape(format_p(test.p_used))
            + (" (comparaison prévue)" if test.correction == "planned" else ""),
            "significant": "oui" if test.significant else "non",
        }
        for test in tests
    ]
    return Lines(facts.TESTS.get(measure.test_method or "", "test apparié"), lines)
