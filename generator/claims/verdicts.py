"""Finds the measure that a claim is about, and judges it. Where several are possible, they must agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace
from functools import partial

from generator.articles.sentences import DeclaredScope
from generator.claims.evaluation import Evaluation, described_by
from generator.claims.model import Claim, NotUnderstoodError, Sense, Truth, Value, Where
from generator.claims.rows import Row
from generator.claims.topic import Topic
from generator.data_classes import immutable
from generator.figures.model import At, Measure, key_of
from generator.figures.selection import Selection

_MOST_UNSAID = 8  # labels to try, when a claim about a precision does not say for which


@immutable(eq=False)
class Surroundings:
    """What may tell a claim's measure and breakdown when its own words do not."""

    cells: Sequence[Sequence[Selection]] = ()  # those of each expression of its clause
    scope: DeclaredScope | None = None
    # What the text just before speaks of. The claim may be about it, so it must hold there too.
    senses: Sequence[Sense] = ()
    values: Sequence[Value] = ()


@immutable(eq=False)
class Verdict:
    claim: Claim
    truth: Truth
    evaluations: Sequence[Evaluation] = field(default=())  # the first is the likeliest reading
    doubt: str = ""  # why it is not settled


def judge(claim: Claim, topic: Topic, around: Surroundings) -> Verdict:
    """Raises `NotUnderstoodError` if no measure of the study fits."""
    try:
        return _judge(claim, topic, around)
    except NotUnderstoodError:
        # In « le plus rapide, avec 60 % », the figure is not a speed.
        if "inherited" not in claim.flags or claim.relation != "value":
            raise
        return _judge(replace(claim, senses=(), flags=claim.flags - {"inherited"}), topic, around)


def _described(claim: Claim, topic: Topic, around: Surroundings, description: Claim) -> Sequence[str]:
    # « Le meilleur obtient 60 % en arabe » : the best overall, or the best there?
    local = replace(description, where=description.where or claim.where)
    ranging = any(where.every or len(where.values) > 1 for where in local.where)
    readings = [description] if ranging else [description, local]
    describe = partial(_described, claim, topic, around)
    found = {tuple(described_by(c, row, describe)) for c in readings for row, _ in _rows(c, topic, around)}
    if len(found) != 1:
        raise NotUnderstoodError("it is not clear which model it describes")
    return found.pop()


def _judge(claim: Claim, topic: Topic, around: Surroundings) -> Verdict:
    describe = partial(_described, claim, topic, around)
    results: list[tuple[Evaluation, Truth]] = []
    failures: list[str] = []  # not the errors, whose frames would keep the whole article in memory
    for row, sure in _rows(claim, topic, around):
        for reading in _readings(claim):
            evaluation = Evaluation(reading, row, describe)
            try:
                if sure or results:
                    results.append((evaluation, evaluation.truth()))
            except NotUnderstoodError as error:
                failures.append(str(error))
    if not results:
        raise NotUnderstoodError(failures[0] if failures else "the study has no measure for it")
    truths, evaluations = {truth for _, truth in results}, [evaluation for evaluation, _ in results]
    if claim.where and claim.where[0].every == ("anything",) and results[0][1] is False:
        truths = {False}
    if len(truths) == 1:
        truth = truths.pop()
        # Readers are shown the first: the measure last discussed, rather than the headline.
        nearness = {sense: place for place, sense in enumerate(around.senses, 1)}
        evaluations.sort(key=lambda evaluation: -nearness.get(evaluation.base.sense, 0))
        return Verdict(
            claim, truth, evaluations, "the figures are too close to call it so" if truth is None else ""
        )
    true, false = (
        next((e for e, t in results if (t is True) == side), evaluations[0]) for side in (True, False)
    )
    return Verdict(claim, None, [true, false], "it holds on one reading and not on another")


def _readings(claim: Claim) -> Iterator[Claim]:
    yield claim
    # « Réussit le mieux en français » : better than the others there, or than itself elsewhere?
    if claim.relation == "rank" and "cleft" in claim.flags and any(where.values for where in claim.where):
        yield replace(claim, flags=claim.flags | {"own"})
    # « Partout » is under every breakdown and, if no measure is named, on every measure.
    if not claim.senses and [where.every for where in claim.where] == [("anything",)]:
        yield replace(claim, where=(replace(claim.where[0], every=("measure",)),))


