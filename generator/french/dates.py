"""Dates in French, whatever the machine's locale."""

from datetime import date

MONTHS = (
    *("janvier", "février", "mars", "avril", "mai", "juin"),
    *("juillet", "août", "septembre", "octobre", "novembre", "décembre"),
)


def format_date(day: date, *, year: bool = True) -> str:
    """« 1er décembre 2026 »."""
    text = f"{_day(day)}\u00a0{MONTHS[day.month - 1]}"
    return f"{text} {day.year}" if year else text


def format_date_range(start: date, end: date) -> str:
    """« du 21 août au 4 septembre 2026 », or « le 21 août 2026 » for one day."""
    if start == end:
        return f"le {format_date(end)}"
    same_month = (start.year, start.month) == (end.year, end.month)
    first = _day(start) if same_month else format_date(start, year=start.year != end.year)
    return f"du {first} au {format_date(end)}"


def stored_date(value: int) -> date:
    """A cell holds a date as the number 20261201."""
    return date(value // 10_000, value // 100 % 100, value % 100)


def _day(day: date) -> str:
    return "1er" if day.day == 1 else str(day.day)
