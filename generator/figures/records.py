"""The parts of a measure: its cells and tests, its trace, and what stands for those that it does not list."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from generator.data_classes import immutable
from generator.stats.recipe import Breakdown, Term

if TYPE_CHECKING:
    from generator.figures.model import Measure
    from generator.stats.table import ArrayTable

At = Mapping[str, str]
AtKey = tuple[tuple[str, str], ...]


def key_of(at: At) -> AtKey:
    return tuple(sorted(at.items()))


@immutable
class Cell:
    """One figure. Percentages and points are stored as shares: 0.75 shows as 75,0 %.

    A count has its value as numerator and its population as denominator. A median or a kappa has a
    denominator alone, the number of units behind it. A date is stored as the number 20261201.
    """

    at: At
    value: float | None
    numerator: float | None = None
    denominator: int | None = None
    interval: tuple[float, float] | None = None
    stderr: float | None = None
    set_aside: int = 0  # units of this cell that left its denominator
    ranked: bool = True  # false for an extra column, such as the majority vote
    comparable: bool = True  # false when made with another prompt than its rivals
    by_construction: bool = False
    infinite: bool = False  # it sums an infinite number, so it has no value
    interval_method: str | None = None  # where it is not the measure's


class Comparison(NamedTuple):
    """A paired test between the cell `at` and the one that has `versus` along the compared dimension.

    A study has thousands, and a tuple is made several times faster than a frozen dataclass.
    """

    at: At
    versus: str
    difference: float
    units: int
    p: float
    p_holm: float
    detectable: float | None = None  # the difference that this test finds four times in five, uncorrected
    interval: tuple[float, float] | None = None  # of the difference, uncorrected
    p_planned: float | None = None  # Holm's correction over the planned pairs alone, if this is one

    @property
    def p_used(self) -> float:
        return self.p_holm if self.p_planned is None else self.p_planned

    @property
    def correction(self) -> Literal["holm", "planned"]:
        return "holm" if self.p_planned is None else "planned"

    @property
    def significant(self) -> bool:
        return self.p_used < 0.05

    def winner(self, measure: "Measure") -> str | None:
        """The value of the compared dimension that is ahead on the shared units."""
        if not self.difference or measure.better == "none":
            return None
        is_first = (self.difference > 0) == (measure.better == "higher")
        return self.at[str(measure.compared)] if is_first else self.versus

    def reversed(self, dimension: str) -> "Comparison":
        """The same test, of the second cell less the first."""
        return self._replace(
            at={**self.at, dimension: self.versus},
            versus=self.at[dimension],
            difference=0.0 - self.difference,
            interval=self.interval and (0.0 - self.interval[1], 0.0 - self.interval[0]),
        )


KnownTests = dict[tuple[str, AtKey, str], Comparison | None]  # by measure, cell and rival


@immutable
class Trace:
    """The way from a measure's cells to their verdicts.

    A cell selects the rows of `table` that match each of its dimensions. Rows flagged `extra` count only
    when the cell names their model. Rows where a column of `main` is false (if the table has it) count only
    when the cell names one of that column's dimensions: by default, other runs need a prompt or a repeat.
    With `pair`, its two dimensions both select on the first one's column; the two sets of rows are joined on
    the unit, and a pair counts when both have the same value in the term's numerator column.
    """

    table: str
    terms: tuple[Term, ...]
    pair: tuple[str, str] | None = None
    main: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: {"main_run": ("prompt", "repeat")})


@immutable
class Unlisted:
    """Cells that have no line each: each of `cells`, with each combination of `levels` added to its `at`.

    In a measure of pairs, these are only places, whose cells are derived. Elsewhere, a listed cell wins.
    """

    cells: tuple[Cell, ...]
    levels: Mapping[str, Sequence[str]]

    def within(self, at: At) -> Iterator[Cell]:
        """Those that have these values."""
        levels = [
            ([at[name]] if at[name] in self._values[name] else []) if name in at else values
            for name, values in self.levels.items()
        ]
        own = {name: value for name, value in at.items() if name not in self.levels}
        exact = self._by_key.get(key_of(own))
        for cell in [exact] if exact else (cell for cell in self.cells if own.items() <= cell.at.items()):
            for values in product(*levels):
                yield replace(cell, at={**cell.at, **dict(zip(self.levels, values, strict=True))})

    @cached_property
    def breakdown(self) -> Breakdown:
        return (*self.cells[0].at, *self.levels) if self.cells else ()

    @cached_property
    def _by_key(self) -> dict[AtKey, Cell]:
        return {key_of(cell.at): cell for cell in self.cells}

    @cached_property
    def _values(self) -> dict[str, set[str]]:
        return {name: set(values) for name, values in self.levels.items()}


@immutable
class Sample:
    """The packed columns of a verdict table, which its measures share."""

    packed: Mapping[str, Any] = field(repr=False)
    known: KnownTests = field(default_factory=dict, repr=False, compare=False)  # some tests derived from it

    @cached_property
    def table(self) -> "ArrayTable":
        # Only a large study needs numpy to be read.
        from generator.stats.sample import SampleTable

        return SampleTable(self.packed)
