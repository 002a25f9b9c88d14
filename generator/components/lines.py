"""`row`, `column` and `section`: what an author passes to a table or a chart, beside bare measures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import NamedTuple

from markupsafe import Markup

from generator.components import arguments
from generator.components.arguments import EMPTY
from generator.components.interface import ComponentContext, ComponentError
from generator.data_classes import immutable
from generator.figures.selection import Selection

SHOWS = ("value", "ratio", "both", "interval", "numerator", "denominator", "yes_no")


class Population(NamedTuple):
    """A sub-label that another measure gives, such as the documents behind a rate of entities."""

    selection: Selection
    noun: str | None = None


class Style(NamedTuple):
    """Options that a table gives to all its lines, and that a line may override. None is not set."""

    show: str | None = None
    precision: int | None = None
    down: tuple[str, ...] | None = None
    join: str | None = None
    counts: bool | str | Population | None = None
    rank: bool | None = None

    def over(self, other: "Style") -> "Style":
        return other._replace(**{name: value for name, value in self._asdict().items() if value is not None})


_UNSET = Style()


@immutable
class MeasureLine:
    """A measure, which gives one line for each value of the dimensions that it leaves open."""

    selection: Selection
    keep: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the only values wanted of a dimension
    label: Markup | None = None  # by default the measure's; an empty one leaves the values of `down` alone
    note: Markup = EMPTY
    style: Style = _UNSET
    upright: bool = False


@immutable
class ListedLine:
    """A line whose cells the author lists one by one."""

    label: Markup
    cells: tuple[MeasureLine | Markup, ...]
    note: Markup = EMPTY
    style: Style = _UNSET
    upright: bool = False


@immutable
class Section:
    label: Markup


Line = MeasureLine | ListedLine | Section


def read_style(
    show: object, precision: object, down: object, join: object, counts: object, rank: object
) -> Style:
    return Style(
        None if show is None else arguments.choice("show", show, SHOWS),
        None if precision is None else arguments.whole("precision", precision, 0, 6),
        None if down is None else tuple(arguments.names("down", down)),
        arguments.name("join", join),
        _read_counts(counts),
        None if rank is None else arguments.flag("rank", rank),
    )


def _read_counts(counts: object) -> bool | str | Population | None:
    match counts:
        case None | bool() | str():
            return counts
        case Selection():
            return Population(counts)
        case [Selection() as selection, str() as noun]:
            return Population(selection, noun)
    raise ComponentError(
        'counts takes true, false, a noun, or a measure and its noun: counts=(item_count, "ticket").'
    )


def line(
    upright: bool,
    context: ComponentContext,
    /,
    *values: object,
    label: object = None,
    note: object = None,
    show: object = None,
    precision: object = None,
    down: object = None,
    join: object = None,
    counts: object = None,
    rank: object = None,
) -> MeasureLine | ListedLine:
    name = "column" if upright else "row"
    style, remark = read_style(show, precision, down, join, counts, rank), arguments.prose(context, note)
    first, *rest = values or (None,)
    if isinstance(first, Selection | list | tuple) and len(rest) + (label is not None) <= 1:
        if not any(isinstance(value, Selection) for value in rest):
            written = rest[0] if rest else label
            heading = None if written is None else arguments.prose(context, written)
            return replace(series(name, first), label=heading, note=remark, style=style, upright=upright)
    elif isinstance(first, str) and rest and label is None:
        cells = tuple(_listed_cell(context, value) for value in rest)
        return ListedLine(arguments.prose(context, first), cells, remark, style, upright)
    forms = f'{name}(accuracy, "Label") for a measure, or {name}("Label", cell, cell) to list its cells'
    raise ComponentError(f"write {forms}.")


def section(context: ComponentContext, /, label: object) -> Section:
    return Section(arguments.prose(context, label))


def series(component: str, value: object) -> MeasureLine:
    """A measure, or a list of its cells such as `accuracy(model=["a", "b"])`."""
    if not isinstance(value, list | tuple) or not value:
        return MeasureLine(arguments.measure(component, value))
    first, *_ = parts = [arguments.measure(component, part) for part in value]
    if not _of_one_measure(parts):
        raise ComponentError(
            f"this list mixes measures. Pass them one by one, as in {component}(accuracy, f1)."
        )
    keep = {dimension: list(dict.fromkeys(part.at[dimension] for part in parts)) for dimension in first.at}
    at = {dimension: values[0] for dimension, values in keep.items() if len(values) == 1}
    return MeasureLine(replace(first, at=at), {d: values for d, values in keep.items() if d not in at})


def read_lines(component: str, values: Sequence[object]) -> list[Line]:
    lines = list(_lines(component, values))
    if all(isinstance(line, Section) for line in lines):
        raise ComponentError(f"{component} needs a measure, as in {component}(accuracy).")
    if isinstance(lines[-1], Section):
        raise ComponentError("the last section is empty. A section comes before its measures.")
    return lines


def _lines(component: str, values: Sequence[object]) -> Iterator[Line]:
    for value in values:
        if isinstance(value, Line):
            yield value
        elif isinstance(value, list | tuple) and value and not _of_one_measure(value):
            yield from _lines(component, value)
        else:
            yield series(component, value)


def _of_one_measure(values: Sequence[object]) -> bool:
    kinds = {(id(v.measure), frozenset(v.at)) if isinstance(v, Selection) else None for v in values}
    return len(kinds) == 1 and None not in kinds


def _listed_cell(context: ComponentContext, value: object) -> MeasureLine | Markup:
    if isinstance(value, MeasureLine):
        return value
    return MeasureLine(value) if isinstance(value, Selection) else arguments.prose(context, value)
