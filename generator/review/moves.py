"""What moved between two versions of a study, as far as a sentence could depend on it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from generator.data_classes import immutable
from generator.digests import key
from generator.figures.model import At, AtKey, Cell, Figures, Measure, key_of
from generator.figures.ranks import displayed, rank_cells
from generator.figures.selection import figure_id, written_as
from generator.french.numbers import format_cell

# Below these, a figure that keeps its rank is taken to leave the words around it true.
_POINTS = Fraction(2, 100)
_SHARE = Fraction(1, 10)


@immutable
class Move:
    """One cell that is new, gone, or shown with another value or rank."""

    figure: str
    measure: str
    subject: str  # its value of the compared dimension: most often a model
    within: tuple[str, ...]  # its other values, such as a language
    said: str
    directed: bool  # its measure has a better and a worse, unlike a number of calls
    reranked: bool  # it passed a rival, was passed, came or went
    at_an_end: bool  # it took or lost the first or the last place
    large: bool  # it moved far, or to or from none or all


@immutable
class Moves:
    study: str
    headline: str
    moves: tuple[Move, ...]
    names: Mapping[str, str]  # how each value of a dimension is shown
    digest: str  # of the new evidence and headline figures: a confirmation holds for these alone


def moves_between(old: Figures, new: Figures, headline: str) -> Moves:
    """Measures and breakdowns that only the new version has are left out: no sentence was about them."""
    shared = [name for name in old.measures if name in new.measures]
    moves = tuple(move for name in shared for move in _moves(new, old.measures[name], new.measures[name]))
    names = {value: new.name(d, value) for name in shared for d, value in _values(new.measures[name])}
    totals = [c for c in new.measures[headline].cells if len(c.at) < 2] if headline in new.measures else []
    digest = key(new.fingerprint, sorted((key_of(cell.at), cell.value) for cell in totals))
    return Moves(new.study, headline, moves, names, digest[:12])


def _values(measure: Measure) -> Iterator[tuple[str, str]]:
    return ((dimension, value) for dimension, values in measure.dimensions.items() for value in values)


def _moves(figures: Figures, old: Measure, new: Measure) -> Iterator[Move]:
    before, after = _rivals(old), _rivals(new)
    for place, then in before.items():
        now = after.get(place, {})
        if then == now:
            continue
        old_ranks, new_ranks = _ranks(old, then), _ranks(new, now)
        for name in {**then, **now}:
            first, second = then.get(name), now.get(name)
            ranks = old_ranks.get(name), new_ranks.get(name)
            ends = _ends(ranks[0], old_ranks) != _ends(ranks[1], new_ranks)
            reranked = bool(name) and (ranks[0] != ranks[1] or ends)
            if first and second and not reranked and displayed(old, first) == displayed(new, second):
                continue
            at: At = {**dict(place), **({new.compared: name} if new.compared and name else {})}
            texts = _text(old, first, ranks[0], old_ranks), _text(new, second, ranks[1], new_ranks)
            yield Move(
                figure=figure_id(figures.study, new.id, at),
                measure=new.id,
                subject=name,
                within=tuple(value for _, value in place),
                said=f"{written_as(new.id, at)}: {texts[0]} → {texts[1]}",
                directed=new.better != "none",
                reranked=reranked,
                at_an_end=bool(name) and ends,
                large=not first or not second or _is_large(new.unit, old.exact(first), new.exact(second)),
            )


def _rivals(measure: Measure) -> dict[AtKey, dict[str, Cell]]:
    """The cells that are ranked together, each under its value of the compared dimension."""
    groups: dict[AtKey, dict[str, Cell]] = defaultdict(dict)
    for cell in measure.cells:
        rest = {dimension: value for dimension, value in cell.at.items() if dimension != measure.compared}
        groups[key_of(rest)][cell.at.get(measure.compared or "", "")] = cell
    return groups


def _ranks(measure: Measure, cells: Mapping[str, Cell]) -> dict[str, int]:
    """The total of all rivals has no name, and is not one of them."""
    return rank_cells(measure, {name: cell for name, cell in cells.items() if name})


def _ends(rank: int | None, ranks: Mapping[str, int]) -> tuple[bool, bool]:
    return rank == 1, rank is not None and rank == max(ranks.values())


def _text(measure: Measure, cell: Cell | None, rank: int | None, ranks: Mapping[str, int]) -> str:
    if cell is None:
        return "absent"
    return format_cell(measure, cell) + (f" (rank {rank} of {len(ranks)})" if rank and len(ranks) > 1 else "")


def _is_large(unit: str, before: Fraction | None, after: Fraction | None) -> bool:
    if before is None or after is None:
        return before != after
    shift = abs(after - before)
    if unit == "percent" and (shift > _POINTS or (before == 1) != (after == 1)):
        return True
    return shift > _SHARE * abs(before)
