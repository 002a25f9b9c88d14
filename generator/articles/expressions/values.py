"""The values of expressions. Strings, lists, mappings and `Selection` are values too."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import field
from fractions import Fraction
from typing import Literal

from markupsafe import Markup

from generator.articles.expressions.origin import STATED, TYPED, Origin
from generator.data_classes import immutable
from generator.figures.model import Better, Figures
from generator.figures.selection import Selection
from generator.french.numbers import shown

LARGEST = 10**18
MOST_ITEMS = 5_000
BROKEN = object()  # the value of an alias whose expression has an error


class ExpressionError(Exception):
    """A wrong expression. The message says what to do; the interpreter adds the line."""

    line: int | None = None


class AlreadyReportedError(Exception):
    """The expression needs an alias or a study that has an error of its own."""


class Written(str):
    """A string as the author wrote it, which remembers its line."""

    line = 1


@immutable(eq=False)
class Quantity:
    """A number on the stored scale.

    Its unit is a measure's, or "times", "rank", "share" (a rate from 0 to 1), or "plain" for a bare number.
    """

    value: Fraction
    unit: str
    decimals: int
    origin: Origin = TYPED
    better: Better = "none"
    cell: Selection | None = None  # set when this is a cell, untouched
    wording: str | None = None  # how it prints, where a function chose
    remark: str = ""  # printed after it
    # The last step that made it, for its panel: "gap" and two numbers, "count" and some names.
    operation: str = ""
    operands: "tuple[Quantity | str, ...]" = ()
    bounds: "tuple[Quantity, Quantity] | None" = None  # of an interval

    def __post_init__(self) -> None:
        if self.unit == "date" and not self.cell:
            raise ExpressionError(
                "a date can be printed or compared, or passed to date(), dates() or days()."
            )
        if abs(self.value.numerator) > LARGEST * self.value.denominator:
            raise ExpressionError("this number is too large to be a figure.")
        if self.value.denominator.bit_length() > 20_000:
            raise ExpressionError("this calculation is too long. Compute it as a measure of the study.")

    @property
    def displayed(self) -> Fraction:
        """The number that a reader sees. What the author typed is never rounded."""
        if not self.origin.computed:
            return self.value * (100 if self.unit in ("percent", "points") else 1)
        return shown(self.value, self.unit, self.decimals)


@immutable(eq=False)
class Condition:
    holds: bool
    origin: Origin


Key = tuple[str, ...]


@immutable(eq=False)
class Series:
    """A value for each model, or each language, or each pair of those. A list has no dimensions."""

    figures: Figures | None
    dimensions: Key
    items: "Mapping[Key, Selection | Quantity | Condition | Word]"
    pair: tuple[str, str] | None = None  # two dimensions whose values can be swapped, as in an agreement
    attribute: str = ""  # set when the items are this attribute of each model

    def __post_init__(self) -> None:
        if len(self.items) > MOST_ITEMS:
            raise ExpressionError(f"this reads more than {MOST_ITEMS} cells. Name one more dimension.")


@immutable(eq=False)
class Names:
    """Values of one dimension, most often models."""

    figures: Figures
    dimension: str
    values: tuple[str, ...]
    known: tuple[str, ...]  # those that it could have held, to catch a misspelt one
    origin: Origin = STATED
    ranks: tuple[int, ...] | None = None  # set when their order is part of the value
    single: bool = False  # always one name, whatever the figures
    pairs: Mapping[str, Key] = field(default_factory=dict)  # the two names behind each value, if any


@immutable(eq=False)
class Word:
    """Text that a function made. The lint does not read it."""

    text: str
    origin: Origin = STATED
    style: Literal["prose", "verbatim", "given"] = "prose"
    lang: str | None = None
    reason: str = ""
    day: datetime.date | None = None


@immutable(eq=False)
class Checked:
    """What `check()` gives. It prints nothing."""

    holds: bool
    condition: str
    readings: tuple[str, ...]
    origin: Origin


@immutable(eq=False)
class Waiver:
    """What `not_a_result()` gives. It prints nothing."""

    reason: str


Piece = str | Quantity | Word | Checked | Waiver


@immutable(eq=False)
class Phrase:
    pieces: tuple[Piece, ...]
    origin: Origin = TYPED  # besides those of its pieces

    def __post_init__(self) -> None:
        if len(self.pieces) > MOST_ITEMS:
            raise ExpressionError("this text is too long to be part of a sentence.")


@immutable(eq=False)
class StudyValue:
    name: str


@immutable(eq=False)
class Settings:
    """A mapping of study.yaml."""

    path: str
    entries: Mapping[str, object]
    defaults: Callable[[], object] = dict  # the same mapping with what was left out, which is slow to load


@immutable(eq=False)
class Block:
    html: Markup


@immutable(eq=False)
class Part:
    """What a component's helper, such as `row()`, made for another component."""

    name: str
    content: object


def kind_of(value: object) -> str:
    """For messages."""
    if isinstance(value, Selection):
        return "a cell" if value.cell else f"the measure {value.measure.id}"
    if isinstance(value, Part):
        return f"a {value.name}()"
    return next((name for kind, name in _KINDS if isinstance(value, kind)), "nothing")


def weight(value: object) -> int:
    """Aliases can double a list or a text at each line, so size counts as work."""
    match value:
        case list() | dict():
            total = 1 + sum(map(weight, value.values() if isinstance(value, dict) else value))
            if total > 4 * MOST_ITEMS:
                raise ExpressionError("this list is too large. Compute it as a measure of the study.")
            return total
        case Phrase():
            return 1 + sum(map(weight, value.pieces))
        case str() | Word():
            return 1 + len(value if isinstance(value, str) else value.text) // 10
        case Selection() if not value.cell:
            return 1 + min(len(value.measure.cells), MOST_ITEMS) // 10
        case Series():
            return len(value.items)
    return len(value.values) if isinstance(value, Names) else 1


_KINDS: tuple[tuple[type, str], ...] = (
    (Quantity, "a number"),
    (Condition, "a condition"),
    (bool, "a typed true or false"),
    (Series, "a series"),
    (Names, "a list of names"),
    (str, "text"),
    (Word, "text"),
    (Phrase, "text"),
    (Checked, "a check"),
    (Waiver, "a not_a_result()"),
    (StudyValue, "a study"),
    (Settings, "a group of settings"),
    (Block, "a block"),
    (list, "a list"),
    (dict, "a mapping"),
)
