"""Whether a claim holds of given models in one row. Figures compare as they are displayed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from generator.articles.expressions.origin import cell_key
from generator.claims.amounts import describes
from generator.claims.model import Amount, Claim, NotUnderstoodError, Truth, refuse
from generator.claims.rows import Row
from generator.data_classes import immutable
from generator.figures.ranks import rank_values, round_half_away
from generator.figures.standing import comparison, lead

# A gap is wide from five points, and narrow up to five. For other units, as a ratio of the two values.
_POINTS = Fraction(5)
_NARROW_RATIO, _WIDE_RATIO = Fraction(11, 10), Fraction(6, 5)


def every(truths: Iterable[Truth]) -> Truth:
    found = list(truths)
    return False if False in found else None if None in found else True


def negation(truth: Truth) -> Truth:
    return None if truth is None else not truth


@immutable(eq=False)
class Side:
    row: Row
    name: str


@immutable(eq=False)
class Standings:
    """A claim about ranks, among `rivals`."""

    claim: Claim
    row: Row
    rivals: Sequence[str]

    @cached_property
    def ranks(self) -> dict[str, int]:
        sign = self.row.sign(self.claim) * (
            -1 if self.claim.place < 0 or "from_end" in self.claim.flags else 1
        )
        if len(self.rivals) < 2:
            raise NotUnderstoodError("there is nothing to rank")
        return rank_values(
            {name: self.row.ranked[name] for name in self.rivals}, "higher" if sign > 0 else "lower"
        )

    def rank(self, name: str) -> int:
        if name not in self.ranks:
            raise NotUnderstoodError(f"{name} has no rank there")
        return self.ranks[name]

    def behind(self, names: Sequence[str]) -> list[str]:
        """Those that come right after the last of these."""
        last = max(map(self.rank, names))
        following = min([rank for rank in self.ranks.values() if rank > last], default=0)
        return [name for name, rank in self.ranks.items() if rank == following]

    def holds(self, names: Sequence[str], tied: Sequence[str], *, denied: bool) -> Truth:
        """`tied` are said to share the rank. Denying a shared first place is neither true nor false."""
        claim, flags, ranks = self.claim, self.claim.flags, [self.rank(name) for name in names]
        place = abs(claim.place)
        sharing = [name for name, rank in self.ranks.items() if rank == place]
        if not all(_reads(amount, [Side(self.row, names[0])], first=True) for amount in claim.amounts):
            return False
        if "half" in flags:  # « malgré sa rapidité » is said of one of the faster half
            return 2 * max(ranks) <= len(self.ranks) or None
        if "within" in flags:
            return max(ranks) <= place
        if "shared" in flags:
            return len(sharing) > 1 and {*names, *tied} <= set(sharing)
        if "alone one" in flags and len(names) > 1:
            return False
        if "all_of" in flags or (len(names) > 1 and (place == 1 or "upwards" in flags)):
            last = len(names) if place == 1 else place
            top = [
                name for name, rank in self.ranks.items() if last - len(names) < rank <= last or rank == last
            ]
            found = set(top) == set(names) and ("all_of" not in flags or last == len(names))
        elif set(ranks) == {place} and len(sharing) > len(names) and not claim.amounts:
            alone = any(flag.startswith("alone") for flag in flags)
            return False if alone else True if place > 1 else None if denied else False
        else:
            found = set(ranks) == {place}
        if not found or not (claim.degree or "significant" in flags):
            return found
        next_ones = self.behind(names) or refuse()
        return every(_margin(claim, Side(self.row, a), Side(self.row, b)) for a in names for b in next_ones)

    def precedes(self, names: Sequence[str], followers: Sequence[str]) -> Truth:
        if "first" in self.claim.flags and self.rank(names[0]) > 1:
            return False
        ahead = names
        for follower in followers:
            following = self.behind(ahead)
            if follower not in following:
                return None if self.rank(follower) == self.rank(ahead[-1]) and ahead is not names else False
            ahead = [follower]
        return _margin(self.claim, Side(self.row, names[-1]), Side(self.row, followers[0]))


def compares(claim: Claim, first: Side, second: Side) -> Truth:
    one, other = first.row.displayed(first.name), second.row.displayed(second.name)
    if first.row.cell(first.name).comparable != second.row.cell(second.name).comparable:
        raise NotUnderstoodError(f"{first.name} and {second.name} were given different prompts")
    match claim.relation:
        case "p" if not claim.amounts[0].printed:
            test = (
                comparison(first.row.measure, first.row.cell(first.name), second.row.cell(second.name))
                or refuse()
            )
            return describes(claim.amounts[0], Fraction(test.p_used), 9)
        case "p":
            return _reads(claim.amounts[0], [first, second])
        case "tie" if "or_level" not in claim.flags and not (claim.negated and _is_graded(claim)):
            # « aussi bon que » may be loosely said of a model that is ahead, or just behind.
            loose = _is_graded(claim) and (
                (one - other) * first.row.sign(claim) > 0 or _width(first, second) == "narrow"
            )
            return one == other or (None if loose else False)
        case "near":
            return {"narrow": True, "wide": None, "": None, "very wide": False}[_width(first, second)]
        case "apart" | "significant":
            if "leading" in claim.flags and (one - other) * first.row.sign(claim) <= 0:
                return claim.negated  # there is no such lead, so the claim is false even when it is negated
            return _margin(claim, first, second)
    gap = (one - other) * first.row.sign(claim)
    if claim.relation == "tie" or "or_level" in claim.flags:
        return gap >= 0
    return gap > 0 and _margin(claim, first, second)


def _is_graded(claim: Claim) -> bool:
    return "graded" in claim.flags


def _margin(claim: Claim, first: Side, second: Side) -> Truth:
    """All that a claim says of the size of a gap."""
    truths: list[Truth] = []
    if claim.relation == "significant" or "significant" in claim.flags:
        found = lead(first.row.measure, first.row.cell(first.name), second.row.cell(second.name))
        if found == "untested":
            raise NotUnderstoodError(f"no paired test compares {first.name} with {second.name}")
        truths.append(found == "firm")
    if claim.degree == "next":
        low, high = sorted(side.row.displayed(side.name) for side in (first, second))
        truths.append(not any(low < value < high for value in first.row.ranked.values()) or None)
    elif claim.degree:
        width = _width(first, second)
        truths.append(width.endswith(claim.degree) or (False if width == "very wide" else None))
    if claim.times:
        low, high = sorted(side.row.size(side.name) for side in (first, second))
        truths.append(
            low > 0 and _reads(claim.times, [first, second]) and describes(claim.times, high / low, 1)
        )
    if claim.relation != "rank":
        truths += (_gap(claim, amount, first, second) for amount in claim.amounts)
    return every(truths)


def _width(first: Side, second: Side) -> str:
    low, high = sorted(side.row.exact(side.name) for side in (first, second))
    unit, values = first.row.measure.unit, first.row.ranked.values()
    if unit == "percent" or (unit == "number" and all(0 <= value <= 1 for value in values)):
        gap = (high - low) * (1 if unit == "percent" else 100)
        return "narrow" if gap < _POINTS else "very wide" if gap > 2 * _POINTS else "wide"
    if unit == "number" or low < 0:
        return ""  # a scale with no natural zero, such as a rating
    if high <= low * _NARROW_RATIO:
        return "narrow"
    return "very wide" if high >= 2 * low else "wide" if high >= low * _WIDE_RATIO else ""


def _gap(claim: Claim, amount: Amount, first: Side, second: Side) -> Truth:
    measure = first.row.measure
    if not _reads(amount, [first, second]):
        return False
    if measure.unit == "percent" and amount.unit in ("", "count") and "counted" in claim.flags:
        return describes(amount, abs(_count(first) - _count(second)), 0)
    if amount.whole or amount.unit not in _units(measure.unit, gap=True):
        raise NotUnderstoodError(f"a gap of {measure.id} is not counted in that unit")
    if amount.value < 0:
        return None
    gap = abs(first.row.exact(first.name) - second.row.exact(second.name))
    # A typed gap may be that of the displayed figures, which can differ in its last digit.
    shown = abs(first.row.displayed(first.name) - second.row.displayed(second.name))
    found = describes(amount, gap, measure.precision)
    return found or (not amount.printed and amount.bound == "exact" and shown == amount.value) or found


def _units(unit: str, *, gap: bool = False) -> tuple[str, ...]:
    if unit == "percent":
        return ("points",) if gap else ("percent",)
    return ("", "count", "number", *(("points",) if gap else ())) if unit in ("count", "number") else (unit,)


def _count(side: Side) -> Fraction:
    cell = side.row.cell(side.name)
    if cell.numerator is None or not cell.denominator:
        raise NotUnderstoodError(f"{side.row.measure.id} counts nothing")
    return Fraction(cell.denominator - cell.numerator if side.row.sense.opposite else cell.numerator)


def _reads(amount: Amount, sides: Sequence[Side], *, first: bool = False) -> bool:
    """A printed number must come from the cells that its words name, not merely have their value."""
    if not amount.printed or amount.bound != "exact":
        return True
    cells = [cell_key(selection) for selection in amount.printed.origin.cells()]
    wanted = {cell_key(side.row.selections[side.name]) for side in sides if side.name in side.row.selections}
    return wanted <= set(cells[:1] if first else cells)


def has_value(claim: Claim, side: Side, amount: Amount | None, *, counted: bool) -> Truth:
    """`counted`: the claim is denied, or its models are counted, so « atteint » means « at least »."""
    row, measure, size = side.row, side.row.measure, side.row.size(side.name)
    percent = measure.unit == "percent"
    if amount is None:
        if claim.extreme == "none":
            return size == 0
        if not percent or (measure.better == "lower" and claim.extreme == "best"):
            raise NotUnderstoodError
        return (size if claim.senses and claim.extreme == "all" else row.exact(side.name)) == 100
    if claim.relation == "interval":
        return _reads(amount, [side], first=True)
    if amount.bound == "exact" and ("reaches bar" in claim.flags or ("reaches" in claim.flags and counted)):
        amount = replace(amount, bound="at_least")
    found = _amount(claim, side, amount)
    if found and not _reads(amount, [side]):
        return False
    if found is False and not amount.printed:
        above = "reaches" in claim.flags and _amount(claim, side, replace(amount, bound="over"))
        return None if above else False
    if found and claim.degree:
        gap = abs(round_half_away(size, measure.precision) - amount.value)
        return (percent and claim.degree == ("wide" if gap >= _POINTS else "narrow")) or None
    return found


def _amount(claim: Claim, side: Side, amount: Amount) -> Truth:
    measure, cell, size = side.row.measure, side.row.cell(side.name), side.row.size(side.name)
    percent = measure.unit == "percent"
    if amount.whole and amount.whole == cell.denominator and (percent or measure.unit == "count"):
        return describes(replace(amount, spelt=False), _count(side), 0)
    if amount.whole and not amount.printed:
        amount = replace(amount, value=100 * amount.value / amount.whole, unit="percent", spelt=True)
    if amount.unit == "percent" and measure.unit == "count" and cell.denominator:
        return describes(amount, 100 * size / cell.denominator, 1, percent=True)
    is_count = amount.unit in ("count", "times") or (not amount.unit and "counted" in claim.flags)
    if is_count and (percent or measure.unit == "count"):
        if amount.printed and percent and not claim.senses and amount.value != _count(side):
            raise NotUnderstoodError  # another count of the cell, such as its denominator
        return describes(amount, _count(side) if percent else size, 0)
    if amount.unit not in _units(measure.unit) and not (percent and not amount.unit):
        raise NotUnderstoodError(f"{measure.id} is not counted in that unit")
    found = describes(amount, size, measure.precision, percent=percent)
    # « se trompe le moins, avec 82 % » gives the rate itself.
    if not found and side.row.sense.opposite and "inherited" in claim.flags:
        return describes(amount, 100 - size, measure.precision, percent=True)
    return found
