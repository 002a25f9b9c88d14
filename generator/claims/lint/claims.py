"""Ranks, superlatives, comparisons, multiples, proportions and universals that are stated in words."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from generator.articles.sentences import CODE, FIGURE, NAME, Sentence
from generator.claims.lint.patterns import CLAUSE_ENDS, Words, tokens, vocabulary
from generator.data_classes import immutable
from generator.french.typography import ORDINAL

# « gemma_4_12b », « gpt-4o », « qwen3 »: what no French word looks like.
_MODEL_LIKE = re.compile(r"[a-z]{3}[^0-9]*[0-9].*")
_SPELT_ORDINAL = re.compile(r"[\w-]+ièmes?")


@immutable(eq=False)
class Subjects:
    """What the article's studies call their models and their measures, in lower case."""

    models: Collection[str]
    results: Collection[str]


@immutable(eq=False)
class Claim:
    kind: str
    start: int
    end: int


def read_words(sentence: Sentence, text: str, subjects: Subjects) -> Words:
    """`text` is the sentence's typed text, with what the lint must not read blanked out."""
    found = list(tokens(text))
    texts = [token[0].lower().replace("’", "'") for token in found]
    shapes = ["<model>" if word in subjects.models else _shape(word) for word in texts]
    for place in [place for place, word in enumerate(texts) if word == CODE] if CODE in text else ():
        if sentence.read(*found[place].span()).lower() in subjects.models:
            shapes[place] = "<model>"
    return Words(texts, found, shapes)


@lru_cache(maxsize=20_000)
def _shape(word: str) -> str:
    if word == NAME or _MODEL_LIKE.fullmatch(word):
        return "<model>"
    if word == FIGURE:
        return "<figure>"
    if _SPELT_ORDINAL.fullmatch(word) or (word[0].isdigit() and ORDINAL.fullmatch(word)):
        return "<nth>"
    numerals = vocabulary().classes["numeral"].words
    first, _, rest = word.partition("-")
    spelt = first in numerals and all(
        part in numerals or part in ("", "et", "un", "une") for part in rest.split("-")
    )
    return "<number>" if spelt else ""


def find_claims(words: Words, subjects: Subjects, *, about_models: bool, title: bool) -> Iterator[Claim]:
    """A word belongs to one claim at most, of the first kind that has it. A question claims nothing.

    Unless the sentence is `about_models`, a weak pattern needs a word for a model or a result in its own
    clause, and nothing at all counts in a sentence that is hedged.
    """
    groups: dict[str, list[tuple[str, range]]] = defaultdict(list)
    for rule, found in vocabulary().patterns.find(words):
        groups[rule.group].append((rule.kind, found))
    if groups.keys() <= {"everyday", "hedges", "descriptions"}:
        return
    about_models = about_models or "<model>" in words.shapes
    if "?" in words.texts[-1:] or (not about_models and (groups["hedges"] or title)):
        return
    everyday = {place for _, found in groups["everyday"] for place in found}
    candidates = [entry for entry in _by_priority(groups["always"]) if not everyday.issuperset(entry[1])]
    excused = everyday | _in_clauses_of(words, (found[0] for _, found in groups["hedges"]))
    if not about_models:
        topical = (
            place
            for place, word in enumerate(words.texts)
            if word in subjects.results
            or vocabulary().has("topic", word)
            or words.shapes[place] == "<figure>"
        )
        excused |= set(range(len(words.texts))) - _in_clauses_of(words, topical)
    weaker = _by_priority(groups["about_models"] + groups["named_model"] * about_models)
    candidates += [(kind, found) for kind, found in weaker if excused.isdisjoint(found[:2])]
    excused |= _in_clauses_of(words, (found[0] for _, found in groups["descriptions"]))
    candidates += [(kind, found) for kind, found in groups["shape"] if excused.isdisjoint(found)]
    taken: set[int] = set()
    for kind, found in candidates:
        if taken.isdisjoint(found):
            taken.update(found)
            last = found[-2] if len(found) > 1 and words.texts[found[-1]] in CLAUSE_ENDS else found[-1]
            yield Claim(kind, words.found[found[0]].start(), words.found[last].end())


def _by_priority(found: Iterable[tuple[str, range]]) -> list[tuple[str, range]]:
    return sorted(found, key=lambda entry: (vocabulary().kinds.index(entry[0]), entry[1][0], -len(entry[1])))


def _in_clauses_of(words: Words, places: Iterable[int]) -> set[int]:
    if not (places := list(places)):
        return set()
    clauses = list(accumulate(map(CLAUSE_ENDS.__contains__, words.texts)))
    wanted = {clauses[place] for place in places}
    return {place for place, clause in enumerate(clauses) if clause in wanted}
