"""The vocabulary's patterns, matched on words. Unlike regular expressions, they cost nothing to compile."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)?(?!\w)|[^\W\d_]{1,7}['’](?=\w|[\ufdd5-\ufdd7])|\w+(?:[-.]\w+)*|\S")
_GAP, _LONGEST_GAP = "…", 4
CLAUSE_ENDS = frozenset(",;:.—()")


@dataclass(frozen=True)
class Words:
    """A sentence in lower case, with the place of each word and the classes that its shape gives it."""

    texts: Sequence[str]
    spans: Sequence[tuple[int, int]]
    shapes: Sequence[str]


@dataclass(frozen=True)
class Slot:
    words: frozenset[str]
    prefixes: tuple[str, ...]
    optional: bool = False
    negated: bool = False

    def accepts(self, words: Words, place: int) -> bool:
        if place >= len(words.texts):
            return "$" in self.words
        text = words.texts[place]
        return text in self.words or words.shapes[place] in self.words or text.startswith(self.prefixes)


Pattern = tuple[Slot | None, ...]  # None is a gap


class Patterns:
    """Indexed by their first word, so that most words cost two look-ups."""

    def __init__(self, lines: Iterable[str], classes: Mapping[str, Slot]) -> None:
        self._index: dict[str, list[Pattern]] = {}
        for line in lines:
            pattern = tuple(None if part == _GAP else parse_slot(part, classes) for part in line.split())
            if first := pattern[0]:
                for key in {*first.words, *(f"{prefix[:3]}*" for prefix in first.prefixes)}:
                    self._index.setdefault(key, []).append(pattern)

    def find(self, words: Words) -> Iterator[range]:
        """The longest match at each word."""
        for start, (text, shape) in enumerate(zip(words.texts, words.shapes, strict=True)):
            candidates = [p for key in (text, f"{text[:3]}*", shape) for p in self._index.get(key, ())]
            if candidates and (end := max(_match(pattern, words, start) for pattern in candidates)):
                yield range(start, end)


def _match(pattern: Pattern, words: Words, place: int) -> int:
    """Where the match ends, or 0."""
    for step, slot in enumerate(pattern):
        if slot is None:
            for start in range(place, min(place + _LONGEST_GAP, len(words.texts)) + 1):
                if end := _match(pattern[step + 1 :], words, start):
                    return end
                if start < len(words.texts) and words.texts[start] in CLAUSE_ENDS:
                    break
            return 0
        accepted = slot.accepts(words, place)
        if slot.negated:
            if accepted:
                return 0
        elif slot.optional:
            if accepted and (end := _match(pattern[step + 1 :], words, place + 1)):
                return end
        elif accepted:
            place += 1
        else:
            return 0
    return min(place, len(words.texts))


def parse_slot(text: str, classes: Mapping[str, Slot]) -> Slot:
    negated, optional = text.startswith("!"), text.endswith("?")
    words, prefixes = set[str](), list[str]()
    for choice in text.removeprefix("!").removesuffix("?").split("|"):
        if choice.startswith("@"):
            words |= classes[choice[1:]].words
            prefixes += classes[choice[1:]].prefixes
        elif choice.endswith("*"):
            prefixes.append(choice[:-1])
        else:
            words.add(choice)
    return Slot(frozenset(words), tuple(prefixes), optional, negated)


def tokens(text: str) -> Iterator[re.Match[str]]:
    return _TOKEN.finditer(text)


@dataclass(frozen=True)
class Vocabulary:
    classes: Mapping[str, Slot]
    everyday: Patterns
    hedges: Patterns
    # For each kind of claim, the patterns that are claims anywhere, then those that need a subject.
    claims: Mapping[str, tuple[Patterns, Patterns]]

    def has(self, name: str, word: str) -> bool:
        slot = self.classes[name]
        return word in slot.words or word.startswith(slot.prefixes)


@cache
def vocabulary() -> Vocabulary:
    text = files(__package__).joinpath("vocabulary.yaml").read_text(encoding="utf-8")
    data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    classes: dict[str, Slot] = {}
    for name, words in data["classes"].items():
        classes[name] = parse_slot("|".join(words.split()), classes)

    def patterns(block: str) -> Patterns:
        return Patterns(filter(str.strip, block.splitlines()), classes)

    claims = {
        kind: (patterns(rules["always"]), patterns(rules["about_models"]))
        for kind, rules in data["claims"].items()
    }
    return Vocabulary(classes, patterns(data["everyday"]), patterns(data["hedges"]), claims)
