"""Ranks, superlatives, comparisons, multiples, proportions and universals that are stated in words."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate

from generator.articles.lint.patterns import CLAUSE_ENDS, Vocabulary, Words, tokens
from generator.articles.sentences import CODE, FIGURE, NAME, Sentence
from generator.french.typography import ORDINAL

# « gemma_4_12b », « gpt-4o », « qwen3 »: what no French word looks like.
_MODEL_LIKE = re.compile(r"[a-z]{3,}[\w.-]*[0-9][\w.-]*")
_SPELT_ORDINAL = re.compile(r"[\w-]+ièmes?")


@dataclass(frozen=True)
class Topic:
    """What the article's studies call their models and their measures, in lower case."""

    models: Collection[str]
    results: Collection[str]


@dataclass(frozen=True)
class Claim:
    kind: str
    start: int
    end: int


def read_words(sentence: Sentence, text: str, topic: Topic, vocabulary: Vocabulary) -> Words:
    """`text` is the sentence's typed text, with what the lint must not read blanked out."""
    found = list(tokens(text))
    texts = [token[0].lower().replace("’", "'") for token in found]
    shapes = [
        _shape(word, sentence.read(*token.span()).lower() if word == CODE else word, topic, vocabulary)
        for word, token in zip(texts, found, strict=True)
    ]
    return Words(texts, [token.span() for token in found], shapes)


def _shape(word: str, read: str, topic: Topic, vocabulary: Vocabulary) -> str:
    if word == NAME or read in topic.models or (word != CODE and _MODEL_LIKE.fullmatch(word)):
        return "<model>"
    if word == FIGURE:
        return "<figure>"
    if _SPELT_ORDINAL.fullmatch(word) or (word[0].isdigit() and ORDINAL.fullmatch(word)):
        return "<nth>"
    numerals = vocabulary.classes["numeral"].words
    first, _, rest = word.partition("-")
    spelt = first in numerals and all(
        part in numerals or part in ("", "et", "un", "une") for part in rest.split("-")
    )
    return "<number>" if spelt else ""


def names_subject(words: Words, topic: Topic, vocabulary: Vocabulary) -> bool:
    return any(shape in ("<model>", "<figure>") for shape in words.shapes) or any(
        word in topic.results or vocabulary.has("subject", word) or vocabulary.has("result", word)
        for word in words.texts
    )


def goes_on(words: Words, vocabulary: Vocabulary) -> bool:
    """Whether the sentence starts with a pronoun for the subject of the one before."""
    texts = [*words.texts[:4], "", "", ""]
    first, second = texts[1:3] if vocabulary.has("opener", texts[0]) else texts[:2]
    if first in ("ce", "cette", "ces") and vocabulary.has("last", second):
        return True
    return vocabulary.has("pronoun", first) and not (first == "il" and vocabulary.has("impersonal", second))


def find_claims(words: Words, vocabulary: Vocabulary, *, about_models: bool) -> Iterator[Claim]:
    """A word belongs to one claim at most, of the first kind that has it. A question claims nothing."""
    if "?" in words.texts[-1:]:
        return
    everyday = {place for found in vocabulary.everyday.find(words) for place in found}
    candidates = [
        (kind, found)
        for kind, (always, _) in vocabulary.claims.items()
        for found in always.find(words)
        if not everyday.issuperset(found)
    ]
    if about_models:
        excused = everyday | _hedged(words, vocabulary)
        for kind, (_, patterns) in vocabulary.claims.items():
            candidates += [(kind, found) for found in patterns.find(words) if excused.isdisjoint(found[:2])]
    taken: set[int] = set()
    for kind, found in candidates:
        if taken.isdisjoint(found):
            taken.update(found)
            last = found[-2] if len(found) > 1 and words.texts[found[-1]] in CLAUSE_ENDS else found[-1]
            yield Claim(kind, words.spans[found[0]][0], words.spans[last][1])


def _hedged(words: Words, vocabulary: Vocabulary) -> set[int]:
    """The places of the words whose clause supposes, instructs or describes the method."""
    clauses = list(accumulate(text in CLAUSE_ENDS for text in words.texts))
    hedged = {clauses[found[0]] for found in vocabulary.hedges.find(words)}
    return {place for place, clause in enumerate(clauses) if clause in hedged}
