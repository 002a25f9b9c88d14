"""A verdict in words: its key for the register, and what was compared, for the editor and for readers."""

from collections.abc import Iterator, Sequence

from generator.claims.evaluation import Evaluation
from generator.claims.model import Amount, Claim, Group, NotUnderstoodError, Where
from generator.claims.rows import Row
from generator.claims.verdicts import Verdict
from generator.figures.selection import Selection, written_as
from generator.figures.standing import comparison
from generator.french.numbers import format_p

_MOST_NAMES, _MOST_ROWS = 12, 6
# The flags that change what a claim says, as opposed to how it is worded.
_MEANINGFUL = frozenset(
    {
        "shared",
        "within",
        "all_of",
        "from_end",
        "or_level",
        "significant",
        "first",
        "leading",
        "upwards",
        "own",
        "half",
        "counted",
    }
)


def cells_of(verdict: Verdict) -> list[Selection]:
    """The subject's first."""
    rows = verdict.evaluations[0].read.items()
    return [row.selections[name] for row, names in rows for name in names]


def key_of_claim(verdict: Verdict) -> str:
    """The same for « alpha devance beta » and « beta est battu par alpha ». It holds no computed value."""
    evaluation = verdict.evaluations[0]
    claim, row = evaluation.claim, next(iter(evaluation.read), evaluation.base)
    ranging = [
        where for where in claim.where if where.every or len(where.values) > 1 or where.quantifier != "each"
    ]
    sides = [
        _group(group)
        for group in (claim.subject, claim.other if claim.relation != "value" else None)
        if group
    ]
    relation, sign = claim.relation, _sign(claim, row)
    if relation == "ahead":
        relation = "beats" if row.measure.better != "none" else "exceeds"
        simple = len(sides) == 2 and not claim.negated and "restrict" not in claim.flags
        sides, relation = (
            (sides, relation) if sign > 0 else (sides[::-1], relation) if simple else (sides, "trails")
        )
    elif relation == "rank":
        relation = "rank" if claim.amounts else f"rank {claim.place * sign}"
    elif relation in ("tie", "near", "apart", "significant", "p") and "leading" not in claim.flags:
        sides.sort()
    details = [
        *(_amount(amount) for amount in (*claim.amounts, claim.times) if amount),
        *(claim.extreme, claim.degree, *sorted(claim.flags & _MEANINGFUL)),
        "opposite" * (row.sense.opposite and claim.relation == "value"),
        "only" * ("restrict" in claim.flags and claim.relation == "ahead" and not claim.amounts),
        *(
            f"among {_group(claim.among)}"
            for _ in [claim.among]
            if claim.among and claim.among.traits + claim.among.names
        ),
        *(f"in {_where(where)}" for where in ranging),
        *(f"versus {_where(claim.versus)}" for _ in [claim.versus] if claim.versus),
    ]
    words = (sides[0], "not" * claim.negated, relation, *sides[1:], *details)
    return f"{(evaluation.base if ranging else row).selection.id}: {' '.join(filter(None, words))}"


def _sign(claim: Claim, row: Row) -> int:
    """1 where ahead is better, or higher for a measure with no direction."""
    try:
        return row.sign(claim) * (-1 if row.measure.better == "lower" else 1)
    except NotUnderstoodError:
        return 1


def _group(group: Group) -> str:
    described = group.described
    name = ",".join(group.names if group.kind == "names" else (group.kind,))
    if described:
        measures = "".join(f" of {sense.measure}" for sense in described.senses)
        top = "top" if "within" in described.flags else "rank"
        name = f"{top} {described.place * described.direction[1]}{measures}"
    parts = (
        _amount(group.count) if group.count else "" if group.quantifier == "each" else group.quantifier,
        name,
        *(f"{trait}={value}" for trait, value in group.traits),
        *(f"but {excepted}" for excepted in group.excepted),
    )
    return " ".join(filter(None, parts))


def _where(where: Where) -> str:
    values = (
        *(value[0][1] for value in where.values),
        *where.every,
        *(f"but {v[0][1]}" for v in where.excepted),
    )
    return " ".join((_amount(where.count) if where.count else where.quantifier, *values))


def _amount(amount: Amount) -> str:
    if amount.printed:
        return "printed" if amount.bound == "exact" else f"{amount.bound} printed"
    numbers = (
        f"{float(number):g}" for number in (amount.value, amount.upper, amount.whole) if number is not None
    )
    return " ".join(filter(None, (amount.bound.replace("exact", ""), "/".join(numbers), amount.unit)))


def compared(evaluation: Evaluation) -> list[str]:
    """One line for each row: `accuracy(langue="fr"): alpha 75,0 %, beta 50,0 %`."""
    lines = [
        f"{written_as(row.measure.id, row.selection.at)}: "
        + ", ".join(_entries(row, list(names), french=False))
        for row, names in evaluation.read.items()
        if row in (evaluation.exceptions or [row]) or evaluation.claim.subject.quantifier != "each"
    ]
    if evaluation.claim.relation == "significant" or "significant" in evaluation.claim.flags:
        lines += (text for row, names in evaluation.read.items() for text in _tests(row, list(names)))
    return [*lines[:_MOST_NAMES], *["…"] * (len(lines) > _MOST_NAMES)]


def _tests(row: Row, names: Sequence[str]) -> Iterator[str]:
    first, *others = names
    for other in others[:1] if row.selections[first].cell else ():
        if test := comparison(row.measure, row.cell(first), row.cell(other)):
            yield f"{first} against {other}: {format_p(test.p_used)}"


def compared_in_french(verdict: Verdict) -> str:
    lines = []
    for row, names in list(verdict.evaluations[0].read.items())[:_MOST_ROWS]:
        figures = row.selection.figures
        title = ", ".join(
            [row.measure.label.replace("`", ""), *(figures.name(*at) for at in row.selection.at.items())]
        )
        entries = " ; ".join(_entries(row, list(names), french=True))
        lines.append(f"{title} : {entries}")
    return ". ".join(lines) + ("…" if len(verdict.evaluations[0].read) > _MOST_ROWS else "")


def _entries(row: Row, names: Sequence[str], *, french: bool) -> Iterator[str]:
    """Best first. In a long row, the claim's subject and the leaders."""
    cells = {name: cell for name in names[:_MOST_NAMES] if (cell := row.selections[name].cell)}
    order = sorted(cells, key=lambda name: cells[name].value or 0, reverse=row.measure.better != "lower")
    for name in order:
        shown = row.selection.figures.name(row.dimension, name) if french else name
        yield f"{shown} {row.shown(name)}"
    if len(names) > _MOST_NAMES:
        yield "…"
