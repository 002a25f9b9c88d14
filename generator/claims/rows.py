"""The cells that a claim compares: one measure, under one breakdown, for each model."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from fractions import Fraction
from functools import cached_property

from generator.claims.model import Claim, NotUnderstoodError, Sense, Value, Where
from generator.data_classes import immutable
from generator.figures.model import At, Cell, Measure
from generator.figures.ranks import displayed
from generator.figures.selection import Selection
from generator.french.numbers import format_cell

# « partout » does not reach to other runs or other labellings.
_NOT_PLACES = frozenset({"prompt", "repeat", "annotator", "other"})


@immutable(eq=False)
class Row:
    selection: Selection  # without `dimension`
    dimension: str
    sense: Sense
    _displayed: dict[str, Fraction] = field(default_factory=dict, init=False)
    _exact: dict[str, Fraction] = field(default_factory=dict, init=False)
    _shown: dict[str, str] = field(default_factory=dict, init=False)

    @property
    def measure(self) -> Measure:
        return self.selection.measure

    @cached_property
    def selections(self) -> dict[str, Selection]:
        return self.selection.along(self.dimension)

    @cached_property
    def ranked(self) -> dict[str, Fraction]:
        """The displayed value of each cell that has a rank."""
        cells = {name: found.cell for name, found in self.selections.items() if found.cell}
        if any(cell.infinite for cell in cells.values()):
            return {}
        shown = {n: displayed(self.measure, c) for n, c in cells.items() if c.ranked and c.comparable}
        return {name: value for name, value in shown.items() if value is not None}

    def cell(self, name: str) -> Cell:
        cell = self.selections[name].cell if name in self.selections else None
        if cell is None or cell.value is None:
            raise NotUnderstoodError(f"{name} has no {self.measure.id} there")
        return cell

    def displayed(self, name: str) -> Fraction:
        if name not in self._displayed:
            self._displayed[name] = displayed(self.measure, self.cell(name)) or Fraction()
        return self._displayed[name]

    def exact(self, name: str) -> Fraction:
        """Unrounded, on the scale that readers see."""
        if name not in self._exact:
            value = self.measure.exact(self.cell(name)) or Fraction()
            self._exact[name] = value * 100 if self.measure.unit in ("percent", "points") else value
        return self._exact[name]

    def shown(self, name: str) -> str:
        """As readers see it, with its unit. The name has a cell, which may be empty."""
        if name not in self._shown:
            cell = self.selections[name].cell
            self._shown[name] = format_cell(self.measure, cell) if cell else ""
        return self._shown[name]

    def size(self, name: str) -> Fraction:
        """What the claim's word counts: for « erreurs », what an accuracy leaves out."""
        return 100 - self.exact(name) if self.sense.opposite else self.exact(name)

    def within(self, at: At) -> "Row":
        selection = Selection(self.selection.figures, self.measure, {**self.selection.at, **at})
        return Row(selection, self.dimension, self.sense)

    def sign(self, claim: Claim) -> int:
        """1 where the claim puts a higher value of the measure ahead, and -1 a lower one."""
        kind, sign = claim.direction
        if kind == "high":
            return sign * self.sense.sign
        better = {"higher": 1, "lower": -1}.get(self.measure.better)
        # « Dépasse beta en latence » and « premier en nombre d'erreurs » can each be read both ways.
        counts_faults = self.sense.opposite or (self.measure.unit == "count" and better == -1)
        unclear = (
            better == -1 or self.sense.opposite
            if kind == "either"
            else counts_faults and "aspect" in claim.flags
        )
        if better is None or (unclear and "overall" not in claim.flags):
            raise NotUnderstoodError(f"its words do not say whether more {self.measure.id} is ahead, or less")
        return sign * better


def place_of(value: Value, measure: Measure) -> At:
    found = [(dimension, name) for dimension, name in value if name in measure.dimensions.get(dimension, ())]
    if len(found) != 1:
        raise NotUnderstoodError(f"{measure.id} is not broken down by {value[0][0]}")
    return dict(found)


def rows_of(base: Row, claim: Claim) -> tuple[Where | None, Mapping[Row, bool]]:
    """The rows that a claim ranges over, each with whether its words name it, and the place that ranges."""
    ranging = [w for w in claim.where if w.every or len(w.values) > 1 or w.quantifier != "each"]
    for where in claim.where:
        if where not in ranging and where.values:
            base = base.within(place_of(where.values[0], base.measure))
    if len(ranging) > 1:
        raise NotUnderstoodError
    if not ranging:
        return None, {_filled(base): True}
    where = ranging[0]
    named = [place_of(value, base.measure) for value in where.values]
    if named and where.quantifier != "only":
        return where, {_filled(base.within(at)): True for at in named}
    if where.every == ("measure",):
        return where, dict.fromkeys(_each_measure(base), True)
    excepted = [place_of(value, base.measure) for value in where.excepted]
    places = list(_places(base, where.every or tuple(named[0])))
    if not places or where.size not in (None, len(places)):
        raise NotUnderstoodError(f"{base.measure.id} has {len(places) or 'no'} such breakdown values")
    return where, {base.within(at): at in named if named else at not in excepted for at in places}


def _filled(row: Row) -> Row:
    if not row.selections:
        missing = [name for name in row.selection.missing() if name != row.dimension]
        needs = f"it does not say for which {missing[0]}" if missing else ""
        raise NotUnderstoodError(needs or f"{row.measure.id} has no such figure")
    return row


def _places(base: Row, dimensions: tuple[str, ...]) -> Iterator[At]:
    anywhere = dimensions[0] in ("anything", "breakdown")
    known = base.measure.dimensions
    if anywhere and base.selections:
        yield {}
    wanted = [
        d for d in known if (d not in (*_NOT_PLACES, *base.selection.at) if anywhere else d in dimensions)
    ]
    if not anywhere and len(wanted) > 1:
        raise NotUnderstoodError(f"it may be about {' or '.join(wanted)}")
    for dimension in (d for d in wanted if d != base.dimension):
        places = ({dimension: value} for value in known[dimension])
        yield from (at for at in places if base.within(at).ranked)


def _each_measure(base: Row) -> Iterator[Row]:
    """Those that tell the models apart."""
    figures = base.selection.figures
    for measure in figures.measures.values():
        row = Row(Selection(figures, measure, base.selection.at), base.dimension, Sense(measure.id))
        if measure.better != "none" and len(set(row.ranked.values())) > 1:
            yield row
