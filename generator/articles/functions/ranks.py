"""Who comes where. Ranks use the displayed precision, as a table's colours do."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from generator.articles.expressions.arithmetic import alike
from generator.articles.expressions.logic import listed_names
from generator.articles.expressions.origin import Fact, Lead, Origin, Tie, cell_key, joined
from generator.articles.expressions.series import (
    Item,
    along,
    cell_of,
    each,
    names_from,
    quantity_of,
    series_of,
    whole_of,
)
from generator.articles.expressions.values import Condition, ExpressionError, Key, Names, Quantity, Series
from generator.articles.functions.wording import ordinal
from generator.data_classes import immutable
from generator.figures.model import Better, key_of
from generator.figures.ranks import rank_values
from generator.figures.selection import Selection, written_as
from generator.problems import suggest


@immutable(eq=False)
class Standings:
    series: Series
    numbers: Mapping[Key, Quantity]
    ranks: Mapping[Key, int]
    groups: Mapping[int, list[Key]]  # by rank, best first
    origin: Origin

    @cached_property
    def keys_by_cell(self) -> dict[tuple[int, int], Key]:
        return {cell_key(number.cell): key for key, number in self.numbers.items() if number.cell}

    def lead(self, rank: int) -> tuple[Fact, ...]:
        """The lead that this rank rests on: over the next one, or for the last, of the one before."""
        behind = rank + len(self.groups[rank])
        other = behind if behind in self.groups else max((r for r in self.groups if r < rank), default=None)
        if other is None:
            return ()
        first, second = (self.numbers[self.groups[r][0]].cell for r in sorted((rank, other)))
        return (Lead(first, second),) if first and second else ()

    def sharing(self, key: Key) -> tuple[str, ...]:
        return tuple(" / ".join(other) for other in self.groups[self.ranks[key]][:13] if other != key)

    def names(self, rank: int) -> Names:
        origin = self.origin.noting(*self.lead(rank), states=["superlative"])
        return names_from(self.series, self.groups[rank], origin)


def standings(values: object, direction: Better | None = None, *, directed: bool = False) -> Standings:
    """Empty cells, and those made with another prompt, have no rank."""
    series = series_of(values)
    numbers = {key: quantity_of(item) for key, item in series.items.items() if _has_rank(item)}
    if not numbers:
        raise ExpressionError("none of these cells has a rank: they are empty, extra or not comparable.")
    first = next(iter(numbers.values()))
    for number in numbers.values():
        alike(first, number, "rank")
    better = direction or first.better
    if directed and better == "none":
        raise ExpressionError("these figures have no better direction. Use highest() or lowest().")
    ranks = rank_values({key: number.displayed for key, number in numbers.items()}, better)
    groups: dict[int, list[Key]] = {}
    for key, place in ranks.items():
        groups.setdefault(place, []).append(key)
    return Standings(series, numbers, ranks, groups, joined(number.origin for number in numbers.values()))


def _has_rank(item: Item) -> bool:
    cell = item.cell if isinstance(item, Selection) else None
    return cell is None or (cell.ranked and cell.comparable and (cell.value is not None or cell.infinite))


def _placed(function: Callable[[Standings, Key], Item], value: object, among: object) -> Item | Series:
    """Apply a function to a cell's place among its rivals, or to a name's place in a series."""
    if among is not None and not isinstance(among, str):
        table = standings(among)
        if isinstance(value, str | Names):
            return function(table, _named(table, listed_names(value)[0]))
        return each(lambda item: function(table, _found(table, item)), value)
    tables: dict[object, Standings] = {}

    def place(item: object) -> Item:
        if isinstance(item, str | Names) or (isinstance(item, Quantity) and not item.cell):
            raise ExpressionError(
                'this needs a cell, or a name and a series: rank("a", among=after - before).'
            )
        selection = cell_of(item)
        measure, dimension = selection.measure, among or selection.measure.compared or "model"
        if dimension not in selection.at:
            hint = f"Pass among= a dimension that it names. {suggest(dimension, selection.at)}"
            raise ExpressionError(f"{written_as(measure.id, selection.at)} names no {dimension}. {hint}")
        rest = {name: held for name, held in selection.at.items() if name != dimension}
        if (group := (id(measure), key_of(rest))) not in tables:
            tables[group] = standings(along(replace(selection, at=rest), [dimension]))
        if (key := (selection.at[dimension],)) not in tables[group].ranks:
            name = written_as(measure.id, selection.at)
            raise ExpressionError(f"{name} has no rank: it is empty, extra or made with another prompt.")
        return function(tables[group], key)

    return each(place, value)


def _named(table: Standings, key: Key) -> Key:
    if key not in table.ranks:
        name = " / ".join(key)
        raise ExpressionError(f"{name!r} has no rank here. {suggest(name, map(' / '.join, table.ranks))}")
    return key


def _found(table: Standings, item: object) -> Key:
    selection = cell_of(item)
    for at in (selection.at, selection.measure.mirrored(selection.at) or selection.at):
        if key := table.keys_by_cell.get(cell_key(replace(selection, at=at))):
            return key
    raise ExpressionError(
        'this cell is not ranked in that series. Give its name instead: rank("a", among=…).'
    )


def rank(
    cell: object,
    among: object = None,
    *,
    feminine: object = False,
    capital: object = False,
    short: object = False,
) -> object:
    def place(table: Standings, key: Key) -> Quantity:
        number, others = table.ranks[key], table.sharing(key)
        ties = (Tie(" / ".join(key), others, number),) if others else ()
        leads = table.lead(number) if number == 1 else ()
        origin = joined((table.numbers[key].origin, table.origin)).noting(*ties, *leads)
        operands = (table.numbers[key], *(table.numbers[other] for other in table.ranks if other != key))
        return Quantity(Fraction(number), "rank", 0, origin, "lower", operation="rank", operands=operands)

    found = _placed(place, cell, among)
    return (
        ordinal(found, feminine=feminine, capital=capital, short=short)
        if feminine or capital or short
        else found
    )


def leads(cell: object, among: object = None) -> object:
    return _placed(lambda table, key: _alone(table, key, 1, "first"), cell, among)


def trails(cell: object, among: object = None) -> object:
    return _placed(lambda table, key: _alone(table, key, max(table.groups), "last"), cell, among)


def _alone(table: Standings, key: Key, place: int, word: str) -> Condition:
    if len(table.ranks) < 2:
        raise ExpressionError("only one cell is ranked here, so it is neither ahead nor behind.")
    if table.groups[place] == [key]:
        return Condition(True, table.origin.noting(*table.lead(place)))
    name, others = " / ".join(key), [" / ".join(k) for k in table.groups[place][:13] if k != key]
    cell = table.numbers[key].cell
    where = (
        f" on {written_as(cell.measure.id, {d: v for d, v in cell.at.items() if v not in key})}"
        if cell
        else ""
    )
    if table.ranks[key] == place:
        return Condition(False, table.origin.noting(f"{name} ties with {', '.join(others)}{where}"))
    return Condition(False, table.origin.noting(f"{word}{where} is {', '.join(others)}, not {name}"))


def best(measure: object) -> Names:
    return standings(measure, directed=True).names(1)


def worst(measure: object) -> Names:
    table = standings(measure, directed=True)
    return table.names(max(table.groups))


def highest(measure: object) -> Names:
    return standings(measure, "higher").names(1)


def lowest(measure: object) -> Names:
    return standings(measure, "lower").names(1)


def nth(measure: object, place: object) -> Names:
    table = standings(measure)
    number = whole_of(place, "the rank", 1, len(table.ranks))
    if number not in table.groups:
        above = max(r for r in table.groups if r < number)
        tied = ", ".join(map(" / ".join, table.groups[above]))
        raise ExpressionError(
            f"nothing has rank {number}, because {tied} share rank {above}. Reword the sentence."
        )
    names = table.names(number)
    return replace(names, origin=names.origin.noting(states=["rank"]))


def order(measure: object) -> Names:
    table = standings(measure)
    names = names_from(table.series, table.ranks, table.origin.noting(states=["superlative", "comparison"]))
    return replace(names, ranks=tuple(table.ranks.values()))


def top(measure: object, number: object) -> Names:
    """A tie at the edge brings in every name that shares the rank."""
    table = standings(measure)
    limit = whole_of(number, "the number of names", 1, len(table.ranks))
    keys = [key for key, place in table.ranks.items() if place <= limit]
    origin = table.origin.noting(*table.lead(table.ranks[keys[-1]]), states=["superlative"])
    return names_from(table.series, keys, origin)


def same_order(first: object, second: object) -> Condition:
    one, other = standings(first), standings(second)
    moves = [
        f"{' / '.join(key)} goes from rank {one.ranks.get(key, 'none')} to {other.ranks.get(key, 'none')}"
        for key in {**one.ranks, **other.ranks}
        if one.ranks.get(key) != other.ranks.get(key)
    ]
    if not one.series.dimensions or not other.series.dimensions:
        raise ExpressionError("same_order() compares two measures or series, not typed lists.")
    return Condition(not moves, joined((one.origin, other.origin)).noting(*moves))
