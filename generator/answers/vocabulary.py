"""The function words and speech verbs of each language: a file in languages/, which study.yaml can extend."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path

import yaml

from generator.answers.phrases import words
from generator.config.yaml_files import Settings, Strings
from generator.data_classes import immutable


class Additions(Settings):
    """What study.yaml says of one language, under `vocabulary`."""

    name: str = ""
    function_words: Strings = ()
    speech_verbs: Strings = ()
    homographs: Strings = ()  # ordinary words of this language that are function words in another
    particles: Strings = ()  # foreign words that it keeps inside names
    replace: bool = False  # drop the built-in lists


@immutable
class Language:
    name: str = ""  # in French
    function_words: frozenset[str] = frozenset()
    speech_verbs: frozenset[str] = frozenset()
    homographs: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()

    def extended(self, additions: Additions) -> "Language":
        base = Language() if additions.replace else self
        return Language(
            additions.name or self.name,
            base.function_words.union(*map(words, additions.function_words)),
            base.speech_verbs.union(*map(words, additions.speech_verbs)),
            base.homographs.union(*map(words, additions.homographs)),
            base.particles.union(*map(words, additions.particles)),
        )


def languages(additions: Mapping[str, Additions]) -> dict[str, Language]:
    known = dict(_built_in())
    for code, added in additions.items():
        known[code] = known.get(code, Language()).extended(added)
    return known


def find_language(code: str, known: Mapping[str, Language]) -> Language | None:
    """`pt-BR` and `PT` fall back on `pt`."""
    return known.get(code) or known.get(code.replace("_", "-").partition("-")[0].lower())


def is_foreign(text: str, expected: Language, known: Mapping[str, Language], min_words: int) -> bool | None:
    """Whether a text is in another language than `expected`; None when nothing in it decides."""
    found = words(text)
    if len(found) < min_words:
        return None
    if _scripts(found).isdisjoint(_own_scripts(expected)) and _scripts(found):
        return True
    found = [word for word in _outside_names(text, expected) if word not in expected.homographs]
    own = sum(word in expected.function_words for word in found)
    rival = max(sum(word in other.function_words for word in found) for other in known.values())
    return None if rival == 0 else rival > own


def _outside_names(text: str, language: Language) -> list[str]:
    """Names are the same in every language: "Rio de Janeiro", "Los Angeles" and "UN" prove nothing."""
    kept, in_name = [], False
    for part, following in pairwise([*text.split(), ""]):
        found = words(part)
        in_name = part[0].isupper() or (in_name and language.particles.issuperset(found))
        continued = following[:1].isupper() or following in language.particles
        if not (part.isupper() or (in_name and continued and language.particles.issuperset(found))):
            kept += found
    return kept


def _scripts(found: list[str] | frozenset[str]) -> set[str]:
    return {unicodedata.name(word[0], "").partition(" ")[0] for word in found if word[0].isalpha()}


@cache
def _own_scripts(language: Language) -> set[str]:
    return _scripts(language.function_words)


@cache
def _built_in() -> dict[str, Language]:
    files = sorted(Path(__file__).with_name("languages").glob("*.yaml"))
    read = {file.stem: yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader) for file in files}
    return {code: Language().extended(Additions.model_validate(lists)) for code, lists in read.items()}