def _rows(claim: Claim, topic: Topic, around: Surroundings) -> Iterator[tuple[Row, bool]]:
    """Each row that the claim may be about, and whether that is more than a suspicion."""
    names = [name for group in (claim.subject, claim.other) if group for name in group.names]
    dimension = topic.rivals.get(names[0]) if names else None
    printed = [a.printed.origin.cells() for a in claim.amounts if a.printed and a.bound == "exact"]
    hints = list(_common(filter(None, printed or around.cells)))
    declared = around.scope.selection if around.scope else None
    figures = next((found.figures for found in (*hints, declared) if found), topic.figures)
    senses = [sense for sense in claim.senses if sense.measure in figures.measures]
    if not claim.senses:
        default = declared.measure if declared else _by_unit(claim, topic, dimension)
        senses = [Sense(m.id) for m in [hint.measure for hint in hints] or filter(None, [default])]
    elif len(senses) > 1:
        pointed = {found.measure.id for found in (*hints, declared) if found}
        senses = [sense for sense in senses if sense.measure in pointed] or senses
    guessed = (
        []
        if claim.senses or hints or declared
        else [s for s in around.senses if s.measure in figures.measures]
    )
    seen = set()
    for sense in (*senses, *guessed):
        measure = figures.measures[sense.measure]
        whole = Selection(figures, measure)
        along = next(
            (
                d
                for d in (measure.compared, dimension, "model")
                if d and _has(measure.dimensions.get(d), names)
            ),
            "",
        )
        for at, sure in _places(claim, topic, whole, along, hints, around) if along else ():
            if (key := (sense, key_of(at))) not in seen:
                seen.add(key)
                yield topic.row(Selection(figures, measure, at), along, sense), sure and sense in senses


def _has(values: Sequence[str] | None, names: Sequence[str]) -> bool:
    return values is not None and set(names) <= set(values)


def _by_unit(claim: Claim, topic: Topic, dimension: str | None) -> Measure | None:
    """The headline measure, unless the claim gives a time or a price, and one measure alone is that."""
    default = topic.headline(dimension)
    unit = claim.amounts[0].unit if claim.amounts else ""
    if unit not in ("seconds", "usd") or (default and default.unit == unit):
        return default
    fitting = [measure for measure in topic.figures.measures.values() if measure.unit == unit]
    return fitting[0] if len(fitting) == 1 else None


def _common(expressions: Iterable[Sequence[Selection]]) -> Iterator[Selection]:
    """For each measure that an expression reads, what its cells have in common."""
    for cells in expressions:
        by_measure: dict[int, list[Selection]] = {}
        for cell in cells:
            by_measure.setdefault(id(cell.measure), []).append(cell)
        for first, *rest in by_measure.values():
            at = {d: v for d, v in first.at.items() if all(other.at.get(d) == v for other in rest)}
            if first.measure.compared in first.measure.dimensions or "model" in first.at:
                yield Selection(first.figures, first.measure, at)


def _places(
    claim: Claim, topic: Topic, whole: Selection, along: str, hints: Sequence[Selection], around: Surroundings
) -> Iterator[tuple[At, bool]]:
    """What the scope, the cells and the text before add to the breakdowns that the words name."""
    measure, scope = whole.measure, around.scope
    said = {along, *_dimensions(claim.where)}
    overall = any(replace(where, fronted=False) == Where() for where in claim.where)

    def needs(at: At) -> list[str]:
        named = {d: measure.dimensions[d][0] for d in said if d in measure.dimensions}
        return [d for d in topic.missing(Selection(whole.figures, measure, {**named, **at})) if d not in said]

    required = needs({})
    base = {
        d: v
        for d, v in (scope.at if scope else {}).items()
        if d not in said and (not overall or d in required)
    }
    if scope and scope.selection and scope.selection.measure is not measure:
        # The label of a scope on recall says nothing about latency; its language does.
        own = topic.missing(Selection(whole.figures, scope.selection.measure))
        base = {d: v for d, v in base.items() if d in measure.dimensions or d not in own}
    own_hints = [hint for hint in hints if hint.measure is measure]
    for hint in own_hints:
        read = {d: v for d, v in hint.at.items() if d not in said and d not in base}
        needed = {d: v for d, v in read.items() if d in required}
        if not overall:
            yield {**base, **read}, True
        if not any(pair in value for value in around.values for pair in read.items()) or overall:
            yield {**base, **needed}, True
    if own_hints:
        return
    unsaid = needs(base)
    if len(unsaid) == 1 and len(measure.dimensions[unsaid[0]]) <= _MOST_UNSAID:
        yield from (({**base, unsaid[0]: value}, True) for value in measure.dimensions[unsaid[0]])
    else:
        yield base, True
    for value in around.values if not overall else ():
        if pairs := [(d, v) for d, v in value if d not in said and d not in base and d in measure.dimensions]:
            yield {**base, pairs[0][0]: pairs[0][1]}, False


def _dimensions(wheres: Sequence[Where]) -> Iterator[str]:
    for where in wheres:
        yield from where.every
        yield from (dimension for value in where.values for dimension, _ in value)
