"""A column of numbers written as text, read by the convention that the whole column shows."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from generator.data_classes import immutable
from generator.folding import fold
from generator.readers.values import as_number

_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3} ?%?")
_DECIMAL = re.compile(r"[^.,]*([.,])\d+ ?%?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3}|[.,]\d).*")
_NAMES = {".": "point", ",": "comma"}


@immutable
class Doubt:
    """Stands for a value that its column does not settle."""

    message: str


def settled(values: Sequence[Any], files: Sequence[str]) -> Sequence[Any]:
    """The values, with `1.234` and `1,234` made plain, and a `Doubt` for each that cannot be."""
    texts = {value: fold(value) for value in {value for value in values if isinstance(value, str)}}
    values = _without_bare_percents(values, [text for text in texts.values() if text.endswith("%")])
    marks = {value: found[1] for value, text in texts.items() if (found := _AMBIGUOUS.fullmatch(text))}
    shown = {value: _evidence(text) for value, text in texts.items() if value not in marks} if marks else {}
    if not marks or (set(marks.values()) == {"."} and set().union(*shown.values()) <= {(".", "decimals")}):
        return values
    # Each file may have been saved by another program.
    by_file: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
    for value, file in zip(values, files, strict=True):
        for use in shown.get(value, ()) if isinstance(value, str) else ():
            by_file[file].setdefault(use, texts[value])
    commas = any((",", "decimals") in uses for uses in by_file.values())
    return [
        _plain(texts[value], marks[value], by_file[file], commas=commas)
        if isinstance(value, str) and value in marks
        else value
        for value, file in zip(values, files, strict=True)
    ]


def _evidence(text: str) -> set[tuple[str, str]]:
    """What a number proves of the point and the comma."""
    if grouped := _GROUPED.fullmatch(text):
        return {(grouped[1], "thousands"), (",.".replace(grouped[1], ""), "decimals")}
    return {(decimal[1], "decimals")} if (decimal := _DECIMAL.fullmatch(text)) else set()


def _plain(text: str, mark: str, uses: dict[tuple[str, str], str], *, commas: bool) -> str | Doubt:
    decimal, whole = text.replace(mark, "."), text.replace(mark, "")
    own = {role for used, role in uses if used == mark}
    if len(own) == 1:
        return whole if own == {"thousands"} else decimal
    if not uses and (mark == "." or commas):
        return decimal
    beside = f", beside {next(iter(uses.values()))!r}," if uses else ""
    return Doubt(
        f"{text!r}{beside} is ambiguous: its {_NAMES[mark]} may mark decimals or thousands. "
        f"Write {whole}, or give every number of the column the same decimal mark, as in {decimal}."
    )


def _without_bare_percents(values: Sequence[Any], percents: list[str]) -> Sequence[Any]:
    """Beside `75 %`, 0.8 is a share, but 80 has most likely lost its sign."""
    if not percents:
        return values
    most = max(1, *map(_size, percents))
    return [
        Doubt(f"{value!r} has no % sign, unlike {min(percents)!r} in the same column. Write them alike.")
        if most < _size(value) < math.inf
        else value
        for value in values
    ]


def _size(value: object) -> float:
    with suppress(ValueError):
        return abs(as_number(value, decimal_comma=True) or 0)
    return 0
