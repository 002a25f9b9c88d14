"""Typed access to what the parser found, and the amounts and places that it describes."""

from collections.abc import Hashable
from fractions import Fraction
from typing import TypeVar, cast

from generator.claims.french.notation import Features
from generator.claims.french.parser import Part
from generator.claims.model import Amount, NotUnderstoodError, Number, Quantifier, Sense, Value, Where

T = TypeVar("T")

_QUANTIFIERS: dict[str, Quantifier] = {"none": "none", "only": "only", "count": "count"}


class Found:
    __slots__ = ("_values", "features")

    def __init__(self, features: Features) -> None:
        self.features = features
        self._values: dict[str, list[Hashable]] = {}
        for name, value in features:
            self._values.setdefault(name, []).append(value)

    def values(self, key: str) -> list[Hashable]:
        return self._values.get(key, [])

    def has(self, key: str) -> bool:
        return key in self._values

    def only(self, *keys: str) -> Features:
        return tuple([entry for entry in self.features if entry[0] in keys])

    def _of_type(self, key: str, kind: type[T]) -> list[T]:
        return (
            [value for value in self._values[key] if isinstance(value, kind)] if key in self._values else []
        )

    def texts(self, key: str) -> list[str]:
        return self._of_type(key, str)

    def text(self, key: str) -> str:
        return next(reversed(self.texts(key)), "") if key in self._values else ""

    def flags(self) -> frozenset[str]:
        return frozenset([name for name, value in self.features if value == "yes"])

    def parts(self, key: str) -> list[Part]:
        return self._of_type(key, Part)

    def part(self, key: str) -> "Found":
        if key not in self._values:
            return _NOTHING
        return Found(tuple([entry for part in self.parts(key) for entry in part.features]))

    def numbers(self, kind: str = "number") -> list[Number]:
        return self._of_type(kind, Number)

    def models(self) -> tuple[str, ...]:
        """A name that several models answer to is not understood."""
        named = cast("list[tuple[str, ...]]", self.values("model"))
        if any(len(names) > 1 for names in named):
            raise NotUnderstoodError
        return tuple(names[0] for names in named)

    def senses(self, kind: str) -> list[tuple[Sense, ...]]:
        return cast("list[tuple[Sense, ...]]", self.values(kind))

    def breakdown_values(self) -> tuple[Value, ...]:
        return tuple(cast("list[Value]", self.values("value")))

    def traits(self) -> tuple[tuple[str, str], ...]:
        return tuple(found[0] for found in cast("list[Value]", self.values("trait")))

    def printed(self) -> tuple[Amount, ...]:
        """The computed ranks, p-values and intervals, which must be those of the claim's own cells."""
        numbers = (n for kind in ("ordinal", "p", "interval") for n in self.numbers(kind) if n.printed)
        return tuple(Amount(n.value, "", n.decimals, printed=n.printed, spans=(n.span,)) for n in numbers)


_NOTHING = Found(())


def amount_of(part: Part, outer_bound: str = "") -> Amount:
    """`outer_bound` is that of the verb, as in « dépasse »."""
    found = Found(part.features)
    numbers, wholes, bounds = found.numbers(), found.part("whole").numbers(), found.texts("bound")
    if len(bounds) + bool(outer_bound) > 1:
        raise NotUnderstoodError
    bound, spans = outer_bound or found.text("bound") or "exact", tuple(n.span for n in (*numbers, *wholes))
    if found.has("half_second"):
        return Amount(Fraction(1, 2), "seconds", 1, bound, spelt=True)
    if found.has("some"):
        return Amount(Fraction(1), bound="at_least", spelt=True)
    if ratio := found.text("ratio"):
        value = Fraction(ratio)
        if bound == "between":
            raise NotUnderstoodError
        return Amount(
            value * 100 if value <= 1 else value, "percent" if value <= 1 else "times", 0, bound, spelt=True
        )
    # Alone, « un » is an article.
    is_bare = bound == "exact" and not (wholes or found.has("unit") or found.has("single"))
    if numbers[0].spelt and numbers[0].value == 1 and is_bare:
        raise NotUnderstoodError
    units = [n.printed.unit for n in numbers if n.printed] or found.texts("unit")
    scale, unit = (1000, "seconds") if units[-1:] == ["milliseconds"] else (1, units[-1] if units else "")
    first, last = (
        n.printed.value * (100 if unit in ("percent", "points") else 1) if n.printed else n.value / scale
        for n in (numbers[0], numbers[-1])
    )
    if (found.has("computed") and unit != "times") or len(set(found.texts("unit"))) > 1:
        raise NotUnderstoodError
    return Amount(
        value=first,
        unit=unit,
        decimals=numbers[0].decimals + 3 * (scale > 1),
        bound=bound,
        upper=last if bound == "between" else None,
        whole=wholes[0].value if wholes and wholes[0].value else None,
        spelt=numbers[0].spelt,
        printed=numbers[0].printed,
        spans=spans,
    )


def where_of(part: Part) -> Where:
    found = Found(part.features)
    if inner := found.parts("place"):
        return where_of(inner[0])
    values, excepted = found.breakdown_values(), found.part("except").breakdown_values()
    every: tuple[str, ...] = ()
    if found.has("every"):
        named = cast(list[tuple[str, ...]], found.values("dimension"))
        every = (
            named[0] if named else tuple(d for d, _ in excepted[0]) if excepted else (found.text("every"),)
        )
    count, size = found.parts("count"), found.part("size").numbers()
    return Where(
        values=values,
        every=every,
        quantifier="only" if found.has("restrict") else quantifier_of(found),
        count=amount_of(count[0]) if count else None,
        size=size[0].value if size else None,
        excepted=excepted,
    )


def quantifier_of(found: Found) -> Quantifier:
    return _QUANTIFIERS.get(found.text("quantifier"), "each")
