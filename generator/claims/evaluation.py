"""Judges a claim on one measure: who it is about, where, and for how many of them it must hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from typing import TypeVar

from generator.claims.amounts import counts
from generator.claims.model import Amount, Claim, Group, NotUnderstoodError, Quantifier, Truth, refuse
from generator.claims.relations import Side, Standings, compares, every, has_value, negation
from generator.claims.rows import Row, place_of, rows_of
from generator.data_classes import mutable
from generator.figures.ranks import rank_values
from generator.figures.selection import Selection

T = TypeVar("T")
# The models that a description, such as « le plus rapide », stands for.
Describe = Callable[[Claim], Sequence[str]]


@mutable
class Evaluation:
    claim: Claim
    base: Row
    describe: Describe
    # What was compared: the names read in each row, the subject's first.
    read: dict[Row, dict[str, None]] = field(default_factory=dict)
    exceptions: list[Row] = field(default_factory=list)  # where a claim about every place fails
    leads: list[tuple[Selection, Selection]] = field(default_factory=list)  # who is said to be ahead of whom

    def truth(self) -> Truth:
        claim, subject = self.claim, self.claim.subject
        where, rows = (
            rows_of(self.base, claim) if claim.relation != "order" or not claim.versus else self._pair()
        )
        if not rows:
            raise NotUnderstoodError
        if claim.relation == "order":
            return self._same_order(list(rows))
        first = next(iter(rows))
        if claim.relation in ("range", "steady"):
            return self._range(first) if where is None and claim.amounts else self._steady(list(rows))
        counted = subject.quantifier != "each"
        if (where and where.fronted and counted) or (claim.negated and subject.kind == "all" and not counted):
            raise NotUnderstoodError("it can be read in two ways")

        def holds(names: Sequence[str]) -> Truth:
            truths = {row: self._in_row(row, names) for row in rows}
            if where is None:
                return truths[first]
            if (
                claim.negated
                and where.every
                and where.quantifier == "each"
                and not (where.fronted or where.excepted)
            ):
                return negation(every(map(negation, truths.values())))  # « pas dans toutes les langues »
            if where.quantifier == "each":
                self.exceptions += [row for row, truth in truths.items() if truth is (not rows[row])]
            exclusive = where.quantifier == "only" or bool(where.excepted)
            return _quantified("only" if exclusive else where.quantifier, truths, rows, where.count)

        names = self._members(subject, first, ())
        together = subject.names or subject.traits or "all_of" in claim.flags
        if not counted and together and claim.relation in ("rank", "precedes") and not claim.negated:
            return holds(names)
        if subject.quantifier != "only" and not subject.excepted:
            named = dict.fromkeys(names, True)
            return _quantified(
                subject.quantifier, {name: holds([name]) for name in names}, named, subject.count
            )
        # « Seul alpha… » and « tous sauf delta… » also say something of the rest.
        rest = self._members(
            Group(
                "others" if claim.other and claim.other.names else "all",
                claim.other.names if claim.other else (),
                traits=subject.traits,
            ),
            first,
            (),
        )
        everyone = dict.fromkeys([*names, *rest])
        truths = {name: holds([name]) for name in everyone}
        if subject.quantifier == "count":
            raise NotUnderstoodError
        return _quantified(
            "only", truths, {n: (n in names) != (subject.quantifier == "none") for n in everyone}, None
        )

    def _pair(self) -> tuple[None, dict[Row, bool]]:
        where, rows = rows_of(self.base, self.claim)
        row = refuse() if where else next(iter(rows))
        return None, {row: True, self._versus(row): True}

    def _versus(self, row: Row) -> Row:
        versus = self.claim.versus
        if versus is None or len(versus.values) != 1 or versus.quantifier != "each":
            raise NotUnderstoodError
        at = place_of(versus.values[0], row.measure)
        if not at.keys() <= row.selection.at.keys() or at.items() <= row.selection.at.items():
            raise NotUnderstoodError
        return row.within(at)

    def _members(self, group: Group, row: Row, subjects: Sequence[str]) -> Sequence[str]:
        if group.kind == "names":
            return group.names
        if group.described:
            return self.describe(group.described)
        if group.kind == "next":
            return Standings(self.claim, row, self._rivals(row)).behind(subjects or refuse()) or refuse()
        claim = self.claim
        against = claim.other.names if claim.other and group is claim.subject else ()
        left_out = (
            subjects and (*subjects, *claim.subject.names) if group is claim.other else against or group.names
        )
        if group.kind == "others" and not left_out:
            raise NotUnderstoodError
        pool = self._having(group, self._rivals(row) if group is not claim.among else list(row.ranked), row)
        names = [name for name in pool if name not in left_out]
        if not names or group.size not in (None, len(names), len(pool)):
            raise NotUnderstoodError(f"there are {len(names)} of them")
        return [name for name in names if name not in group.excepted] or refuse()

    def _having(self, group: Group, names: Sequence[str], row: Row) -> Sequence[str]:
        known = row.selection.figures.attributes
        for trait, value in group.traits:
            if unknown := [name for name in names if trait not in known.get(name, {})]:
                raise NotUnderstoodError(f"study.yaml does not give `{trait}` for {unknown[0]}")
            names = [name for name in names if str(known[name][trait]) == value]
        return names

    def _rivals(self, row: Row) -> Sequence[str]:
        among = self.claim.among
        return (
            [name for name in self._members(among, row, ()) if name in row.ranked]
            if among
            else list(row.ranked)
        )

    def _note(self, row: Row, names: Sequence[str]) -> None:
        self.read.setdefault(row, {}).update(dict.fromkeys(name for name in names if name in row.selections))

    def _in_row(self, row: Row, names: Sequence[str]) -> Truth:
        """Of these models together, with the claim's negation."""
        claim = self.claim
        self._note(row, names)
        quantifiers = [claim.subject.quantifier, *(where.quantifier for where in claim.where)]
        denied = claim.negated or set(quantifiers) != {"each"} or any(w.excepted for w in claim.where)
        others = self._members(claim.other, row, names) if claim.other and claim.relation != "value" else ()
        if claim.relation == "trait":
            truth: Truth = bool(self._having(claim.among or refuse(), names, row))
        elif claim.relation in ("rank", "precedes"):
            truth = self._standing(row, names, others, denied)
        elif claim.relation in ("value", "interval"):
            truth = has_value(
                claim, Side(row, names[0]), self._amount(names[0]), counted=denied or not claim.subject.names
            )
        elif claim.versus:
            other = self._versus(row)
            self._note(other, names)
            truth = compares(claim, Side(row, names[0]), Side(other, names[0]))
        else:
            return self._against(row, names[0], others)
        return negation(truth) if claim.negated else truth

    def _standing(self, row: Row, names: Sequence[str], others: Sequence[str], denied: bool) -> Truth:
        claim = self.claim
        if "own" in claim.flags:
            row, names = self._turned(row, names)
        among = list(row.ranked) if "own" in claim.flags else self._rivals(row)
        if claim.among and not set(names) <= set(among) <= set(row.ranked) and set(names) <= set(row.ranked):
            return False  # « le meilleur modèle ouvert », of one that is not open
        standings = Standings(claim, row, among)
        self._note(row, list(standings.ranks))
        if claim.relation == "precedes":
            return standings.precedes(names, others)
        if claim.place == 1 and not denied and claim.flags.isdisjoint({"within", "half"}):
            self.leads += [
                (row.selections[names[-1]], row.selections[b]) for b in standings.behind(names)[:1]
            ]
        return standings.holds(names, others, denied=denied)

    def _turned(self, row: Row, names: Sequence[str]) -> tuple[Row, Sequence[str]]:
        """« Son meilleur score en français » ranks the languages for one model."""
        said = [place_of(value, row.measure) for where in self.claim.where for value in where.values]
        ((dimension, value),) = said[0].items() if len(said) == len(names) == 1 else refuse()
        at = {**{d: v for d, v in row.selection.at.items() if d != dimension}, row.dimension: names[0]}
        self.read.clear()
        return Row(Selection(row.selection.figures, row.measure, at), dimension, row.sense), [value]

    def _range(self, row: Row) -> Truth:
        names = sorted(self._rivals(row), key=row.size)
        self._note(row, names)
        low, high = sorted(self.claim.amounts, key=lambda amount: amount.value)
        unit = self.claim.amounts[-1].unit
        ends = ((names[0], low), (names[-1], high)) if names else refuse()
        return every(
            has_value(self.claim, Side(row, n), replace(a, unit=unit), counted=False) for n, a in ends
        )

    def _steady(self, rows: Sequence[Row]) -> Truth:
        if (
            len(rows) < 2
            or self.claim.amounts
            or any(w.quantifier != "each" or w.excepted for w in self.claim.where)
        ):
            raise NotUnderstoodError
        for row in rows:
            self._note(row, self.claim.subject.names)
        return (len({row.displayed(self.claim.subject.names[0]) for row in rows}) == 1) != self.claim.negated

    def _amount(self, name: str) -> Amount | None:
        amounts, names = self.claim.amounts, self.claim.subject.names
        if len(amounts) > 1 and len(amounts) != len(names):
            raise NotUnderstoodError
        if len(amounts) == 1 < len(names) and (printed := amounts[0].printed):
            # Models that tie may be given one figure, which is that of any of them.
            read = {value for cell in printed.origin.cells() for value in cell.at.values()}
            if not read.isdisjoint(names) and printed.unit != "count":
                return replace(amounts[0], value=printed.displayed, printed=None)
        return amounts[names.index(name)] if len(amounts) > 1 else amounts[0] if amounts else None

    def _against(self, row: Row, name: str, others: Sequence[str]) -> Truth:
        claim, other = self.claim, self.claim.other or Group()
        only = "restrict" in claim.flags and claim.relation == "ahead" and not (claim.amounts or claim.times)
        rest = [rival for rival in self._rivals(row) if rival != name] if only or other.excepted else []
        if name in others:
            raise NotUnderstoodError(f"it compares {name} with itself")
        self._note(row, [*others, *rest])
        truths = {rival: compares(claim, Side(row, name), Side(row, rival)) for rival in (*others, *rest)}
        if (
            claim.relation == "ahead"
            and len(others) == 1
            and not claim.negated
            and claim.subject.quantifier == "each"
        ):
            self.leads.append((row.selections[name], row.selections[others[0]]))
        if other.count:
            return _quantified("count", truths, {}, other.count)
        if other.quantifier == "none":
            return refuse() if claim.negated or rest else every(map(negation, truths.values()))
        truth = _quantified(
            "only" if rest else "each", truths, {rival: rival in others for rival in truths}, None
        )
        # « Ne devance pas beta et gamma » may deny one of them, or both.
        if claim.negated and other.names and len(set(truths.values())) > 1:
            return None
        return negation(truth) if claim.negated else truth

    def _same_order(self, rows: Sequence[Row]) -> Truth:
        if any(where.every for where in self.claim.where) and len(rows) == 1 and self.base.ranked:
            rows = [self.base, *rows]  # the main annotation or prompt has no value of its own
        figures = self.base.selection.figures
        for sense in self.claim.against[:1]:
            rows = [
                *rows,
                Row(Selection(figures, figures.measures[sense.measure]), self.base.dimension, sense),
            ]
        if len({row.selection.id for row in rows if row.ranked}) < max(2, len(rows)):
            raise NotUnderstoodError
        for row in rows:
            self._note(row, list(row.ranked))
        orders = [rank_values(row.ranked, row.measure.better) for row in rows]
        return all(order == orders[0] for order in orders) != self.claim.negated


def described_by(claim: Claim, base: Row, describe: Describe) -> Sequence[str]:
    """The models at the rank that a description gives."""
    (row, *more) = rows_of(base, claim)[1] or refuse()
    standings = Standings(claim, row, Evaluation(replace(claim), base, describe)._rivals(row))
    places = range(1, claim.place + 1) if "within" in claim.flags else [abs(claim.place)]
    names = [name for name, rank in standings.ranks.items() if rank in places]
    return refuse() if more or claim.negated or claim.degree or not names else names


def _quantified(
    quantifier: Quantifier, truths: Mapping[T, Truth], named: Mapping[T, bool], count: Amount | None
) -> Truth:
    if quantifier == "only":
        return every(truth if named[key] else negation(truth) for key, truth in truths.items())
    if quantifier == "count" and count:
        found = list(truths.values())
        return None if None in found else counts(count, found.count(True), len(found))
    return every(map(negation, truths.values()) if quantifier == "none" else truths.values())
