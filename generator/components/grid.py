"""Cells laid out in rows and columns: what a table shows and a chart draws."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.components.arguments import EMPTY
from generator.components.computed import computed, sources
from generator.evidence.safe_csv import csv_bytes
from generator.figures.model import Cell, Measure
from generator.figures.selection import Selection
from generator.figures.standing import Standing, standings
from generator.french.numbers import NBSP, format_cell

MANY = 10  # names that still fit side by side
_STANDINGS = ("best", "worst", "chance", "untested")
_CSV_HEADINGS = (
    "section ligne colonne affichage valeur numerateur denominateur borne_basse borne_haute chiffre"
)


class Header(NamedTuple):
    html: Markup
    key: str = ""  # the value of the dimension that it stands for
    note: Markup = EMPTY
    group: Markup = EMPTY  # its section
    total: bool = False

    @property
    def text(self) -> str:
        return self.html.striptags()


class GridCell(NamedTuple):
    """One place of the grid. It holds a cell, the cells of several runs, the author's text, or nothing."""

    selections: tuple[Selection, ...] = ()
    show: str = "value"
    precision: int | None = None
    prose: Markup = EMPTY
    marks: tuple[str, ...] = ()  # best or worst, chance or untested, extra, incomparable, constructed
    rank: int | None = None
    rival: Selection | None = None  # of the best or the worst: the cell that it is least surely apart from

    @property
    def cells(self) -> list[tuple[Selection, Cell]]:
        return [(selection, cell) for selection in self.selections if (cell := selection.cell)]

    @property
    def cell(self) -> Cell | None:
        return self.selections[0].cell if len(self.selections) == 1 else None

    @property
    def value(self) -> float | None:
        return cell.value if (cell := self.cell) else None

    @property
    def text(self) -> str:
        return " · ".join(self.printed(selection, cell) for selection, cell in self.cells)

    def printed(self, selection: Selection, cell: Cell) -> str:
        found = computed(selection)
        return (found and found.text) or format_cell(selection.measure, cell, self.precision)

    @property
    def standing(self) -> str:
        """The mark that its legend explains: "best", "chance", "worst-untested"…"""
        place, *doubt = [mark for mark in self.marks if mark in _STANDINGS] or [""]
        return "-".join(doubt if place == "best" and doubt else [place, *doubt])


class Grid(NamedTuple):
    rows: Sequence[Header]
    columns: Sequence[Header]
    entries: Sequence[Sequence[GridCell]]
    row_title: str = ""  # what the rows are: « Mesure », « Langue »
    column_title: str = ""
    subject: Markup = EMPTY  # what all its cells have in common
    unmarked: tuple[str, ...] = ()  # why some lines have no best or worst, in French

    @property
    def is_crowded(self) -> bool:
        """Whether it has so many columns that it reads better the other way round."""
        return len(self.columns) > max(MANY, len(self.rows))

    def flipped(self) -> "Grid":
        entries = list(zip(*self.entries, strict=True))
        titles = self.column_title, self.row_title
        return Grid(self.columns, self.rows, entries, *titles, self.subject, self.unmarked)

    def with_columns(self, order: Sequence[int]) -> "Grid":
        entries = [[row[index] for index in order] for row in self.entries]
        return self._replace(columns=[self.columns[index] for index in order], entries=entries)

    @property
    def marks(self) -> set[str]:
        """Those that a legend must explain."""
        entries = [entry for row in self.entries for entry in row]
        others = {mark for entry in entries for mark in entry.marks if mark not in _STANDINGS}
        return others | {entry.standing for entry in entries if entry.standing}

    @property
    def column_groups(self) -> list[tuple[Markup, int]]:
        return [(group, len(list(members))) for group, members in groupby(c.group for c in self.columns)]

    def csv(self) -> bytes:
        """One line for each cell, so that its counts and interval come with it."""
        return csv_bytes([_CSV_HEADINGS.split(), *self._records()])

    def _records(self) -> Iterator[Sequence[object]]:
        for row, entries in zip(self.rows, self.entries, strict=True):
            for column, entry in zip(self.columns, entries, strict=True):
                place = ((row.group or column.group).striptags(), row.text, column.text)
                if entry.prose:
                    yield (*place, entry.prose.striptags(), *[None] * 6)
                for selection, cell in entry.cells:
                    figure = " ".join(source.id for source in sources(selection))
                    numbers = (cell.value, cell.numerator, cell.denominator, *(cell.interval or (None, None)))
                    yield (*place, entry.printed(selection, cell), *numbers, figure)


