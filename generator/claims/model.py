"""What a claim says, whatever its wording: the grammar makes these, and the evaluation judges them."""

from dataclasses import field
from fractions import Fraction
from typing import Literal, NamedTuple, NoReturn

from generator.articles.expressions.values import Quantity
from generator.data_classes import immutable

Span = tuple[int, int]  # offsets in a passage's typed text
Truth = bool | None  # None: the figures do not settle it
Quantifier = Literal["each", "none", "only", "count"]
# A breakdown value, as each dimension and value that its words may stand for.
Value = tuple[tuple[str, str], ...]


class NotUnderstoodError(Exception):
    """This reading of a clause means nothing for the study. The message, if any, says why."""


def refuse() -> NoReturn:
    raise NotUnderstoodError


class Sense(NamedTuple):
    """A word for a measure. `sign` is -1 where more of the word is less of the measure, as for « rapide »."""

    measure: str
    sign: int = 1
    opposite: bool = False  # what a rate leaves out, as errors for an accuracy


@immutable
class Number:
    value: Fraction
    decimals: int
    span: Span
    spelt: bool = False
    printed: Quantity | None = None


@immutable
class Amount:
    """A number in a claim, on the scale that readers see: 75 for 75 %."""

    value: Fraction
    unit: str = ""
    decimals: int = 0
    # "exact", "about", "almost", "over", "under", "just_over", "just_under", "at_least", "at_most", "between"
    bound: str = "exact"
    upper: Fraction | None = None  # of a range
    whole: Fraction | None = None  # the 50 of « 41 sur 50 »
    spelt: bool = False
    printed: Quantity | None = None
    spans: tuple[Span, ...] = ()


@immutable
class Group:
    """Models, or whatever else a study compares.

    `kind` says which: those in `names`, all, all but the claim's subject, those of which `described` holds,
    or the one that comes right behind the subject.
    """

    kind: Literal["names", "all", "others", "described", "next"] = "names"
    names: tuple[str, ...] = ()
    quantifier: Quantifier = "each"
    count: Amount | None = None  # how many of them the claim holds for
    size: Fraction | None = None  # how many the words say that there are
    traits: tuple[tuple[str, str], ...] = ()
    excepted: tuple[str, ...] = ()
    described: "Claim | None" = None


@immutable
class Where:
    """Some values of one breakdown, or `every` one. With neither, the study as a whole."""

    values: tuple[Value, ...] = ()
    every: tuple[str, ...] = ()  # the dimensions that the words may name; or "anything", or "measure"
    quantifier: Quantifier = "each"
    count: Amount | None = None
    size: Fraction | None = None
    excepted: tuple[Value, ...] = ()
    fronted: bool = False  # it opens its clause, and so covers the clauses that follow


@immutable
class Claim:
    # "rank", "ahead", "tie", "near", "apart", "precedes", "value", "significant", "p", "interval",
    # "range", "steady" or "order"
    relation: str
    subject: Group
    span: Span = field(compare=False)  # its own words, without its subject
    other: Group | None = None
    senses: tuple[Sense, ...] = ()  # none: its words name no measure
    where: tuple[Where, ...] = ()
    versus: Where | None = None  # « qu'en anglais » : the subject is compared with itself
    against: tuple[Sense, ...] = ()  # another measure, whose order is compared
    among: Group | None = None
    # Ahead means "good" (better), "high" (a higher value) or "either", times the sign.
    direction: tuple[str, int] = ("good", 1)
    place: int = 1
    degree: str = ""  # "wide", "narrow" or "next"
    extreme: str = ""  # "none", "all" or "best"
    amounts: tuple[Amount, ...] = ()
    times: Amount | None = None
    negated: bool = False
    flags: frozenset[str] = frozenset()  # the features of the grammar that have no value, such as "shared"
