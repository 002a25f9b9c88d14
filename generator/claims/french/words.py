"""Cuts French into words, and reduces each to a stem that ignores gender, number and elision."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from generator.french.words import cardinal, ordinal

WORD = re.compile(
    r"(?=\S)(?:\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?:,\d+)?(?!\w)|\d+(?:[.,]\d+)?(?!\w|[-.:/][^\W\d])"
    r"|(?i:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)['’]|\w+(?:[-.:/'’]\w+)*|\S)"
)
_CONTRACTIONS = {"du": ("de", "le"), "des": ("de", "le"), "au": ("à", "le"), "aux": ("à", "le")}
_SAME = {
    **dict.fromkeys(("la", "les"), "le"),
    **dict.fromkeys(("sa", "ses"), "son"),
    **dict.fromkeys(("cet", "cette", "ces"), "ce"),
    **dict.fromkeys(("tous", "toute", "toutes"), "tout"),
    **dict.fromkeys(("celle", "celles", "ceux"), "celui"),
    **dict.fromkeys(("basse", "basses"), "bas"),
    **dict.fromkeys(("fausse", "fausses"), "fau"),
    # Nouns that would become a verb by losing their last letter.
    **dict.fromkeys(("suite", "suites"), "suite"),
    **dict.fromkeys(("sorte", "sortes"), "sorte"),
    **{
        "nulle": "nul",
        "nulles": "nul",
        "une": "un",
        "(": "[",
        ")": "]",
        "–": "—",
        "aequo": "æquo",
        "ex-aequo": "ex-æquo",
    },
}
_FEMININES = (("ère", "er"), ("ive", "if"), ("euse", "eu"), ("elle", "el"), ("nne", "n"), ("tte", "t"))


@cache
def lexicon() -> Mapping[str, Any]:
    text = Path(__file__).with_name("lexicon.yaml").read_text(encoding="utf-8")
    found: Mapping[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return found


def split(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word in lower case, with its offsets. « du » gives « de » and « le », which share theirs."""
    for found in written_words(text):
        for word in words_in(found[0]):
            yield word, *found.span()


def written_words(text: str) -> Iterator[re.Match[str]]:
    return WORD.finditer(text.replace("\u2011", "-"))


def words_in(written: str) -> tuple[str, ...]:
    word = written.lower()
    if len(word) > 1 and word[-1] in "'’":
        word = f"{word[:-1]}e"
    return _CONTRACTIONS.get(word, (word,))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    if word in _SAME or len(word) < 4 or not word[-1].isalpha():
        return _SAME.get(word, word)
    if word.endswith("aux") and len(word) > 4 and word[-4] != "e":
        word = f"{word[:-3]}al"
    word = _singular(word)
    if not word.endswith("e"):
        return word
    for feminine, masculine in _FEMININES:
        if word.endswith(feminine):
            return word.removesuffix(feminine) + masculine
    return _singular(word[:-1]) if len(word) > 3 else word


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] in "sx" else word


@lru_cache(maxsize=20_000)
def stems(text: str) -> tuple[str, ...]:
    written = [text] if text.isalpha() else [found[0] for found in written_words(text)]
    return tuple([stem(word) for each in written for word in words_in(each)])


@lru_cache(maxsize=20_000)
def forms(word: str) -> frozenset[str]:
    """What a word can match: its stem, its exact spelling, and the present singular if it may be a verb."""
    if word in '"“”':
        return frozenset("«»")
    singular = _irregular().get(word, word) if word.endswith(("nt", "r", "re")) else word
    if singular == word and len(word) > 5 and word.endswith(("ent", "er")):
        singular = word[: word.rindex("e") + 1]
    return frozenset({stem(word), f'"{word}"', stem(singular)})


def present_of(participle: str) -> str | None:
    """« devance » for « devancé », so that « a devancé » reads like it."""
    bare = re.sub(r"(?<=[éiu])e?s?$", "", participle)
    if bare == "été":
        return "est"
    if bare.endswith("é"):
        return f"{bare[:-1]}e"
    if participle in ("fait", "atteint", "produit"):
        return participle
    found = _irregular().get(participle) or _irregular().get(bare)
    return None if participle.endswith(("nt", "r", "re")) else found


@cache
def _irregular() -> dict[str, str]:
    return {form: verb for verb, others in lexicon()["verbs"].items() for form in others}


@cache
def cardinals() -> dict[str, int]:
    """Up to a hundred, with hyphens throughout."""
    return {cardinal(number).replace(" ", "-"): number for number in range(101)} | {"une": 1}


@cache
def ordinals() -> dict[str, int]:
    found = {stem(ordinal(number).replace(" ", "-")): number for number in range(1, 101)}
    return found | {"second": 2}
