"""Measures, declared over verdict tables. Built-in kinds and `analysis.py` use the same functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NotRequired, TypedDict, Unpack

import pandas as pd

from generator.figures.model import At, Better, Disclosure, Term, Unit


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One row per judged unit and run.

    These columns have a fixed meaning where present: `model`, `prompt`, `prompt_hash`, `repeat`; `file` and
    `line` (the archived row); `raw` (the model's text); `answer` and `gold`; `main_run` (false for a model's
    other prompts and repeats) and `extra` (true for an unranked column, such as the majority vote).
    """

    name: str  # also names its CSV in the zip
    label: str  # what a row is, in French and in the plural: "réponses"
    frame: pd.DataFrame
    unit: str = "item"  # the column that pairs rows across models
    cluster: str | None = None
    headings: Mapping[str, str] = field(default_factory=dict)  # French headings of other columns to show
    errors: Mapping[str, str] = field(default_factory=dict)  # flag column to its kind of error, in French


class Options(TypedDict):
    label: str
    definition: str
    better: NotRequired[Better]
    unit: NotRequired[Unit]
    precision: NotRequired[int]
    scale: NotRequired[int]
    by: NotRequired[Sequence[str]]
    breakdowns: NotRequired[Sequence[str | Sequence[str]]]
    compared: NotRequired[str | None]
    depends_on_prompt: NotRequired[bool]


Statistic = Literal["ratio", "count", "mean", "median", "agreement", "kappa"]


@dataclass(frozen=True, eq=False)
class Aggregate:
    """A measure before it is computed.

    It has a cell for each combination of `by`, and of `by` with each breakdown (one dimension or several).
    """

    id: str
    verdicts: Verdicts
    statistic: Statistic
    terms: tuple[Term, ...]
    label: str
    definition: str
    better: Better = "none"
    unit: Unit | None = None  # by default, what suits the statistic
    precision: int | None = None  # by default, what suits the unit
    scale: int = 1
    by: Sequence[str] = ("model",)
    breakdowns: Sequence[str | Sequence[str]] = ()
    compared: str | None = "model"
    depends_on_prompt: bool = False


@dataclass(frozen=True, eq=False)
class Findings:
    """What a protocol returns."""

    aggregates: Sequence[Aggregate]
    disclosures: Sequence[Disclosure] = ()
    names: Mapping[str, At] = field(default_factory=dict)  # as in `Figures.names`


def rate(id: str, verdicts: Verdicts, of: str, among: str | None = None, **options: Unpack[Options]) -> Aggregate:
    """The sum of `of` over the sum of `among` (by default, the number of rows). Rows outside `among` never count."""
    return Aggregate(id, verdicts, "ratio", (Term(of, among),), **options)


def count(id: str, verdicts: Verdicts, of: str | None = None, among: str | None = None, **options: Unpack[Options]) -> Aggregate:
    """The sum of `of`, or the number of rows."""
    return Aggregate(id, verdicts, "count", (Term(of, among),), **options)


def mean(id: str, verdicts: Verdicts, of: str, among: str | None = None, **options: Unpack[Options]) -> Aggregate:
    return Aggregate(id, verdicts, "mean", (Term(of, among),), **options)


def median(id: str, verdicts: Verdicts, of: str, among: str | None = None, **options: Unpack[Options]) -> Aggregate:
    return Aggregate(id, verdicts, "median", (Term(of, among),), **options)


def agreement(id: str, verdicts: Verdicts, on: str, among: str | None = None, **options: Unpack[Options]) -> Aggregate:
    """For each pair along the first dimension of `by`, the share of units with the same `on`.

    The second of the pair is the dimension `other`.
    """
    return Aggregate(id, verdicts, "agreement", (Term(on, among),), **options)


def kappa(id: str, verdicts: Verdicts, on: str, among: str | None = None, **options: Unpack[Options]) -> Aggregate:
    """Cohen's kappa, for the same pairs as `agreement`."""
    return Aggregate(id, verdicts, "kappa", (Term(on, among),), **options)
