"""`table`: a grid of figures, with its legend and its CSV."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.components import arguments
from generator.components.arrange import Layout, lay_out
from generator.components.computed import computed
from generator.components.grid import MANY, Grid, GridCell, Header
from generator.components.interface import ComponentContext, ComponentError
from generator.components.kit import Kit
from generator.components.lines import Section, read_lines, read_style
from generator.figures.model import Cell, Measure
from generator.figures.selection import Selection
from generator.french.numbers import NO_VALUE, format_exact, format_interval


class TableCell(NamedTuple):
    figures: list[Markup]
    classes: list[str]
    below: str = ""
    value: float | None = None  # what readers sort it by


def table(
    kit: Kit,
    context: ComponentContext,
    /,
    *measures: object,
    title: object = None,
    caption: object = None,
    note: object = None,
    corner: object = None,
    flip: object = None,
    across: object = None,
    down: object = None,
    only: object = None,
    omit: object = None,
    sort: object = None,
    limit: object = None,
    names: object = None,
    notes: object = None,
    headings: object = None,
    total: object = None,
    show: object = None,
    precision: object = None,
    join: object = None,
    counts: object = None,
    rank: object = None,
) -> Markup:
    lines = read_lines("table", measures)
    style = read_style(show, precision, down, join, counts, rank)
    layout = Layout(style, across, only, omit, sort, names, notes, headings, total, limit)
    grid = lay_out(kit, context, lines, layout)
    upright = is_flipped(grid, flip) or any(not isinstance(n, Section) and n.upright for n in lines)
    heading = arguments.prose(context, title)
    grid = grid.flipped() if upright else grid
    body = table_html(kit, context, grid, heading, arguments.prose(context, corner))
    return exhibit(
        kit,
        context.attach("tableau.csv", grid.csv()),
        kind="stretch",
        title=heading or grid.subject,
        caption=arguments.caption(context, caption, heading, grid.subject),
        body=body,
        marks=grid.marks,
        unmarked=grid.unmarked,
        ranks=any(
            _is_rank(s.measure) and cell.interval for row in grid.entries for e in row for s, cell in e.cells
        ),
        within="de la colonne" if upright else "de la ligne",
        note=arguments.prose(context, note),
    )


def exhibit(kit: Kit, csv: str, **parts: object) -> Markup:
    """The frame of a table, a chart or a ranking. Its address follows the name of its CSV file."""
    anchor = f"voir-{csv.removesuffix('.csv')}"
    return kit.render(
        "exhibit", **{"csv": csv, "id": anchor, "values": "", "unmarked": (), "ranks": False} | parts
    )


def is_flipped(grid: Grid, flip: object) -> bool:
    return grid.is_crowded if flip is None else arguments.flag("flip", flip)


def table_html(kit: Kit, context: ComponentContext, grid: Grid, title: Markup, corner: Markup) -> Markup:
    rows = [
        (header, [_cell(kit, context, entry) for entry in entries])
        for header, entries in zip(grid.rows, grid.entries, strict=True)
    ]
    label = (title or grid.subject).striptags() or "Tableau"
    return kit.render(
        "table",
        grid=grid,
        corner=corner or grid.row_title,
        sections=_sections(rows),
        label=label,
        long=len(rows) > MANY,
        lower=[
            bool(entry.selections) and entry.selections[0].measure.better == "lower"
            for entry in grid.entries[0]
        ],
    )


def _sections(
    rows: list[tuple[Header, list[TableCell]]],
) -> Iterator[tuple[Markup, list[tuple[Header, list[TableCell]]]]]:
    return ((group, list(members)) for group, members in groupby(rows, key=lambda row: row[0].group))


def _cell(kit: Kit, context: ComponentContext, entry: GridCell) -> TableCell:
    if entry.prose:
        return TableCell([entry.prose], ["text"] if len(entry.prose.striptags()) > 20 else [])
    if not entry.selections:
        return TableCell([Markup(NO_VALUE)], ["empty"])
    selection, classes = entry.selections[0], list(entry.marks)
    if entry.show == "yes_no" and entry.value is not None:
        is_fault = entry.value and selection.measure.better == "lower"
        classes.append("fault" if is_fault else "yes" if entry.value else "no")
    # A rank is never printed bare where its interval is known.
    spread = entry.show == "interval" or _is_rank(selection.measure)
    intervals = (
        _interval(selection.measure, cell, entry.precision) for selection, cell in entry.cells if spread
    )
    numbers = [_text_and_value(entry, *found)[1] for found in entry.cells]
    below = " · ".join(filter(None, intervals))
    return TableCell(figures(kit, context, entry), classes, below, numbers[0] if numbers else None)


def figures(kit: Kit, context: ComponentContext, entry: GridCell) -> list[Markup]:
    """Each cell of an entry, as a link to its panel. An attribute has no cell behind it, and stays text."""
    found = []
    for selection, cell in entry.cells:
        context.cite(selection)
        text, value = _text_and_value(entry, selection, cell)
        if not (made := computed(selection)):
            found.append(kit.figure_html(selection, kit.against(text, selection, entry.rival), value))
        elif made.sources:
            found.append(kit.figure_html(made.sources[0], text, value, made.sources[1:], made.derivation))
        else:
            found.append(Markup("<span>{}</span>").format(text))
    return found


def _is_rank(measure: Measure) -> bool:
    return str(measure.unit) == "rank"


def _interval(measure: Measure, cell: Cell, precision: int | None) -> str:
    is_certain = _is_rank(measure) and cell.interval and cell.interval[0] == cell.interval[1]
    return "" if is_certain else format_interval(measure, cell, precision)


def _text_and_value(entry: GridCell, selection: Selection, cell: Cell) -> tuple[str, float | None]:
    """A cell's text, and the number that it stands for."""
    measure = selection.measure
    text = entry.printed(selection, cell)
    if entry.show in ("value", "interval") or (cell.value is None and entry.show != "denominator"):
        return text, cell.value
    if entry.show == "yes_no":
        if cell.value not in (0, 1):
            hint = 'Lay it out by its unit, as in down="canary", or drop show="yes_no".'
            raise ComponentError(f"{measure.id} is {text} here, which is neither yes nor no. {hint}")
        return "oui" if cell.value else "non", cell.value
    if cell.denominator is not None and entry.show == "denominator":
        return format_exact(cell.denominator), cell.denominator
    if cell.denominator is None or cell.numerator is None:
        raise ComponentError(f'{measure.id} is not a count over another. Drop show="{entry.show}" for it.')
    if entry.show == "numerator":
        return format_exact(cell.numerator), cell.numerator
    ratio = f"{format_exact(cell.numerator)} / {format_exact(cell.denominator)}"
    return ratio if entry.show == "ratio" or measure.unit == "count" else f"{ratio} ({text})", cell.value
