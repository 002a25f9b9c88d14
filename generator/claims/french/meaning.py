"""From the features that the grammar found in a clause to its claims."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import TypeVar

from generator.claims.french.discourse import Discourse, checked, completed, overlap
from generator.claims.french.features import Found, amount_of, quantifier_of, where_of
from generator.claims.french.notation import Features
from generator.claims.french.parser import Part
from generator.claims.french.tokens import Token
from generator.claims.model import Claim, Group, Number, Sense, Where, refuse

T = TypeVar("T")

_NOBODY = Group("all")
_FORMER_OR_LATTER = ("premier", "première", "second", "seconde", "dernier", "dernière")
_PARTS = ("subject", "claim", "tail", "aside")
# What a subject such as « le rappel d'alpha en anglais » hands on to its predicates.
_HANDED_ON = ("noun", "of", "place")


class Meaning:
    """One reading of one clause. Raises `NotUnderstoodError` where the features make no claim."""

    def __init__(self, tokens: Sequence[Token], features: Features, before: Discourse) -> None:
        self._tokens, self._before = tokens, before
        self._asides: list[tuple[Group, Part]] = []
        opening, parts = _attached(features)
        self._front = Found(_overriding(before.front, opening))
        self.claims: list[Claim] = []
        subject = next((part for kind, part in parts if kind == "subject"), None)
        self._subject = self._group(subject) if subject else self._implied(Found(features))
        said = Found(subject.features if subject else ())
        if self._subject.kind == "others":
            self._subject = refuse() if said.has("inclusive") else replace(self._subject, names=before.named)
        if excepted := Found(opening).part("except").models():  # « Hormis alpha, aucun modèle… »
            self._subject = (
                replace(self._subject, excepted=excepted) if self._subject.kind == "all" else refuse()
            )
        self._given = said.only(*_HANDED_ON)
        if self._subject.described:
            self._given += said.part("described").only("noun", "of")
        last = before.claim
        parts = _sharing_object(parts)
        for kind, part in parts:
            if kind != "subject":
                last = self._claim(kind, part, self._subject, last)
                self.claims.append(last)
        for group, part in self._asides:  # which grows as the loop goes
            self.claims.append(self._claim("remark", part, group, self.claims[0]))
        named = tuple(
            name for c in self.claims for group in (c.subject, c.other) if group for name in group.names
        )
        front = self._front.only("place", "noun", "aspect", "among")
        self.after = Discourse(self._subject, tuple(dict.fromkeys(named)), last, front)

    def _implied(self, found: Found) -> Group:
        if found.text("implied") == "last":
            return Group(names=self._before.named[-1:] or refuse())
        if not found.has("implied"):
            return _NOBODY  # a gap names its own pair, and an order has no subject
        return self._before.subject or refuse()

    def _group(self, part: Part) -> Group:
        found = Found(part.features)
        names: list[str] = []
        for key, value in part.features:
            if key == "model":
                names += value if isinstance(value, tuple) and len(value) == 1 else refuse()
            elif key == "aside" and isinstance(value, Part):
                self._asides.append((Group(names=(names[-1],)), value))
        if found.has("bare") and not self._front.has("among"):
            refuse()  # « deux dépassent 70 % » : two of what?
        if found.has("next"):
            return Group("next")
        if found.has("pronoun"):
            return self._pronoun(found.text("pronoun")) if not names else refuse()
        count, size = found.parts("count"), found.part("size").numbers()
        group = Group(
            "names" if names else "others" if found.has("others") else "all",
            tuple(names),
            quantifier_of(found),
            amount_of(count[0]) if count else None,
            size[0].value if size else Fraction(1) if found.has("one") else None,
            found.traits(),
            found.part("except").models(),
        )
        if described := found.parts("described"):
            is_bare = self._tokens[described[0].end - 1].word in _FORMER_OR_LATTER
            if is_bare and not found.part("described").has("ends"):
                refuse()  # the former and the latter, as likely as a rank
            claim = self._claim("described", described[0], Group("all"), None)
            return replace(group, kind="described", described=claim)
        return group if names or found.has("others") or found.has("quantifier") else refuse()

    def _pronoun(self, kind: str) -> Group:
        subject, named = self._before.subject, self._before.named
        if kind == "last" and named:
            return Group(names=named[-1:])
        if kind == "both" and len(named) == 2:
            return Group(names=named)
        if subject and subject.names and subject.quantifier != "none":
            return Group(names=subject.names) if (len(subject.names) > 1) == (kind != "it") else refuse()
        return subject if subject and subject.described and kind == "it" else refuse()

    def _claim(self, kind: str, part: Part, subject: Group, last: Claim | None) -> Claim:
        own = Found(part.features)
        given = self._given if kind == "claim" else ()
        front = (
            self._front.features if kind in ("claim", "tail") else self._front.only("place", "noun", "aspect")
        )
        found = Found(_overriding(_overriding(front, given), own.features)) if front or given else own
        span = (self._tokens[part.start].start, self._tokens[max(part.start, part.end - 1)].end)
        pair = [self._group(named) for named in own.parts("subject") + own.part("amount").parts("owner")]
        if not pair and subject is _NOBODY and own.text("relation") == "value":
            refuse()
        others = [self._group(named) for named in own.parts("other")]
        relations = [name for name in own.texts("relation") if name != "ahead"] or own.texts("relation")
        times = own.parts("times")
        claim = Claim(
            relation=relations[-1] if relations else "",
            subject=pair[0] if pair else subject,
            span=span,
            other=_one(others),
            senses=_senses(found),
            where=_wheres(found, own),
            versus=_one([where_of(p) for p in own.parts("versus")]),
            against=tuple(sense for senses in own.part("against").senses("noun") for sense in senses),
            among=self._among(found),
            direction=_direction(found),
            place=_place(own),
            degree=_one(list(dict.fromkeys(found.texts("degree")[-1:]))) or "",
            extreme=own.text("extreme"),
            amounts=tuple(amount_of(p, own.text("bound")) for p in own.parts("amount")) + own.printed(),
            times=amount_of(times[0]) if times else None,
            negated=len(own.texts("negate")) % 2 == 1,
            flags=found.flags()
            | {kind}
            | {"adjective" for _ in found.senses("adjective")}
            | {f"{key} {own.text(key)}" for key in ("alone", "reaches") if own.has(key)},
        )
        if own.has("high") and own.has("size") and not own.has("noun") and not found.has("of"):
            refuse()  # « le plus grand modèle » is about its size
        if claim.relation == "value" and not claim.senses and any(a.unit == "times" for a in claim.amounts):
            refuse()  # twice what?
        if own.has("ne") and not _closes_negation(claim, own):
            refuse()
        if kind == "tail" or "follows" in claim.flags:
            self._refuse_beside_name(part, claim)
        return checked(completed(claim, own, last, self._before), own)

    def _among(self, found: Found) -> Group | None:
        if among := found.parts("among"):
            names = Found(among[0].features).models()
            return self._group(
                among[0]._replace(features=among[0].features + (("quantifier", "all"),) * (not names))
            )
        size = found.part("size").numbers()
        return (
            Group("all", size=size[0].value if size else None, traits=found.traits())
            if size or found.traits()
            else None
        )

    def _refuse_beside_name(self, part: Part, claim: Claim) -> None:
        """In « devance beta (68 %) » and « devance beta, le plus rapide », the remark is about beta."""
        before = self._tokens[max(0, part.start - 1)].word
        after = self._tokens[part.end].word if part.end < len(self._tokens) else ""
        alone = (
            claim.relation == "value" and before == "(" and after == ")" and claim.amounts[0].unit != "points"
        )
        ends = (tag.end for token in self._tokens for tag in token.tags if tag.kind == "model")
        if (
            alone or ("title" in claim.flags and before == "," and "tail" in claim.flags)
        ) and part.start - 1 in ends:
            refuse()


def _one(values: Sequence[T]) -> T | None:
    return values[0] if len(values) == 1 else refuse() if values else None


def _attached(features: Features) -> tuple[Features, list[tuple[str, Part]]]:
    """What opens the clause, then its parts, each with the loose words that follow it."""
    opening: list[tuple[str, object]] = []
    pending: list[tuple[str, object]] = []
    parts: list[tuple[str, Part]] = []
    for key, value in features:
        if key in _PARTS and isinstance(value, Part):
            parts.append((key, value._replace(features=(*pending, *value.features)) if pending else value))
            pending = []
        elif not any(kind in ("claim", "tail") for kind, _ in parts):
            opening.append((key, value))
        elif key in ("contrast", "implied"):
            pending.append((key, value))
        else:
            last = max(place for place, (kind, _) in enumerate(parts) if kind in ("claim", "tail"))
            kind, part = parts[last]
            parts[last] = kind, part._replace(features=(*part.features, (key, value)))
    return tuple(opening), parts


def _sharing_object(parts: Sequence[tuple[str, Part]]) -> list[tuple[str, Part]]:
    """In « plus rapide et moins cher qu'alpha », the first comparison takes the second one's object."""
    found = list(parts)
    said = [(place, part) for place, (kind, part) in enumerate(parts) if kind in ("claim", "aside")]
    for (place, part), (_, following) in pairwise(said):
        own, later = Found(part.features), Found(following.features)
        if (
            own.texts("relation") == later.texts("relation") == ["ahead"]
            and own.has("more")
            and not (own.has("other") or own.has("versus"))
        ):
            found[place] = (
                parts[place][0],
                part._replace(features=part.features + later.only("other", "versus")),
            )
    return found


def _overriding(outer: Features, inner: Features) -> Features:
    """Inner words that name a measure or a group replace the outer ones. `_wheres` sorts out the places."""
    if not outer:
        return inner
    names = {key for key, _ in inner}
    replaced = {"noun", "aspect"} if names & {"noun", "adjective", "verb"} else set()
    return (*(entry for entry in outer if entry[0] not in replaced | names & {"among"}), *inner)


def _senses(found: Found) -> tuple[Sense, ...]:
    """Several words must name one measure: « coûte plus cher ». An adjective gives the sign."""
    words = [senses for kind in ("adjective", "verb", "noun") for senses in found.senses(kind)]
    common = [
        s for s in (words[0] if words else ()) if all(s.measure in {o.measure for o in w} for w in words)
    ]
    return tuple(common) if common or not words else refuse()


def _wheres(found: Found, own: Found) -> tuple[Where, ...]:
    mine = own.parts("place")
    wheres: list[Where] = []
    for part in reversed(found.parts("place")):
        where = replace(where_of(part), fronted=part not in mine)
        if not any(overlap(where, other) for other in wheres):
            wheres.append(where)
        elif part in mine:
            refuse()
    return tuple(wheres)


def _direction(found: Found) -> tuple[str, int]:
    sign = prod(int(text) for key in ("more", "good", "high", "either") for text in found.texts(key))
    counts = found.has("verb") or (found.has("noun") and not found.has("aspect")) or found.has("of")
    if found.has("adjective") or (counts and not found.has("good")):
        return "high", sign
    if found.has("high"):
        refuse()  # higher in what?
    return "either" if found.has("either") else "good", sign


def _place(own: Found) -> int:
    numbers = [n for n in (*own.values("ordinal"), *own.numbers()) if isinstance(n, Number)]
    places = [int(n.value) for n in numbers] + [int(text) for text in own.texts("place")]
    return _one(places) or 1


def _closes_negation(claim: Claim, own: Found) -> bool:
    """« ne » needs its « pas », « que » or « aucun ». Alone, or with « plus », it is not understood."""
    groups = (claim.subject, claim.other, *claim.where)
    restricted = any(Found(part.features).has("restrict") for part in own.parts("place"))
    return (
        own.has("closes")
        or own.has("restrict")
        or restricted
        or any(g and g.quantifier == "none" for g in groups)
    )
