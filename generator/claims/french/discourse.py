"""Completes a claim with what it leaves to those before it, and refuses one that ignores a word."""

from dataclasses import replace
from fractions import Fraction

from generator.claims.french.features import Found
from generator.claims.french.notation import Features
from generator.claims.model import Amount, Claim, Group, Where, refuse
from generator.data_classes import immutable

_ONE = Amount(Fraction(1), bound="at_least")
_NEEDS_OTHER = ("ahead", "apart", "precedes", "significant", "p")


@immutable(eq=False)
class Discourse:
    """What the clauses before leave for a pronoun, or for a clause with no subject."""

    subject: Group | None = None
    named: tuple[str, ...] = ()  # the models of the clause before, in order
    claim: Claim | None = None
    front: Features = ()  # what opened the sentence, such as « En anglais, »

    def without_front(self) -> "Discourse":
        return Discourse(self.subject, self.named, self.claim)


def overlap(first: Where, second: Where) -> bool:
    one, other = (
        {*w.every, *(dimension for value in w.values for dimension, _ in value)} for w in (first, second)
    )
    return not one or not other or not one.isdisjoint(other) or "anything" in one | other


def completed(claim: Claim, own: Found, last: Claim | None, before: Discourse) -> Claim:
    """Fills in what the claim leaves to the one before it."""
    flags = claim.flags
    if own.text("other") == "last":
        names = before.named[-1:] or refuse()
        claim = replace(claim, other=Group(names=names), flags=flags | {"follows"})
    if own.text("other") == "leader":  # « Loin derrière, … » : behind those just named, or else someone
        claim = replace(
            claim, other=Group(names=before.named) if before.named else Group("others", (), "count", _ONE)
        )
    if claim.relation == "next":
        claim = replace(claim, relation="precedes", subject=claim.other or claim.subject, other=claim.subject)
    if claim.relation == "yields":  # « cède la première place à beta » : beta is first
        return replace(claim, relation="rank", subject=claim.other or refuse(), other=None)
    # In « plus rapide qu'alpha, beta est aussi moins cher », alpha is understood.
    if claim.relation == "ahead" and not (claim.other or claim.versus) and last and last.relation == "ahead":
        claim = replace(claim, other=last.other) if last.subject == claim.subject else claim
    if not claim.flags & {"tail", "follows", "pair", "again", "remark"}:
        return claim
    if last is None:
        return claim if "follows" in flags else refuse()
    inherited = tuple(w for w in last.where if not any(overlap(w, mine) for mine in claim.where))
    if "again" in flags:
        negated = claim.negated or (last.negated and refuse())
        return replace(
            last, subject=claim.subject, where=claim.where + inherited, negated=negated, span=claim.span
        )
    if "remark" in flags and claim.relation != "value":
        return claim
    claim = replace(claim, where=claim.where + inherited, among=claim.among or last.among)
    if not claim.senses and not ("overall" in flags and "adjective" in last.flags):
        claim = replace(claim, senses=last.senses, flags=claim.flags | {"inherited"})
    is_gap = claim.relation == "value" and claim.amounts and claim.amounts[0].unit == "points"
    if claim.relation == "gap" or is_gap or "pair" in flags:
        return _about_pair(claim, last)
    if "rival" in flags:
        return replace(claim, subject=last.other or refuse())
    if claim.relation == "value" and last.relation == "precedes" and last.other and "tail" in flags:
        return replace(claim, subject=Group(names=last.other.names[-1:])) if not own.has("subject") else claim
    if claim.relation == "value":
        return replace(claim, other=last.other)  # for a « contre 68 % » that may follow
    if last.relation == "rank" and last.place == 1 and claim.direction == ("good", -1) and not last.among:
        refuse()  # « le meilleur après alpha » is no first place
    if "likewise" in flags:  # « devance beta de trois points et gamma de dix »
        is_parallel = last.relation == "ahead" and last.amounts and not last.negated
        return replace(claim, direction=last.direction) if is_parallel else refuse()
    if "same" in flags:
        return replace(claim, direction=("high", 1))
    # « le plus lent, devant beta » : ahead in slowness, or in the ranking?
    if claim.direction[0] == "good" and last.direction[0] == "high" and "inherited" in claim.flags:
        turned = ("high", last.direction[1] * claim.direction[1])
        return replace(claim, direction=turned) if last.relation == "rank" else claim
    return claim


def _about_pair(claim: Claim, last: Claim) -> Claim:
    leads = last.relation == "rank" and last.place > 0 and not last.negated
    other = Group("next") if leads and not last.other else last.other or refuse()
    relation = "apart" if claim.relation in ("gap", "value") else claim.relation
    direction = last.direction if other.kind == "next" else claim.direction
    return replace(claim, relation=relation, subject=last.subject, other=other, direction=direction)


def checked(claim: Claim, own: Found) -> Claim:
    subject = claim.subject
    if (
        claim.relation == "tie"
        and len(subject.names) == 1
        and claim.where
        and not (claim.other or claim.versus)
    ):
        return replace(claim, relation="steady")  # « le même score dans les trois langues »
    if claim.relation in ("apart", "significant", "tie", "near") and not claim.other and not claim.versus:
        first, *rest = subject.names if len(subject.names) > 1 else refuse()
        claim = replace(claim, subject=Group(names=(first,)), other=Group(names=tuple(rest)))
    if not claim.relation or (claim.relation in _NEEDS_OTHER and not (claim.other or claim.versus)):
        refuse()
    if "only" in claim.flags:
        claim = replace(claim, subject=replace(subject, quantifier="only"))
    if own.has("good") and claim.relation in ("apart", "significant"):
        claim = replace(claim, flags=claim.flags | {"leading"})
    if (claim.negated and "never" in claim.flags) or "always" in claim.flags:
        never = "never" in claim.flags
        (where,) = claim.where or (Where(every=("breakdown",)),) if len(claim.where) < 2 else refuse()
        if not where.every or where.quantifier != "each" or where.excepted:
            refuse()
        anywhere = replace(where, quantifier="none" if never else "each")
        claim = replace(claim, where=(anywhere,), negated=claim.negated and not never)
    # A word that this kind of claim would ignore may change what it means.
    compares = claim.relation in ("rank", "ahead", "apart", "precedes", "significant")
    ignored = (
        (
            claim.degree
            and not compares
            and not (claim.relation == "value" and claim.amounts and claim.amounts[0].bound != "exact")
        )
        or ("significant" in claim.flags and claim.relation not in ("rank", "ahead", "significant"))
        or ("shared" in claim.flags and claim.relation not in ("rank", "tie"))
        or (claim.versus and claim.relation not in ("ahead", "tie", "order"))
        or ("restrict" in claim.flags and ("ne" not in claim.flags or claim.negated))
    )
    return refuse() if ignored else claim
