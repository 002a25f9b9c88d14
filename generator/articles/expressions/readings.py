"""What a failed check read, for its message."""

from collections.abc import Iterable, Iterator

from generator.articles.expressions.origin import Origin
from generator.articles.expressions.printing import text_of
from generator.articles.expressions.values import Condition, Names, Quantity, Series
from generator.figures.selection import Selection, written_as
from generator.french.numbers import format_cell

_MOST = 12


def readings(steps: Iterable[tuple[str, object]], origin: Origin) -> tuple[str, ...]:
    """Each computed step, then what the functions have to add, then the cells."""
    described = ((source, _describe(value)) for source, value in steps)
    lines = [f"{source} is {text}" for source, text in described if text]
    remarks = [fact for fact in origin.all_facts if isinstance(fact, str)]
    groups = (list(dict.fromkeys(group))[:_MOST] for group in (lines, remarks, _cells(origin.cells())))
    return tuple(line for group in groups for line in group)


def _describe(value: object) -> str:
    """Empty for what says nothing new: a typed number, or a cell, which is listed with its rivals."""
    if isinstance(value, Quantity) and value.origin.computed and not value.cell:
        return str(value.value) if value.unit == "rank" else text_of(value)
    if isinstance(value, Names) and not value.single:
        places = (f"{rank}. " for rank in value.ranks) if value.ranks else ("" for _ in value.values)
        return _some(place + name for place, name in zip(places, value.values, strict=True)) or "empty"
    if not isinstance(value, Series):
        return ""
    items = {" / ".join(key): item for key, item in value.items.items()}
    truths = {name: item.holds for name, item in items.items() if isinstance(item, Condition)}
    if truths:
        sides = (("true", True), ("false", False))
        parts = ((word, _some(name for name in truths if truths[name] == holds)) for word, holds in sides)
        return "; ".join(f"{word} for {names}" for word, names in parts if names)
    return _some(f"{text} for {name}" for name, item in items.items() if (text := _describe(item)))


def _cells(selections: Iterable[Selection]) -> Iterator[str]:
    rows: dict[str, list[tuple[float, str]]] = {}
    for selection in selections:
        if cell := selection.cell:
            measure, at = selection.measure, dict(selection.at)
            name = at.pop(measure.compared or "", "")
            order = (cell.value or 0) * (1 if measure.better == "lower" else -1)
            entry = f"{name} {format_cell(measure, cell)}".lstrip()
            rows.setdefault(written_as(measure.id, at), []).append((order, entry))
    for title, entries in rows.items():
        yield f"{title}: {_some(entry for _, entry in sorted(entries))}"


def _some(texts: Iterable[str]) -> str:
    found = list(texts)
    return ", ".join(found[:_MOST]) + (f" and {len(found) - _MOST} more" if len(found) > _MOST else "")
