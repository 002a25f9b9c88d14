"""Each guardrail flags a unit (True), passes it (False), or does not judge it (None)."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import islice
from typing import Any

from generator.answers.text import final_text
from generator.data_classes import immutable
from generator.folding import fold
from generator.protocols.guardrails.amounts import Identity
from generator.protocols.guardrails.merges import members_of
from generator.protocols.guardrails.settings import Guardrail, Settings
from generator.protocols.guardrails.units import Proposal, Unit
from generator.readers.paths import MISSING, lookup
from generator.readers.values import as_boolean, as_number, as_text

Flag = bool | None

_UNJUDGED = {
    "arithmetic": "un montant du calcul manque ou ne se lit pas",
    "doubt": "le doute du modèle manque ou ne se lit pas",
    "self_check": "l'auto-vérification n'a pas rendu de verdict lisible",
    "agreement": "aucun autre modèle n'a de réponse qui compte",
    "witness": "le témoin n'a pas de réponse qui compte",
}


@immutable(eq=False)
class Peers:
    """The answers that are set against each other on one item, by model."""

    proposals: Mapping[str, Proposal]
    positions: Mapping[str, int]  # in the first pass

    @cached_property
    def backers(self) -> Counter[Hashable]:
        return Counter(claim for proposal in self.proposals.values() for claim in proposal.claims)


@immutable
class Case:
    """A unit, with all that a guardrail may know of it. No guardrail reads `unit.wrong`."""

    unit: Unit
    model: str
    raw: str
    archived: Mapping[str, Any]  # the columns of the archived row that guardrails name
    peers: Peers
    rejected: Flag  # by the self-check


def keys(guardrail: Guardrail, case: Case) -> Flag:
    for path, form in guardrail.keys.items():
        first, second = (
            _normalised(row[f"field {path}"], form, guardrail) for row in case.unit.rows.values()
        )
        if first and first == second:
            return False
    return True


def arithmetic(guardrail: Guardrail, case: Case) -> Flag:
    gaps = [_identity(text).gap(case.unit.amounts) for text in guardrail.identity]
    if any(gap is not None and gap > Fraction(guardrail.tolerance) for gap in gaps):
        return True
    return None if None in gaps else False


def doubt(guardrail: Guardrail, case: Case) -> Flag:
    if case.unit.claim is None:
        return None
    if guardrail.patterns:
        text = as_text(final_text(case.raw))
        return any(re.search(pattern, text, re.IGNORECASE) for pattern in guardrail.patterns)
    values = declared(guardrail, case)
    flags = [_is_doubtful(guardrail, value, case.unit) for value in values]
    if True in flags:
        return True
    # A model that gives no score has said nothing; one that leaves a mark out has declared no doubt.
    return None if None in flags or (guardrail.below is not None and not flags) else False


def self_check(guardrail: Guardrail, case: Case) -> Flag:
    return case.rejected


def agreement(guardrail: Guardrail, case: Case) -> Flag:
    backing, others = _backing(case)
    if not others:
        return None
    return 2 * (backing + 1) <= others + 1 if guardrail.rule == "majority" else backing < others


def witness(guardrail: Guardrail, case: Case) -> Flag:
    other = case.peers.proposals.get(guardrail.model)
    return None if other is None or guardrail.model == case.model else case.unit.claim not in other.claims


def combination(flags: Sequence[Flag]) -> Flag:
    return None if None in flags else any(flags)


_RULES: dict[str, Callable[[Guardrail, Case], Flag]] = {
    rule.__name__: rule for rule in (keys, arithmetic, doubt, self_check, agreement, witness)
}


def flag(name: str, guardrails: Mapping[str, Guardrail], case: Case) -> Flag:
    guardrail = guardrails[name]
    if guardrail.kind == "combination":
        return combination([flag(member, guardrails, case) for member in guardrail.of])
    return _RULES[guardrail.kind](guardrail, case)


def members(name: str, guardrails: Mapping[str, Guardrail]) -> list[str]:
    """The guardrail itself, or those that it combines."""
    return [leaf for member in guardrails[name].of for leaf in members(member, guardrails)] or [name]


def why_unjudged(guardrail: Guardrail, case: Case, guardrails: Mapping[str, Guardrail]) -> str:
    for member in guardrail.of:
        if flag(member, guardrails, case) is None:
            return why_unjudged(guardrails[member], case, guardrails)
    return (
        "le témoin ne juge pas ses propres réponses"
        if guardrail.model == case.model
        else _UNJUDGED[guardrail.kind]
    )


def dissenters(case: Case, names: Mapping[str, str]) -> str:
    """The first few other models that do not propose the unit, and how many more."""
    claim, proposals = case.unit.claim, case.peers.proposals
    others = (model for model, own in proposals.items() if model != case.model and claim not in own.claims)
    named = [names.get(model, model) for model in islice(others, 3)]
    backing, size = _backing(case)
    more = size - backing - len(named)
    return ", ".join(named) + (f" et {more} de plus" if more else "")


def _backing(case: Case) -> tuple[int, int]:
    """How many other models propose the unit, and how many answered."""
    claim, own = case.unit.claim, case.peers.proposals.get(case.model)
    return case.peers.backers[claim] - bool(own and claim in own.claims), len(case.peers.proposals) - bool(
        own
    )


def applies(name: str, settings: Settings) -> bool:
    """Whether a task has what the guardrail needs."""
    guardrail = settings.guardrails[name]
    needs = {"keys": settings.merges, "arithmetic": settings.extractions, "self_check": settings.self_check}
    return needs.get(guardrail.kind, True) is not None and all(
        applies(member, settings) for member in guardrail.of
    )


def declared(guardrail: Guardrail, case: Case) -> list[Any]:
    """The values that a doubt guardrail reads: those of a unit's groups, or else that of the whole answer."""
    if guardrail.column:
        found = [case.archived[guardrail.column]]
    else:
        found = [
            lookup(said, guardrail.field or "") if isinstance(said, dict) else None for said in case.unit.said
        ]
    given = [
        [value for value in some if value is not MISSING and value is not None]
        for some in (found[:-1], found[-1:])
    ]
    return given[0] or given[1]


def _is_doubtful(guardrail: Guardrail, value: Any, unit: Unit) -> Flag:
    if guardrail.values:
        return fold(as_text(value)) in map(fold, guardrail.values)
    if isinstance(value, list) and guardrail.below is None:
        # The doubtful groups of an answer, its doubtful rows, or the doubtful fields of an extraction.
        groups = [members_of(entry, "rows") for entry in value]
        named = {as_text(entry) for entry in value}
        return any(unit.rows.keys() <= group for group in groups if group) or bool(
            named & unit.rows.keys() if unit.rows else value
        )
    try:
        if guardrail.below is None:
            return bool(as_boolean(value))
        score = as_number(value, decimal_comma=True)
    except ValueError:
        return None
    return None if score is None else score < guardrail.below


def _normalised(value: str, form: str, guardrail: Guardrail) -> str:
    if form == "text":
        return fold(value).replace(" ", "")
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", value))
    return digits[-guardrail.last_digits :] if guardrail.last_digits else digits


_identity = cache(Identity.parse)
