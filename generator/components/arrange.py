"""From an author's lines to a grid, with measures in rows and what they compare in columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from generator.components import arguments, axes
from generator.components.arguments import EMPTY
from generator.components.computed import is_attribute
from generator.components.facts import dimension_name, value_name, where
from generator.components.filters import breakable, inline
from generator.components.grid import Grid, GridCell, Header, marked, unmarked_notes, why_unmarked
from generator.components.interface import ComponentContext, ComponentError
from generator.components.kit import Kit
from generator.components.lines import Line, ListedLine, MeasureLine, Section, Style
from generator.components.populations import population_note
from generator.components.sorting import sorted_columns, usual_order
from generator.figures.model import At, Figures

MOST_ROWS = 500


class Layout(NamedTuple):
    """The options of a table or a chart that shape its grid, as the author gave them."""

    style: Style
    across: object = None
    only: object = None
    omit: object = None
    sort: object = None
    names: object = None
    notes: object = None
    headings: object = None
    total: object = None
    limit: object = None


class _Row(NamedTuple):
    line: MeasureLine | ListedLine
    style: Style
    at: At  # its values of the dimensions that run down
    group: Markup
    total: bool = False

    @property
    def series(self) -> list[MeasureLine]:
        cells = self.line.cells if isinstance(self.line, ListedLine) else [self.line]
        return [cell for cell in cells if isinstance(cell, MeasureLine)]


def lay_out(kit: Kit, context: ComponentContext, lines: Sequence[Line], layout: Layout) -> Grid:
    measures = [line for line in lines if isinstance(line, MeasureLine)]
    across = axes.across(measures, arguments.name("across", layout.across), layout.style)
    rows = [*_rows(lines, layout.style, across), *_total(measures, layout)]
    if len(rows) > MOST_ROWS:
        raise ComponentError(f"this makes {len(rows)} rows. Name a value of a dimension, or use examples().")
    keys = _keys(rows, across, layout)
    entries = [_entries(row, across, keys) for row in rows]
    columns = _columns(kit, context, measures, across, keys, layout, len(entries[0]))
    if uneven := next(
        (row for row, found in zip(rows, entries, strict=True) if len(found) != len(columns)), None
    ):
        label = (uneven.line.label or EMPTY).striptags()
        raise ComponentError(f"the line {label!r} needs a cell for each of the {len(columns)} headings.")
    labels, subject = _labels(kit, context, rows, layout, keys)
    headers = [
        Header(
            label,
            note=row.line.note or population_note(kit, context, row.line, row.style, row.at, found),
            group=row.group,
            total=row.total,
        )
        for row, label, found in zip(rows, labels, entries, strict=True)
    ]
    column_title = dimension_name(measures[0].selection.figures, across) if across else ""
    if _is_crossed(rows, keys):
        columns = [column._replace(group=inline(column_title)) for column in columns]
    reasons = [
        why_unmarked(found, rank=_is_ranked(row, across)) if isinstance(row.line, MeasureLine) else ""
        for row, found in zip(rows, entries, strict=True)
    ]
    unmarked = unmarked_notes(headers, reasons)
    grid = Grid(headers, columns, entries, _row_title(rows), column_title, subject, unmarked)
    unordered = layout.sort is None and layout.only is None and layout.limit is None and not layout.headings
    grid = sorted_columns(grid, usual_order(measures, grid, across) if unordered else layout.sort, across)
    if layout.limit is None:
        return grid
    return grid.with_columns(range(len(columns))[: arguments.whole("limit", layout.limit, 1, MOST_ROWS)])


def _rows(lines: Sequence[Line], shared: Style, across: str | None) -> Iterator[_Row]:
    group = Markup()
    for line in lines:
        if isinstance(line, Section):
            group = line.label
            continue
        row = _Row(line, line.style.over(shared), {}, group)
        if isinstance(line, MeasureLine):
            places = axes.places(line, across, row.style)
        else:
            places = axes.places(row.series[0], None, row.style) if row.style.down and row.series else [{}]
        yield from (row._replace(at=at) for at in places)


def _total(measures: Sequence[MeasureLine], layout: Layout) -> Iterator[_Row]:
    if layout.total is None or layout.total is False:
        return
    if layout.total is True and len(measures) != 1:
        raise ComponentError("say which measure makes the total, as in total=coverage.")
    line = measures[0] if layout.total is True else MeasureLine(arguments.measure("total=", layout.total))
    yes_no = any(series.style.over(layout.style).show == "yes_no" for series in measures)
    style = layout.style._replace(down=(), show="both" if yes_no else layout.style.show)
    yield _Row(replace(line, label=Markup("Total"), note=Markup()), style, {}, Markup(), total=True)


def _keys(rows: Sequence[_Row], across: str | None, layout: Layout) -> list[str]:
    if across is None:
        if layout.only or layout.omit:
            raise ComponentError('only and omit choose columns. Say what these are, as in across="model".')
        return []
    # An attribute describes the models that the measures bring, and adds none.
    results = [row for row in rows if row.series and not is_attribute(row.series[0].selection.measure)]
    filled = [
        (value, bool(axes.cells(row.line.selection, {**row.at, across: value}, row.style.join)))
        for row in results or rows
        if isinstance(row.line, MeasureLine)
        for value in axes.values(row.line, across)
    ]
    used = {value for value, held in filled if held}
    found = dict.fromkeys(value for value, _ in filled if value in used)
    only, omit = (
        [arguments.choice(f"a name in {option}", value, found) for value in arguments.names(option, given)]
        for option, given in (("only", layout.only), ("omit", layout.omit))
    )
    if keys := [key for key in only or found if key not in omit]:
        return keys
    raise ComponentError("no column is left. Take a name out of omit.")


def _entries(row: _Row, across: str | None, keys: Sequence[str]) -> list[GridCell]:
    def entry(series: MeasureLine, at: At) -> GridCell:
        style = series.style.over(row.style)
        return GridCell(axes.cells(series.selection, at, style.join), style.show or "value", style.precision)

    if isinstance(row.line, ListedLine):
        entries = [
            entry(c, row.at) if isinstance(c, MeasureLine) else GridCell(prose=c) for c in row.line.cells
        ]
        for series in row.series:
            if not row.at and not entry(series, {}).selections:
                arguments.cell(series.selection)
        return marked(entries, rank=bool(row.style.rank), across=None)
    entries = (
        [entry(row.line, {**row.at, across: key}) for key in keys] if across else [entry(row.line, row.at)]
    )
    if row.total and not any(found.selections for found in entries):
        raise ComponentError(f"{row.line.selection.measure.id} has no total. Name a measure: total=coverage.")
    return marked(entries, rank=_is_ranked(row, across), across=across)


def _is_ranked(row: _Row, across: str | None) -> bool:
    return across == row.series[0].selection.measure.compared if row.style.rank is None else row.style.rank


def _columns(
    kit: Kit,
    context: ComponentContext,
    measures: Sequence[MeasureLine],
    across: str | None,
    keys: Sequence[str],
    layout: Layout,
    width: int,
) -> list[Header]:
    if layout.headings is not None:
        if not isinstance(layout.headings, list | tuple):
            raise ComponentError('headings takes a list, as in headings=["Accord", "Kappa"].')
        return [Header(arguments.prose(context, heading)) for heading in layout.headings]
    if across is None:
        if width > 1:
            raise ComponentError('name the columns of these cells, as in headings=["Accord", "Kappa"].')
        return [Header(Markup("Valeur"))]
    notes = arguments.mapping("notes", layout.notes, keys)
    renamed = layout.names if isinstance(layout.names, Mapping) else {}
    studies = [series.selection.figures for series in measures]
    usual = axes.names(studies, across, keys)

    def heading(key: str) -> Markup:
        figures = next((found for found in studies if key in found.models), studies[0])
        return _linked(kit, figures, across, key, _named(context, renamed, key, usual[key]))

    return [Header(heading(key), key, arguments.prose(context, notes.get(key))) for key in keys]


def _linked(kit: Kit, figures: Figures, dimension: str, value: str, name: Markup) -> Markup:
    return kit.model(figures, value, name) if dimension in ("model", "other") and "<a " not in name else name


def _named(context: ComponentContext, renamed: Mapping[str, object], key: str, default: str) -> Markup:
    return arguments.prose(context, renamed[key]) if key in renamed else breakable(default)


def _labels(
    kit: Kit, context: ComponentContext, rows: Sequence[_Row], layout: Layout, keys: Sequence[str]
) -> tuple[list[Markup], Markup]:
    """Each row says what sets it apart. What they all share is the subject of the whole."""
    renamed = arguments.mapping("names", layout.names, [*keys, *(v for row in rows for v in row.at.values())])
    several = len({series.selection.figures.study for row in rows for series in row.series}) > 1

    def parts(row: _Row) -> list[Markup]:
        if not row.series:
            return [row.line.label or EMPTY]
        selection, figures = row.series[0].selection, row.series[0].selection.figures
        own = [row.line.label] if row.line.label else []
        if row.line.label is None:
            own = [inline(kit.library.studies[figures.study].title)] * several + [
                inline(selection.measure.label)
            ]
            own += [breakable(value_name(figures, *place)) for place in selection.at.items()]
        names = ((d, v, _named(context, renamed, v, value_name(figures, d, v))) for d, v in row.at.items())
        return own + [_linked(kit, figures, *name) for name in names]

    found = [parts(row) for row in rows]
    body = [row_parts for row_parts, row in zip(found, rows, strict=True) if not row.total]
    shared = [part for part in body[0] if all(part in other for other in body)]
    if any(len(row_parts) <= len(shared) for row_parts in body):
        shared = []
    # Out of its row, a value needs the name of its dimension.
    spelt_out = {
        breakable(value_name(series.selection.figures, d, v)): breakable(
            where(series.selection.figures, {d: v})
        )
        for series in rows[0].series[:1]
        for d, v in series.selection.at.items()
    }
    dot = Markup(" · ")
    labels = [dot.join(part for part in row_parts if part not in shared) for row_parts in found]
    return labels, dot.join(spelt_out.get(part, part) for part in shared)


def _is_crossed(rows: Sequence[_Row], keys: Sequence[str]) -> bool:
    """Rows and columns have the same names, as in a confusion matrix: both sides need a title."""
    oriented = (row for row in rows if row.series and not row.series[0].selection.measure.pair)
    return sum(not set(row.at.values()).isdisjoint(keys) for row in oriented) > 1


def _row_title(rows: Sequence[_Row]) -> str:
    first, *_ = body = [row for row in rows if not row.total]
    if first.at and all(
        row.at.keys() == first.at.keys() and (row.line is first.line or row.line.label == "") for row in body
    ):
        return " · ".join(dimension_name(first.series[0].selection.figures, d) for d in first.at)
    return "Mesure" if all(isinstance(row.line, MeasureLine) for row in body) else ""
