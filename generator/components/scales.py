"""Axes and label placement for charts.

Charts give horizontal positions as percentages and have no viewBox, so that they fit any width while their
text keeps its size.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from generator.data_classes import immutable
from generator.figures.model import Cell, Measure
from generator.french.numbers import decimals_needed, exact, format_exact, format_value

CHARACTER = 6.8  # the mean width of a label's character, in pixels
LINE = 15
_RATINGS = 100  # bare numbers that all stand this far from zero are taken for ratings

Box = tuple[float, float, float, float]


@immutable
class Scale:
    low: float
    high: float
    ticks: list[tuple[float, str]]  # each one's position and text
    logarithmic: bool = False  # then `low` and `high` are powers of ten

    def __call__(self, value: float) -> float:
        """A value's position, from 0 to 100."""
        value = math.log10(value) if self.logarithmic else value
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def scale(measure: Measure, cells: Iterable[Cell]) -> Scale:
    """In at most five round steps, wide enough for every interval.

    It starts from zero, unless the values are ratings or dates, whose zero means nothing.
    """
    ends = [exact(end) for cell in cells for end in (cell.value, *(cell.interval or ())) if end is not None]
    low, high = min(Fraction(0), *ends), max(Fraction(0), *ends)
    is_year = str(measure.unit) == "year"
    if is_year or (measure.unit == "number" and min(ends) >= _RATINGS and min(ends) > high / 3):
        low, high = min(ends), max(high, min(ends) + 1)
    # A track that stopped at 80 % would read as the whole.
    if high == low or (measure.unit == "percent" and Fraction(1, 2) < high < 1):
        high = Fraction(1)
    power = Fraction(10) ** math.floor(math.log10((high - low) / 4))
    steps = (power * factor for factor in (1, 2, Fraction(5, 2), 5, 10, 20))
    whole = (step for step in steps if measure.unit not in ("count", "rank", "year") or step.denominator == 1)
    step = next((s for s in whole if math.ceil(high / s) - math.floor(low / s) <= 5), Fraction(1))
    marks = [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    decimals = decimals_needed(step * (100 if measure.unit in ("percent", "points") else 1))
    unit = measure.unit if measure.unit == "percent" else "number"
    factor = 100 if measure.unit == "points" else 1
    ticks = [
        (
            round(100 * n / (len(marks) - 1), 2),
            str(mark) if is_year else format_value(mark * factor, unit, decimals),
        )
        for n, mark in enumerate(marks)
    ]
    return Scale(float(marks[0]), float(marks[-1]), ticks)


def logarithmic_scale(values: Sequence[float]) -> Scale:
    low, high = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
    powers = range(low, high + 1, math.ceil((high - low) / 4))
    ticks = [(round(100 * (n - low) / (high - low), 2), format_exact(Fraction(10) ** n)) for n in powers]
    return Scale(low, high, ticks, logarithmic=True)


@immutable
class Label:
    """Where a point's label goes, in pixels from the point."""

    text: str
    dx: int
    dy: int
    far: bool  # too far to go without a leader line


def place_labels(
    points: Sequence[tuple[float, float]], texts: Sequence[str], size: tuple[int, int]
) -> list[Label]:
    """Each label in turn takes the nearest spot that hides nothing and is not nearer another point."""
    taken: list[Box] = [(x - 5, y - 5, x + 5, y + 5) for x, y in points]
    # At first off the point's own level, where its interval is drawn.
    spots = [(dx, side * (10 + step * LINE)) for step in range(7) for side in (-1, 1) for dx in (7, -7)]
    spots[4:4] = [(10, 0), (-10, 0)]
    labels = []
    for (x, y), text in zip(points, texts, strict=True):
        if not text:
            labels.append(Label("", 0, 0, far=False))
            continue
        width = len(text) * CHARACTER + 2
        lefts = ((dx, dy, x + dx - (width if dx < 0 else 0)) for dx, dy in spots)
        boxes = {(dx, dy): (left, y + dy - 7, left + width, y + dy + 7) for dx, dy, left in lefts}
        costs = {
            spot: _cost(box, taken, size) + _is_misleading((x, y), box, points) for spot, box in boxes.items()
        }
        dx, dy = min(costs, key=costs.__getitem__)
        taken.append(boxes[dx, dy])
        labels.append(Label(text, dx, dy, abs(dy) > LINE))
    return labels


def _cost(box: Box, taken: Sequence[Box], size: tuple[int, int]) -> int:
    left, top, right, bottom = box
    outside = left < 0 or top < -LINE - 3 or right > size[0] or bottom > size[1]
    return 6 * outside + 2 * sum(left < r and x < right and top < b and y < bottom for x, y, r, b in taken)


def _is_misleading(own: tuple[float, float], box: Box, points: Sequence[tuple[float, float]]) -> bool:
    """Whether a label lies nearer to another point than to its own, and would be read as that one's."""
    left, top, right, bottom = box

    def distance(point: tuple[float, float]) -> float:
        return math.hypot(max(left - point[0], 0, point[0] - right), point[1] - (top + bottom) / 2)

    return min(map(distance, points)) < distance(own)


def shortened(text: str, length: int) -> str:
    """Cut in the middle, since names of models tend to differ by their ends."""
    return text if len(text) <= length else f"{text[: length // 2]}…{text[-((length - 1) // 2) :]}"
