"""The models, measures and breakdown values that a sentence names, whether or not the grammar reads it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from generator.claims.french.tokens import Token
from generator.claims.model import Sense, Span, Value

_BEFORE_VALUE = frozenset({"en", "sur", "dans", "chez", "sous"})
_ARTICLES = frozenset({"le", "la", "les", "de"})
_PRONOUNS = frozenset(
    {"il", "elle", "ils", "elles", "lui", "eux", "son", "sa", "ses", "leur", "leurs", "celui-ci", "celle-ci"}
    | {"celui-là", "ceux-ci", "celui", "celle", "dernier", "premier", "second", "sien", "siens"}
)
_ENDS_PHRASE = frozenset(
    {",", ";", ":", "—", "–", "(", ")", "et", "mais", "contre", "soit", "tandis", "alors"}
)


class Mention(NamedTuple):
    kind: str
    start: int  # in tokens
    end: int
    meanings: tuple[object, ...]


class Mentions:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.all = tokens, _mentions(tokens)
        self._by_kind: dict[str, list[Mention]] = {}
        for mention in self.all:
            self._by_kind.setdefault(mention.kind, []).append(mention)

    def of(self, kind: str, within: range | None = None) -> list[Mention]:
        found = self._by_kind.get(kind, [])
        return [m for m in found if m.start in within] if found and within is not None else found

    def models(self, within: range | None = None) -> tuple[str, ...]:
        named = self.of("model", within)
        return tuple({str(name): None for m in named for name in m.meanings}) if named else ()

    def senses(self, within: range | None = None) -> list[Sense]:
        if not self.all:
            return []
        found = self.of("noun", within) + self.of("adjective", within) + self.of("verb", within)
        return [cast(Sense, sense) for mention in found for sense in mention.meanings]

    def places(self, within: range | None = None) -> list[Mention]:
        """Values after a preposition, as in « en arabe ». Elsewhere, such a word may be a common noun."""
        return [m for m in self.of("value", within) if self._word_before(m.start) in _BEFORE_VALUE]

    def values(self, within: range | None = None) -> list[Value]:
        if "value" not in self._by_kind:
            return []
        return [cast(Value, mention.meanings) for mention in self.places(within)]

    def bare_values(self) -> list[Value]:
        """Even with no preposition, as in a heading. A code such as `en` or `de` is a French word too."""
        named = (m for m in self.of("value") if len(self.tokens[m.start].word) > 2)
        return [cast(Value, mention.meanings) for mention in named]

    def _word_before(self, place: int) -> str:
        words = (token.word for token in reversed(self.tokens[max(0, place - 3) : place]))
        return next((word for word in words if word not in _ARTICLES), "")

    def has_pronoun(self, within: range | None = None) -> bool:
        words = [token.word for token in (self.tokens[within.start : within.stop] if within else self.tokens)]
        if not _PRONOUNS.isdisjoint(words):
            return True
        may_point = "ce" in words or "ces" in words
        return may_point and any(a in ("ce", "ces") and b.startswith("modèle") for a, b in pairwise(words))

    def between(self, span: Span) -> range:
        """The tokens within these offsets."""
        inside = [place for place, token in enumerate(self.tokens) if span[0] <= token.start < span[1]]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def phrase_around(self, place: int) -> range:
        """From one comma or conjunction to the next. A list of names stays whole."""
        ends = list(self._phrase_ends)
        return range(
            max((e + 1 for e in ends if e < place), default=0),
            min(e for e in (*ends, len(self.tokens)) if e > place),
        )

    @property
    def _phrase_ends(self) -> Iterator[int]:
        after, before = ({getattr(m, side) for m in self.of("model")} for side in ("end", "start"))
        for place, token in enumerate(self.tokens):
            if token.word in _ENDS_PHRASE and not (place in after and place + 1 in before):
                yield place

    def owners(self, place: int) -> tuple[str, ...] | None:
        """The models that the number at this place is said of. None if its own phrase does not tell."""
        phrase, words = self.phrase_around(place), [token.word for token in self.tokens]
        named = self.of("model", phrase)
        for mention in named:
            if (
                mention.start > place
                and words[mention.start - 1] in ("pour", "chez")
                and mention.start - place < 7
            ):
                return self.models(range(mention.start, phrase.stop))
        if not {"pour", "chez"}.isdisjoint(words[place + 1 : min(place + 3, phrase.stop)]):
            return ()  # « 60 % pour le plus petit »
        if named and named[0].start < place:
            return self.models(phrase)
        before = [m for m in self.of("model") if m.end == phrase.start - 1 and words[m.end] in "(:"]
        is_alone = place == phrase.start and words[phrase.stop : phrase.stop + 1] in ([")"], ["."], [])
        if before and is_alone:
            return self.models(range(before[0].start, before[0].end))
        return () if words[max(0, phrase.start - 1)] == "contre" else None


def _mentions(tokens: Sequence[Token]) -> list[Mention]:
    """The longest at each place, and none inside a model's name or a longer name of a measure."""
    found: list[Mention] = []
    for place, token in enumerate(tokens):
        if not token.tags:
            continue
        for tag in sorted(token.tags, key=lambda tag: (-tag.end, tag.kind != "model")):
            if isinstance(tag.meaning, tuple) and not any(
                m.end >= tag.end and m.kind in ("model", tag.kind) for m in found[-4:]
            ):
                found.append(Mention(tag.kind, place, tag.end, tag.meaning))
    return found
