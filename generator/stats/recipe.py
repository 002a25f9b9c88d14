"""How a measure is computed from the columns of its table. No numpy here: stored figures hold recipes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from generator.data_classes import immutable

Statistic = Literal["ratio", "count", "mean", "median", "distinct", "derived", "agreement", "kappa", "rating"]
Breakdown = tuple[str, ...]

OTHER = "other"  # the dimension of the second side of a pair


class DeclarationError(ValueError):
    """A measure that its verdict table cannot give."""


@dataclass(frozen=True)
class Term:
    """How verdicts add up to a cell: two columns to sum over the rows that its `at` selects.

    No denominator counts each row once. `columns` names the column of a dimension where the two differ.
    """

    numerator: str | None
    denominator: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


@immutable
class Methods:
    interval: str | None = None
    test: str | None = None
    proportion: bool = False  # one flag among another
    bounded: bool = False  # between 0 and 1
    positive: bool = False
    produced: bool = False  # a row that a rival lacks still counts in their test


@immutable
class Recipe:
    statistic: Statistic
    terms: Sequence[Term]  # their columns are already zero for the rows that do not count
    compared: str | None = None  # for an agreement or a kappa, the dimension whose values are paired
    methods: Methods = Methods()
    scale: int = 1
    judged: str | None = None  # flags the rows that count
    population: str | None = None  # flags the rows that would count, had they been judged
    infinite: str | None = None  # flags the rows that count and are infinite, which `terms` holds as zero
    against: str | None = None  # the opponent, for a rating
    main: Mapping[str, Sequence[str]] = field(default_factory=dict)  # as in a trace
    levels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    across: Sequence[str] | None = None  # a dimension, then "mean" or "spread"
    formula: Callable[..., Any] | Sequence[str | float] | None = None  # a function, or its steps
    planned: Sequence[Sequence[str]] = ()  # pairs of values of `compared`

    def main_flags(self, dimensions: Breakdown) -> tuple[str, ...]:
        """The flags that the rows of these cells must have."""
        return tuple(flag for flag, lifting in self.main.items() if set(lifting).isdisjoint(dimensions))

    def columns(self, dimensions: Breakdown) -> set[tuple[str, str]]:
        """The role and name of each column that the tests or pairs of these cells read, but for the unit."""
        is_of_pairs = self.statistic in ("agreement", "kappa")
        named = {*dimensions, *(self.across or ())[:1], self.against} - {OTHER if is_of_pairs else None}
        flags = (self.judged, self.population, self.infinite, "extra", *self.main_flags(dimensions))
        found: set[tuple[str, str | None]] = {("number", name) for name in flags}
        for term in self.terms:
            found |= {("dimension", name and term.columns.get(name, name)) for name in named}
            found |= {("identity" if is_of_pairs else "number", term.numerator), ("number", term.denominator)}
        return {(role, name) for role, name in found if name}
