"""The page that defines each measure of a study and gives the counts of all its cells."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from generator.figures.model import Cell, Figures, Measure
from generator.figures.selection import anchor, figure_id
from generator.french.markup import verbatim_html
from generator.french.numbers import (
    NO_VALUE,
    format_cell,
    format_difference,
    format_exact,
    format_interval,
    format_p,
)
from generator.french.typography import typeset
from generator.french.words import join_list
from generator.pages import facts
from generator.pages.disclosures import exclusions


class CellLine(NamedTuple):
    anchor: str
    figure: str
    where: Markup
    remarks: str
    value: str
    counts: str
    interval: str


class TestLine(NamedTuple):
    pair: str
    difference: str
    units: str
    p: str
    significant: bool


@dataclass(frozen=True)
class Definition:
    measure: Measure
    notes: list[str]
    parts: list[tuple[str, list[CellLine]]]  # the headline cells, untitled, then each breakdown
    has_intervals: bool
    tests: list[TestLine]
    test_method: str


def definitions(figures: Figures, corrected: Collection[str]) -> list[Definition]:
    # The same few places come back in every measure.
    where = cache(lambda at: verbatim_html(facts.where(figures, dict(at)) or "Ensemble"))

    def line(measure: Measure, cell: Cell) -> CellLine:
        figure = figure_id(figures.study, measure.id, cell.at)
        return CellLine(
            anchor(figure),
            figure,
            where(tuple(cell.at.items())),
            " ".join(_remarks(measure, cell, figure in corrected)),
            format_cell(measure, cell),
            facts.counts(cell) or NO_VALUE,
            format_interval(measure, cell) or NO_VALUE,
        )

    return [
        Definition(
            measure,
            _notes(figures, measure),
            [(title, [line(measure, cell) for cell in cells]) for title, cells in _parts(figures, measure)],
            any(cell.interval for cell in measure.cells),
            _tests(figures, measure),
            facts.TESTS.get(measure.test_method or "", "test apparié"),
        )
        for measure in figures.measures.values()
    ]


def _parts(figures: Figures, measure: Measure) -> list[tuple[str, list[Cell]]]:
    shapes: dict[tuple[str, ...], list[Cell]] = {}
    for cell in measure.cells:
        shapes.setdefault(tuple(cell.at), []).append(cell)
    main = next((shape for shape in shapes if shape), ())
    parts: dict[str, list[Cell]] = {}
    for shape, cells in shapes.items():
        added = [facts.dimension_name(figures, d).lower() for d in shape if d not in main]
        parts.setdefault(f"Par {join_list(added)}" if added else "", []).extend(cells)
    return sorted(parts.items(), key=lambda part: bool(part[0]))


def _remarks(measure: Measure, cell: Cell, corrected: bool) -> list[str]:
    remarks = facts.reservations(cell)
    if cell.set_aside:
        remarks.append(typeset(f"Cas écartés : {format_exact(cell.set_aside)}."))
    if cell.stderr is not None:
        remarks.append(typeset(f"Erreur type : {facts.standard_error(measure, cell)}."))
    return [*remarks, "Chiffre corrigé."] if corrected else remarks


def _notes(figures: Figures, measure: Measure) -> list[str]:
    method = facts.INTERVALS.get(measure.interval_method or "")
    notes = [facts.DIRECTIONS[measure.better], method and f"Intervalles à 95 % : {method}."]
    return [*filter(None, notes), *exclusions(figures, measure)]


def _tests(figures: Figures, measure: Measure) -> list[TestLine]:
    """Those of the headline cells. The tests of each breakdown stay in chiffres.json."""
    fewest = min((len(test.at) for test in measure.comparisons), default=0)
    return [
        TestLine(
            f"{facts.where(figures, test.at)} contre {facts.value_name(figures, measure.compared or '', test.versus)}",
            format_difference(test.difference, measure.unit, measure.precision),
            format_exact(test.units),
            format_p(test.p_holm),
            test.significant,
        )
        for test in measure.comparisons
        if len(test.at) == fewest
    ]
