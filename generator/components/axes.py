"""Which dimensions of a measure run across a grid, and which run down it."""

from collections.abc import Sequence
from dataclasses import replace

from generator.components.facts import value_name
from generator.components.interface import ComponentError
from generator.components.lines import MeasureLine, Style
from generator.figures.model import At, Figures
from generator.figures.selection import Selection
from generator.problems import suggest


def across(measures: Sequence[MeasureLine], asked: str | None, shared: Style) -> str | None:
    """By default, what the first measure compares, or else the last dimension that it leaves open."""
    if asked is not None or not measures:
        if asked is not None and not measures:
            raise ComponentError("across spreads a measure over columns. These lines list their own cells.")
        return asked
    first = measures[0]
    style, selection = first.style.over(shared), first.selection
    taken = {*selection.at, *(style.down or ()), style.join}
    compared = selection.measure.compared
    pair = selection.measure.pair
    wanted = [*reversed(pair or ()), *([compared] if compared in selection.measure.dimensions else [])]
    wanted += [*reversed(selection.missing()), *first.keep]
    return next((dimension for dimension in wanted if dimension and dimension not in taken), None)


def values(series: MeasureLine, dimension: str) -> Sequence[str]:
    """Both dimensions of a pair run through the same names, since each pair may be stored once."""
    measure = series.selection.measure
    if dimension in series.keep:
        return series.keep[dimension]
    if measure.pair and dimension in measure.pair:
        return list(dict.fromkeys(value for side in measure.pair for value in measure.dimensions[side]))
    if not series.selection.at:
        return measure.dimensions.get(dimension, [])
    # In the order of these cells: another model's prompts must not shuffle this one's.
    own = (cell.at for cell in measure.cells_at(series.selection.at))
    return list(dict.fromkeys(at[dimension] for at in own if dimension in at))


def places(series: MeasureLine, across: str | None, style: Style) -> list[At]:
    """The rows of a series: the combinations of the dimensions that are neither named nor across."""
    selection, measure = series.selection, series.selection.measure
    needed = list(dict.fromkeys([*filter(None, [across]), *(style.down or ()), *series.keep]))
    for dimension in needed:
        if dimension not in measure.dimensions:
            hint = suggest(dimension, measure.dimensions)
            raise ComponentError(f"{measure.id} has no dimension {dimension!r}. {hint}")
        if dimension in selection.at:
            raise ComponentError(
                f"{measure.id} is narrowed to one {dimension}, and also laid out by it. Choose."
            )
    if across in (style.down or ()):
        raise ComponentError(f"{across} cannot run both down and across. Drop one of the two options.")
    if style.join and style.join not in measure.dimensions:
        hint = suggest(style.join, measure.dimensions)
        raise ComponentError(f"{measure.id} has no dimension {style.join!r} to join. {hint}")
    named = {*selection.at, *needed}
    shapes = sorted((shape for shape in measure.breakdowns if named <= set(shape)), key=len)
    held = next(filter(None, (_held(selection, shape, style.join) for shape in shapes)), [])
    if not held:
        together = " and ".join([*selection.at, *needed])
        raise ComponentError(f"{measure.id} has no cell by {together} together. See `marbre figures`.")
    joined = style.join or (None if "repeat" in needed else "repeat")
    down = dict.fromkeys([*needed, *min(held, key=len)])
    order = {d: {v: n for n, v in enumerate(values(series, d))} for d in down}
    down = {d: None for d in down if d not in (across, joined) and d not in selection.at}
    found = {tuple(at[d] for d in down) for at in held}
    ranks = {row: [order[d].get(v, -1) for d, v in zip(down, row, strict=True)] for row in found}
    return [
        dict(zip(down, row, strict=True))
        for row in sorted(found, key=ranks.__getitem__)
        if -1 not in ranks[row]
    ]


def _held(selection: Selection, shape: Sequence[str], join: str | None) -> list[At]:
    """The places of a selection's cells in one breakdown, joined or not. A pair counts each way round."""
    measure = selection.measure
    shapes = (other for other in measure.breakdowns if {*other} - {join} == {*shape} - {join})
    narrowed = {} if measure.pair else selection.at
    stored = [cell.at for other in shapes for cell in measure.cells_at(narrowed, other)]
    return [
        at
        for at in (*stored, *filter(None, map(measure.mirrored, stored)))
        if selection.at.items() <= at.items()
    ]


def cells(selection: Selection, at: At, join: str | None) -> tuple[Selection, ...]:
    """The cell at a place, or the cells of its several runs."""
    here = Selection(selection.figures, selection.measure, {**selection.at, **at})
    if join and (runs := here.along(join)):
        return tuple(runs.values())
    if here.cell:
        return (here,)
    if (mirrored := selection.measure.mirrored(here.at)) and selection.measure.cell(mirrored):
        return (replace(selection, at=mirrored),)
    return () if "repeat" in here.at else tuple(here.along("repeat").values())


def names(studies: Sequence[Figures], dimension: str, keys: Sequence[str]) -> dict[str, str]:
    """As the first study that names each does, unless two would then look alike."""
    offered = {key: [value_name(figures, dimension, key) for figures in studies] for key in keys}
    named = {key: next((name for name in found if name != key), key) for key, found in offered.items()}
    return named if len(set(named.values())) == len(named) else {key: key for key in keys}
