"""A rendered sentence as the grammar sees it: words, and the names, measures and numbers among them."""

import re
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from generator.articles.expressions.values import Quantity, Word
from generator.articles.sentences import Sentence
from generator.claims.french.words import (
    cardinals,
    forms,
    ordinals,
    present_of,
    split,
    stem,
    stems,
    words_in,
    written_words,
)
from generator.claims.model import Number
from generator.data_classes import mutable

_DIGITS = re.compile(r"\d[\d\s]{0,18}(?:[.,](\d{1,9}))?")
_NTH = re.compile(r"(\d{1,3})(?:e|er|re|ère|ème|nde?|ᵉ|ᵉʳ|ʳᵉ)s?")
_AUXILIARIES = frozenset({"a", "ont", "est", "sont"})
# With « être », only these make a past tense: any other participle is passive.
_WITH_BE = frozenset({"arrive", "reste", "passe", "classe", "place", "hisse", "montre", "révèle", "trompe"})
_BEFORE_PARTICIPLE = frozenset({"pas", "jamais", "toujours", "aussi", "donc", "tous", "bien", "que"})


class Tag(NamedTuple):
    """The tokens from one place up to `end` are a model, a measure, a number…"""

    kind: str
    end: int
    meaning: Hashable


@mutable
class Token:
    word: str
    start: int  # offsets in the passage's typed text
    end: int
    forms: frozenset[str]
    computed: bool = False
    tags: Sequence[Tag] = ()


class Phrases:
    """Runs of words with a meaning, indexed by their first word."""

    def __init__(self) -> None:
        self._index: dict[str, dict[tuple[str, tuple[str, ...]], list[Hashable]]] = {}

    def add(
        self, kind: str, text: str, meaning: Hashable, *, exact: bool = False, weak: bool = False
    ) -> None:
        """An exact phrase is not stemmed. A weak one gives way to any that was added before it."""
        words = tuple(f'"{word}"' for word, _, _ in split(text)) if exact else stems(text.replace("`", ""))
        if words:
            meanings = self._index.setdefault(words[0], {}).setdefault((kind, words), [])
            if meaning not in meanings and not (weak and meanings):
                meanings.append(meaning)

    def openings(self, tokens: Sequence[Token]) -> list[int]:
        """The places where a phrase may start."""
        firsts = self._index.keys()
        return [place for place, token in enumerate(tokens) if not firsts.isdisjoint(token.forms)]

    def at(self, tokens: Sequence[Token], start: int) -> list[Tag]:
        found = []
        for form in sorted(self._index.keys() & tokens[start].forms):
            for (kind, words), meanings in self._index[form].items():
                end = start + len(words)
                if end <= len(tokens) and words[-1] in tokens[end - 1].forms:
                    inner = range(1, len(words) - 1)
                    if not inner or all(words[step] in tokens[start + step].forms for step in inner):
                        found.append(Tag(kind, end, tuple(meanings)))
        return found


def tokenize(sentence: Sentence, phrases: Phrases) -> list[Token]:
    tokens = _present_tense(_words(sentence))
    _join_verbs(tokens, phrases)
    for place in phrases.openings(tokens):
        token = tokens[place]
        token.tags = phrases.at(tokens, place)
        if len(token.word) == 1 and not (token.computed or sentence.passage.typed[token.start].isupper()):
            token.tags = [tag for tag in token.tags if tag.kind != "model" or tag.end > place + 1]
    for place, token in enumerate(tokens):
        if token.computed or _may_be_number(token.word):
            token.tags = [*token.tags, *_number_tags(tokens, place, sentence)]
        if token.tags:
            token.forms |= {f"<{tag.kind}>" for tag in token.tags}
    return tokens


def _words(sentence: Sentence) -> list[Token]:
    passage, offset, tokens = sentence.passage, sentence.start, []
    for found in written_words(sentence.typed):
        start, end = offset + found.start(), offset + found.end()
        if start not in passage.inserts:
            for word, its_forms in _with_forms(found[0]):
                tokens.append(Token(word, start, end, its_forms))
            continue
        piece = passage.pieces.get(start)
        if isinstance(piece, Quantity) or (isinstance(piece, Word) and piece.style == "given"):
            tokens.append(Token(found[0], start, end, frozenset(), computed=True))
        else:
            inner = split(passage.inserts[start])
            tokens += [Token(word, start, end, forms(word), computed=True) for word, _, _ in inner]
    return tokens


@lru_cache(maxsize=20_000)
def _with_forms(written: str) -> list[tuple[str, frozenset[str]]]:
    return [(word, forms(word)) for word in words_in(written)]


@lru_cache(maxsize=20_000)
def _may_be_number(word: str) -> bool:
    return word[0].isdigit() or word in cardinals() or stem(word) in ordinals()


def _present_tense(tokens: list[Token]) -> list[Token]:
    """« n'a pas devancé » becomes « ne devance pas »."""
    for place in reversed([place for place, token in enumerate(tokens[:-1]) if token.word in _AUXILIARIES]):
        auxiliary, after = tokens[place], place + 1
        while after < len(tokens) - 1 and (
            tokens[after].word in _BEFORE_PARTICIPLE or tokens[after].word.endswith("ment")
        ):
            after += 1
        verb = present_of(tokens[after].word)
        if verb and (auxiliary.word in ("a", "ont") or verb in _WITH_BE):
            end = tokens.pop(after).end if after == place + 1 else auxiliary.end
            tokens[place] = Token(verb, auxiliary.start, end, forms(verb))
            if after > place + 1:
                del tokens[after]
    return tokens


def _join_verbs(tokens: list[Token], phrases: Phrases) -> None:
    """« ne fusionne jamais à tort » becomes « ne fusionne à tort jamais », to keep a verb whole."""
    for place in range(1, len(tokens) - 1):
        if tokens[place].word in {"pas", "jamais", "toujours", "que"}:
            rest = [*tokens[:place], *tokens[place + 1 :]]
            ends = [tag.end for tag in phrases.at(rest, place - 1) if tag.kind == "verb" and tag.end > place]
            if ends:
                tokens.insert(max(ends), tokens.pop(place))


def _number_tags(tokens: Sequence[Token], place: int, sentence: Sentence) -> Iterator[Tag]:
    token = tokens[place]
    span = (token.start, token.end)
    if isinstance(printed := sentence.passage.pieces.get(token.start), Quantity):
        text = sentence.passage.inserts[token.start]
        kinds = {"rank": "ordinal", "interval": "interval"}
        kind = "p" if re.match(r"p\s[=<]", text) else kinds.get(printed.unit, "number")
        end = place + 1 + len(printed.remark.split())  # « après correction » belongs to its p
        yield Tag(kind, end, Number(printed.displayed, printed.decimals, span, printed=printed))
    elif token.computed:
        return
    elif digits := _DIGITS.fullmatch(token.word):
        value = Fraction(re.sub(r"\s", "", token.word).replace(",", "."))
        yield Tag("number", place + 1, Number(value, len(digits[1] or ""), span))
    elif token.word in cardinals():
        longer = "-".join(following.word for following in tokens[place : place + 3])
        word, size = (longer, 3) if "-et-" in longer and longer in cardinals() else (token.word, 1)
        yield Tag("number", place + size, Number(Fraction(cardinals()[word]), 0, span, spelt=True))
    elif rank := ordinals().get(stem(token.word)) or ((nth := _NTH.fullmatch(token.word)) and int(nth[1])):
        yield Tag("ordinal", place + 1, Number(Fraction(rank), 0, span, spelt=True))
