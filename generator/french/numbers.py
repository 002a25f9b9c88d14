"""Numbers as a French reader expects them, rounded once and from the exact fraction."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor

from generator.figures.model import Cell, Measure
from generator.figures.ranks import round_half_away
from generator.french.dates import format_date, stored_date

NBSP = "\u00a0"
NARROW_NBSP = "\u202f"
MINUS = "\u2212"
NO_VALUE = "—"

Number = Fraction | int | float

# Each unit's name in the singular and in the plural.
_UNITS = {
    "percent": ("%", "%"),
    "points": ("point", "points"),
    "words": ("mot", "mots"),
    "usd": ("USD", "USD"),
    "seconds": ("s", "s"),
    "times": ("fois", "fois"),
}
_FACTORS = {"percent": 100, "points": 100}
# `Measure.exact` is within 1e-9 of a cell's value. The rest covers the errors of floats.
_NEAR = 2e-9


def exact(value: Number) -> Fraction:
    """A float stands for the decimal that it prints as: 0.285 is 57/200."""
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


def shown(value: Number, unit: str, decimals: int) -> Fraction:
    """The number that a reader sees: 75 for a share of 0.75."""
    steps = _steps(value, _FACTORS.get(unit, 1), decimals)
    return Fraction(steps, 10**decimals) if decimals >= 0 else Fraction(steps * 10**-decimals)


def format_number(value: Number, decimals: int = 0, *, signed: bool = False) -> str:
    return _written(_steps(value, 1, decimals), "number", decimals, signed)


def format_value(value: Number, unit: str, decimals: int, *, signed: bool = False) -> str:
    """A stored value with its unit, which is a measure's or "times": « 75,0 % », « 1,5 point »."""
    if unit == "date":
        return format_date(stored_date(int(value)))
    return _written(_steps(value, _FACTORS.get(unit, 1), decimals), unit, decimals, signed)


@lru_cache(maxsize=8192)
def _written(steps: int, unit: str, decimals: int, signed: bool = False) -> str:
    """Cached, since rounding leaves few values: there are a thousand percentages."""
    whole, part = divmod(abs(steps), 10**decimals) if decimals > 0 else (abs(steps) * 10**-decimals, 0)
    sign = MINUS if steps < 0 else "+" if signed and steps else ""
    digits = whole if whole < 1000 else f"{whole:,}".replace(",", NARROW_NBSP)
    after = NBSP + _UNITS[unit][whole >= 2] if unit in _UNITS else ""
    if decimals > 0:
        return f"{sign}{digits},{str(part).zfill(decimals)}{after}"
    return f"{sign}{digits}{after}"


def _steps(value: Number, factor: int, decimals: int) -> int:
    """A value in units of its last decimal, rounded half away from zero."""
    if isinstance(value, float):
        if (steps := _sure_steps(value, factor, decimals)) is not None:
            return steps
        above, below = Decimal(str(value)).as_integer_ratio()
    else:
        above, below = value.as_integer_ratio()
    above, below = (above * 10**decimals, below) if decimals >= 0 else (above, below * 10**-decimals)
    steps = int((2 * abs(above) * factor + below) // (2 * below))
    return -steps if above < 0 else steps


def _sure_steps(value: float, factor: int, decimals: int) -> int | None:
    """None unless all the numbers near this float round alike, in which case no fraction is needed."""
    if not (-1e5 < value < 1e5 and 0 <= decimals <= 6):
        return None
    scale: int = factor * 10**decimals
    steps = floor(value * scale + 0.5)
    return steps if abs(value * scale - steps) < 0.5 - _NEAR * scale else None


def format_cell(measure: Measure, cell: Cell, precision: int | None = None) -> str:
    if cell.infinite:
        return "infini"
    unit, decimals = measure.unit, measure.precision if precision is None else precision
    steps = None if cell.value is None else _sure_steps(cell.value, _FACTORS.get(unit, 1), decimals)
    if steps is not None and unit != "date":
        return _written(steps, unit, decimals)
    value = measure.exact(cell)
    return NO_VALUE if value is None else format_value(value, unit, decimals)


def format_range(low: Number, high: Number, unit: str, decimals: int) -> str:
    """« 30,1 à 95,4 % »."""
    start = _written(_steps(low, _FACTORS.get(unit, 1), decimals), "number", decimals)
    return f"{start} à {format_value(high, unit, decimals)}"


def format_interval(measure: Measure, cell: Cell, precision: int | None = None) -> str:
    """Empty for a cell that has no interval."""
    decimals = measure.precision if precision is None else precision
    return format_range(*cell.interval, measure.unit, decimals) if cell.interval else ""


def format_difference(value: Number, unit: str, decimals: int) -> str:
    """The gap between two values of `unit`, with its sign: « +6,0 points »."""
    return format_value(value, "points" if unit == "percent" else unit, decimals, signed=True)


def format_exact(value: Number) -> str:
    """With the decimals that it needs, six at most: for numerators and settings."""
    if isinstance(value, int):
        return _written(value, "number", 0)
    return format_number(value, decimals_needed(value))


def decimals_needed(value: Number, most: int = 6) -> int:
    below = exact(value).denominator
    return next((places for places in range(most) if 10**places % below == 0), most)


def format_p(p: float) -> str:
    """« p = 0,032 », « p < 0,001 »."""
    return f"p{NBSP}<{NBSP}0,001" if p < 0.001 else f"p{NBSP}={NBSP}{format_number(p, 3)}"


def format_size(size: int) -> str:
    """In powers of 1,000: « 12,3 ko »."""
    if size < 1000:
        return f"{size}{NBSP}{'octets' if size >= 2 else 'octet'}"
    for power in (1, 2, 3, 4):
        if (tenths := (20 * size + 1000**power) // (2 * 1000**power)) < 10_000:
            break
    return f"{_written(tenths, 'number', 1)}{NBSP}{'kMGT'[power - 1]}o"


def format_duration(seconds: Number) -> str:
    """In its two largest units: « 250 ms », « 4,2 s », « 3 min 05 s », « 2 h 05 min »."""
    length = abs(exact(seconds))
    if round_half_away(length, 3) < 1:
        text = f"{format_number(length * 1000)} ms"
    elif round_half_away(length, 1) < 60:
        text = f"{format_number(length, 1).removesuffix(',0')} s"
    elif (whole := int(round_half_away(length, 0))) < 3600:
        text = f"{whole // 60} min {whole % 60:02} s".removesuffix(" 00 s")
    else:
        hours, minutes = divmod(int(round_half_away(length / 60, 0)), 60)
        text = f"{format_number(hours)} h {minutes:02} min".removesuffix(" 00 min")
    return (MINUS if seconds < 0 else "") + text.replace(" ", NBSP)
