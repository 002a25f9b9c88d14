"""The geometry of each kind of chart, for its template."""

import re
import textwrap
from collections.abc import Callable, Sequence

from generator.components.grid import MANY, Grid, GridCell, marked
from generator.components.interface import ComponentError
from generator.components.scales import (
    CHARACTER,
    LINE,
    Scale,
    logarithmic_scale,
    place_labels,
    scale,
    shortened,
)
from generator.data_classes import immutable
from generator.figures.model import Cell, Measure
from generator.french.numbers import NBSP
from generator.french.words import join_list

PLOT_HEIGHT = 300
# The width of a scatter plot on a phone, and in the column of a wide page.
_NARROW, _WIDE = 260, 590
_MOST_NAMED = 15  # points whose names fit beside them; more are numbered
_MOST_NUMBERED = 30  # among more, only the highest and the lowest on each axis are named


@immutable
class Drawing:
    shapes: dict[str, object]
    description: str  # read in place of the picture
    note: str
    marks: frozenset[str] = frozenset()


@immutable
class Point:
    """One cell along an axis."""

    name: str
    text: str
    at: float
    interval: tuple[float, float] | None
    entry: GridCell


def ranking(grid: Grid) -> Drawing:
    panels, described = [], []
    for header, row in zip(grid.rows, grid.entries, strict=True):
        measure = _measure(row)
        axis = scale(
            measure, [c for other in grid.entries if _measure(other) is measure for c in _cells(other)]
        )
        marks = [_point(grid, row, index, axis) for index in _best_first(row)]
        heading = header.html if len(grid.rows) > 1 else ""
        # A bar that does not start from zero would exaggerate gaps, so a dot takes its place.
        zero = axis(0) if axis.low <= 0 else None
        panels.append({"heading": heading, "bars": marks, "ticks": axis.ticks, "zero": zero})
        described.append(f"{header.text}{NBSP}: {', '.join(f'{mark.name} {mark.text}' for mark in marks)}.")
    spread = any(cell.interval for row in grid.entries for cell in _cells(row))
    note = "Le trait donne l'intervalle de confiance à 95 %." if spread else ""
    shapes = {"panels": panels, "compact": len(grid.columns) > MANY}
    return Drawing(
        shapes, " ".join(described), note, frozenset(m for m in grid.marks if not m.startswith("worst"))
    )