def marked(entries: Sequence[GridCell], *, rank: bool, across: str | None) -> list[GridCell]:
    """A line's entries with their ranks and marks. Across prompts, that prompts differ is the point."""
    single = {index: cell for index, entry in enumerate(entries) if (cell := entry.cell)}
    if across == "prompt":
        single = {index: replace(cell, comparable=True) for index, cell in single.items()}
    placed: dict[int, Standing] = {}
    if rank and single and all(len(entry.selections) <= 1 for entry in entries):
        first = entries[min(single)]
        measure = first.selections[0].measure
        # Cells of different measures or studies have no test between them.
        if any(entries[index].selections[0].measure is not measure for index in single):
            measure = Measure(
                measure.id, "", "", measure.unit, measure.better, (), measure.precision, measure.scale
            )
        placed = standings(measure, single, first.precision)
    return [_with_marks(entry, placed.get(index), across) for index, entry in enumerate(entries)]


def _with_marks(entry: GridCell, standing: Standing | None, across: str | None) -> GridCell:
    cells = [cell for _, cell in entry.cells]
    holding = {
        "extra": any(not cell.ranked for cell in cells),
        "incomparable": across != "prompt" and any(not cell.comparable for cell in cells),
        "constructed": any(cell.by_construction for cell in cells),
    }
    marks = tuple(mark for mark, holds in holding.items() if holds)
    entry = entry._replace(marks=marks, rank=standing.rank if standing else None, rival=None)
    if not standing or not standing.place or not _takes_marks(entry):
        return entry
    doubt = (standing.lead,) if standing.lead and standing.lead != "firm" else ()
    rival = replace(entry.selections[0], at=standing.rival.at) if standing.rival and standing.test else None
    return entry._replace(marks=(standing.place, *doubt, *marks), rival=rival)


def _takes_marks(entry: GridCell) -> bool:
    """A computed series repeats or combines measures, whose own lines carry the tests."""
    return entry.show not in ("numerator", "denominator", "yes_no") and not computed(entry.selections[0])


def why_unmarked(entries: Sequence[GridCell], *, rank: bool) -> str:
    """Why a line of several figures has no best or worst. Empty if it has, or if none is expected."""
    filled = [entry for entry in entries if entry.selections and _takes_marks(entry)]
    if len(filled) < 2 or any(entry.standing for entry in filled):
        return ""
    if filled[0].selections[0].measure.better == "none":
        return "une valeur plus haute n’y est ni meilleure ni moins bonne"
    if any(len(entry.selections) > 1 for entry in filled):
        return "une case y réunit plusieurs passes"
    if not rank:
        return "ces valeurs sont juxtaposées, sans être classées"
    ranks = [entry.rank for entry in filled if entry.rank]
    return "les valeurs y sont égales" if len(ranks) > 1 else "ces valeurs ne se comparent pas entre elles"


def unmarked_notes(headers: Sequence[Header], reasons: Sequence[str]) -> tuple[str, ...]:
    """A sentence for each reason. It names its lines where they are few, and others are marked."""
    notes = []
    for reason in dict.fromkeys(filter(None, reasons)):
        labels = [header.text for header, own in zip(headers, reasons, strict=True) if own == reason]
        named = f" ({', '.join(labels)})" if len(labels) < min(4, len(headers)) else ""
        notes.append(f"Sans marque{named}{NBSP}: {reason}.")
    return tuple(notes)
