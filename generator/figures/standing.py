"""What paired tests say of a cell: whether it leads by more than chance, and the ranks that it may have."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from generator.data_classes import immutable
from generator.figures.model import Cell, Comparison, Measure
from generator.figures.ranks import comparison, rank_cells

__all__ = ["Lead", "Standing", "comparison", "lead", "rank_interval", "standings"]

Key = TypeVar("Key")
Lead = Literal["firm", "chance", "untested"]

_DOUBT: dict[Lead, int] = {"firm": 0, "untested": 1, "chance": 2}


@immutable
class Standing:
    """A cell's rank. The best and the worst also have the rival that they are least surely apart from."""

    rank: int
    place: Literal["best", "worst"] | None = None
    lead: Lead | None = None
    rival: Cell | None = None
    test: Comparison | None = None  # the cell less its rival


def lead(measure: Measure, first: Cell, second: Cell) -> Lead:
    """Whether the gap between two cells is more than chance."""
    return _lead(first, second, comparison(measure, first, second))


def standings(
    measure: Measure, cells: Mapping[Key, Cell], precision: int | None = None
) -> dict[Key, Standing]:
    """For the cells that have a rank. None is best or worst when all are equal, or with no direction."""
    ranks = rank_cells(measure, cells, precision)
    last = max(ranks.values(), default=1)
    found = {key: Standing(rank) for key, rank in ranks.items()}
    for key, rank in ranks.items():
        if rank in (1, last) and last > 1 and measure.better != "none":
            nearest_first = ranks if rank == 1 else reversed(ranks)
            rivals = (cells[other] for other in nearest_first if ranks[other] != rank)
            found[key] = _extreme(measure, cells[key], rank, rivals)
    return found


def rank_interval(
    measure: Measure, cell: Cell, among: Iterable[Cell] | None = None
) -> tuple[int, int] | None:
    """The best and worst rank that a cell may truly have, in its row or among some of its cells.

    Each rival that is firmly ahead or behind takes one rank away. The tests are corrected over the whole row,
    so its intervals hold together at 95 %.
    """
    rivals = measure.row(cell.at) if among is None else among
    rivals = [other for other in rivals if other.at != cell.at and _has_rank(other)]
    tests = [comparison(measure, cell, other) for other in rivals]
    if not _has_rank(cell) or not any(tests):
        return None
    pairs = zip(rivals, tests, strict=True)
    gaps = [test.difference for other, test in pairs if test and _lead(cell, other, test) == "firm"]
    behind = sum((gap > 0) != (measure.better == "lower") for gap in gaps)
    return 1 + len(gaps) - behind, len(rivals) + 1 - behind


def _has_rank(cell: Cell) -> bool:
    return cell.ranked and cell.comparable and cell.value is not None


def _lead(first: Cell, second: Cell, test: Comparison | None) -> Lead:
    if test is None or first.value is None or second.value is None:
        return "untested"
    # The test runs on shared units, where the order may not be that of the cells.
    return "firm" if test.significant and test.difference * (first.value - second.value) > 0 else "chance"


def _extreme(measure: Measure, cell: Cell, rank: int, rivals: Iterable[Cell]) -> Standing:
    def doubt(tested: tuple[Cell, Comparison | None]) -> tuple[int, float]:
        rival, test = tested
        return _DOUBT[_lead(cell, rival, test)], test.p if test else 0

    rival, test = max(((other, comparison(measure, cell, other)) for other in rivals), key=doubt)
    return Standing(rank, "best" if rank == 1 else "worst", _lead(cell, rival, test), rival, test)