def heat(grid: Grid) -> Drawing:
    filled = [entry for row in grid.entries for entry in row if entry.value is not None]
    if len({id(entry.selections[0].measure) for entry in filled}) > 1:
        raise ComponentError("a heat map has one scale, so it takes one measure. Make a chart for each.")
    low, high = (pick(filled, key=lambda entry: entry.value or 0) for pick in (min, max))
    least, span = low.value or 0, (high.value or 0) - (low.value or 0)
    shades = [
        [
            (entry, round(0.08 + 0.92 * ((entry.value or 0) - least) / span, 2) if span else 0.5)
            for entry in row
        ]
        for row in grid.entries
    ]
    rows = [_wrapped(header.text, 14, 2) for header in grid.rows]
    margin = round(max(len(line) for lines in rows for line in lines) * CHARACTER) + 8
    words = (word for header in grid.columns for word in re.split(r"[\s_/-]", header.text))
    widest = max(*(len(entry.text) for entry in filled), min(max(map(len, words)), 14))
    width = max(54, (328 - margin) // len(grid.columns), round(widest * 7.6) + 4)
    columns = [_wrapped(header.text, int(width / 7.6), 3) for header in grid.columns]
    shapes = {"rows": rows, "columns": columns, "shades": shades, "margin": margin, "width": width}
    extent = f"de {low.text} à {high.text}"
    axes = f"En lignes : {grid.row_title.lower()}. En colonnes : {grid.column_title.lower()}."
    pair = low.selections[0].measure.pair
    return Drawing(
        shapes | {"top": LINE * max(map(len, columns)) + 8, "axes": "" if pair else axes},
        f"Carte de chaleur, {extent}.",
        f"La couleur se renforce avec la valeur, {extent}.",
        frozenset(grid.marks & {"incomparable", "constructed"}),
    )


def scatter(grid: Grid) -> Drawing:
    above, beside = rows = _pair(grid, "scatter")
    shared = _shared(grid)
    measures = [_measure(row) for row in rows]
    y, x = (_scatter_scale(measure, _cells(row)) for measure, row in zip(measures, rows, strict=True))
    points = [(_point(grid, beside, index, x), _point(grid, above, index, y)) for index in shared]
    layers, is_crowd = {}, len(points) > _MOST_NUMBERED
    ends = {
        pick(range(len(points)), key=lambda n: points[n][side].at) for pick in (min, max) for side in (0, 1)
    }
    for layer, width in (("narrow", _NARROW), ("wide", _WIDE)):
        pixels = [(h.at * width / 100, PLOT_HEIGHT * (1 - v.at / 100)) for h, v in points]
        named = is_crowd or (layer == "wide" and len(points) <= _MOST_NAMED)
        texts = [shortened(h.name, 30) if named else str(n) for n, (h, _) in enumerate(points, 1)]
        texts = [text if n in ends or not is_crowd else "" for n, text in enumerate(texts)]
        layers[layer] = place_labels(pixels, texts, (width, PLOT_HEIGHT))
    titles = [header.text for header in grid.rows]
    corner = {"higher": ("en haut", "à droite"), "lower": ("en bas", "à gauche")}
    ideal = " ".join(corner[m.better][side] for side, m in enumerate(measures) if m.better in corner)
    notes = [f"Le mieux est {ideal}."] if ideal else []
    notes += ["Les traits donnent les intervalles à 95 %."] * any(h.interval or v.interval for h, v in points)
    notes += ["L'échelle est logarithmique."] * (x.logarithmic or y.logarithmic)
    notes += ["Chaque point s'ouvre sur son nom et ses chiffres."] * is_crowd + _absences(grid)
    listed = ", ".join(f"{h.name} {v.text} et {h.text}" for h, v in points)
    shapes = {"points": points, "layers": layers, "x": x.ticks, "y": y.ticks, "titles": titles}
    return Drawing(
        shapes | {"height": PLOT_HEIGHT, "numbered": len(points) > _MOST_NAMED, "crowd": is_crowd},
        f"{' et '.join(titles)}{NBSP}: {listed}.",
        " ".join(notes),
    )


def _scatter_scale(measure: Measure, cells: Sequence[Cell]) -> Scale:
    """Sizes and costs spread over orders of magnitude, which a linear axis would crush against zero."""
    values = [end for cell in cells for end in (cell.value or 0, *(cell.interval or ()))]
    is_wide = (
        min(values) > 0 and max(values) > 10 * min(values) and measure.unit in ("number", "usd", "seconds")
    )
    return logarithmic_scale(values) if is_wide else scale(measure, cells)


def slope(grid: Grid) -> Drawing:
    """Each side ranks all that it has, so that one who is missing from the other side keeps its place."""
    rows, both = _pair(grid, "slope"), _shared(grid)
    sides = [marked(row, rank=True, across=None) for row in rows]
    orders = [[index for index in _best_first(side) if side[index].rank] for side in sides]
    lines, alone = list[object](), list[object]()
    for index in dict.fromkeys(orders[0] + orders[1]):
        ends = [
            (order.index(index), side[index]) if index in order else None
            for order, side in zip(orders, sides, strict=True)
        ]
        move = (sides[0][index].rank or 0) - (sides[1][index].rank or 0)
        line = {"name": grid.columns[index].text, "ends": ends, "move": move}
        (lines if index in both and all(ends) else alone).append(line)
    titles = [header.text for header in grid.rows]
    listed = (
        f"{title}{NBSP}: {', '.join(grid.columns[index].text for index in order)}."
        for title, order in zip(titles, orders, strict=True)
    )
    notes = ["Chaque trait relie le rang d'un côté au rang de l'autre.", *_absences(grid)]
    shapes = {
        "lines": lines,
        "alone": alone,
        "places": max(map(len, orders)),
        "titles": [h.html for h in grid.rows],
    }
    return Drawing(shapes, " ".join(listed), " ".join(notes))


def _absences(grid: Grid) -> list[str]:
    """Who has a value on one of two lines only."""
    notes = []
    for header, row, other in zip(grid.rows, grid.entries, reversed(grid.entries), strict=True):
        pairs = (pair for pair in zip(grid.columns, row, other, strict=True) if "extra" not in pair[2].marks)
        names = [
            column.text for column, here, there in pairs if here.value is None and there.value is not None
        ]
        if names:
            verb = "sont absents" if len(names) > 1 else "est absent"
            notes.append(f"{join_list(names)} {verb} de «{NBSP}{header.text}{NBSP}».")
    return notes


KINDS: dict[str, Callable[[Grid], Drawing]] = {
    "ranking": ranking,
    "heat": heat,
    "scatter": scatter,
    "slope": slope,
}


def _cells(row: Sequence[GridCell]) -> list[Cell]:
    return [entry.cell for entry in row if entry.cell and entry.value is not None]


def _measure(row: Sequence[GridCell]) -> Measure:
    found = next((entry.selections[0].measure for entry in row if entry.value is not None), None)
    if found is None:
        raise ComponentError("one of these lines has no value to draw. Narrow the measure, or use table().")
    return found


def _best_first(row: Sequence[GridCell]) -> list[int]:
    """Ranked cells, then the others, by value."""
    sign = 1 if _measure(row).better == "lower" else -1
    filled = [index for index, entry in enumerate(row) if entry.value is not None]
    return sorted(filled, key=lambda index: ("extra" in row[index].marks, sign * (row[index].value or 0)))


def _point(grid: Grid, row: Sequence[GridCell], index: int, axis: Scale) -> Point:
    entry = row[index]
    interval = entry.cell and entry.cell.interval
    ends = (axis(interval[0]), axis(interval[1])) if interval else None
    return Point(grid.columns[index].text, entry.text, axis(entry.value or 0), ends, entry)


def _pair(grid: Grid, kind: str) -> Sequence[Sequence[GridCell]]:
    if len(grid.rows) != 2:
        hint = (
            f'Give two, each narrowed to one line, as in chart(recall(label="oui"), accuracy, kind="{kind}").'
        )
        raise ComponentError(
            f"this kind of chart relates two measures, and these make {len(grid.rows)}. {hint}"
        )
    return grid.entries


def _shared(grid: Grid) -> list[int]:
    found = [i for i in range(len(grid.columns)) if all(row[i].value is not None for row in grid.entries)]
    if not found:
        raise ComponentError("these two measures have no value in common to draw. Use table().")
    return found


def _wrapped(text: str, width: int, most: int) -> list[str]:
    """Lines may also break after an underscore, a hyphen or a slash, which textwrap takes for letters."""
    spaced = re.sub(r"(?<=[_/-])(?=\w)", "\t", text)
    lines = textwrap.wrap(spaced, width + 1, expand_tabs=False, replace_whitespace=False) or [""]
    lines = [line.replace("\t", "") for line in lines]
    return (
        [*lines[: most - 1], shortened("".join(lines[most - 1 :]), width + 1)] if len(lines) > most else lines
    )
