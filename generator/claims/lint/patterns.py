"""The vocabulary's patterns, matched on words. Unlike regular expressions, they cost nothing to compile."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import NamedTuple

import yaml

from generator.data_classes import immutable

_TOKEN = re.compile(
    r"(?=\S)(?:[0-9]+(?:[.,][0-9]+)?(?!\w)|[^\W\d_]{1,7}+['’](?=\w|[\ufdd5-\ufdd7])|\w+(?:[-.]\w+)*|\S)"
)
_GAP, _LONGEST_GAP = "…", 4
_INDEXED = 3  # the first words of each pattern
CLAUSE_ENDS = frozenset(",;:.—()")


@immutable(eq=False)
class Words:
    """A sentence in lower case, with each word as it was found and the class that its shape gives it."""

    texts: Sequence[str]
    found: Sequence[re.Match[str]]
    shapes: Sequence[str]


@immutable(eq=False)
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

    @property
    def keys(self) -> list[str]:
        """A word that it accepts has one of these as its text, its shape or its `_prefix_key`."""
        return [*self.words, *map(_prefix_key, self.prefixes)]


Pattern = tuple[Slot | None, ...]  # None is a gap


class Rule(NamedTuple):
    """`group` is "everyday", "hedges", "descriptions", or one of the groups under a kind of claim."""

    group: str
    kind: str
    pattern: Pattern


class Patterns:
    """Indexed by their first words, so that one pass over a sentence finds them all.

    A set of rules is a number, with a bit for each.
    """

    def __init__(self, classes: Mapping[str, Slot]) -> None:
        self._slot = cache(partial(parse_slot, classes=classes))
        self._rules: list[Rule] = []
        # For each of the first places, the rules that have each slot there. Under None, any word may do.
        self._slots: list[dict[Slot | None, int]] = [{} for _ in range(_INDEXED)]
        self._allowed = lru_cache(maxsize=20_000)(self._allowing)

    def add(self, group: str, kind: str, lines: str) -> None:
        for line in filter(str.strip, lines.splitlines()):
            pattern = tuple([None if part == _GAP else self._slot(part) for part in line.split()])
            fixed = takewhile(lambda slot: slot and not (slot.optional or slot.negated), pattern[:_INDEXED])
            for slots, slot in zip_longest(self._slots, fixed):
                slots[slot] = slots.get(slot, 0) | 1 << len(self._rules)
            self._rules.append(Rule(group, kind, pattern))

    @cached_property
    def _index(self) -> dict[str, list[Slot]]:
        index: dict[str, list[Slot]] = {}
        for slot in {slot for slots in self._slots for slot in slots if slot}:
            for key in slot.keys:
                index.setdefault(key, []).append(slot)
        return index

    def _allowing(self, text: str, shape: str) -> list[int]:
        """The rules that may have this word first, those that may have it second, and so on."""
        found = [slots.get(None, 0) for slots in self._slots]
        for key in (text, shape, _prefix_key(text)):
            for slot in self._index.get(key, ()):
                for place, slots in enumerate(self._slots):
                    found[place] |= slots.get(slot, 0)
        return found

    def find(self, words: Words) -> Iterator[tuple[Rule, range]]:
        allowed = [*map(self._allowed, words.texts, words.shapes), *[self._allowed("$", "")] * (_INDEXED - 1)]
        for start, (first, second, third) in enumerate(zip(allowed, allowed[1:], allowed[2:], strict=False)):
            rules = first[0] & second[1] & third[2]
            while rules:
                rules ^= (lowest := rules & -rules)
                rule = self._rules[lowest.bit_length() - 1]
                if end := _match(rule.pattern, words, start):
                    yield rule, range(start, end)


def _prefix_key(text: str) -> str:
    return f"{text[:3]}*"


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


@immutable(eq=False)
class Vocabulary:
    classes: Mapping[str, Slot]
    patterns: Patterns
    kinds: tuple[str, ...]

    def has(self, name: str, word: str) -> bool:
        slot = self.classes[name]
        return word in slot.words or word.startswith(slot.prefixes)


@cache
def vocabulary() -> Vocabulary:
    text = Path(__file__).with_name("vocabulary.yaml").read_text(encoding="utf-8")
    data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    classes: dict[str, Slot] = {}
    for name, words in data["classes"].items():
        classes[name] = parse_slot("|".join(words.split()), classes)
    patterns = Patterns(classes)
    for group in ("everyday", "hedges", "descriptions"):
        patterns.add(group, "", data[group])
    for kind, groups in data["claims"].items():
        for group, lines in groups.items():
            patterns.add(group, kind, lines)
    return Vocabulary(classes, patterns, tuple(data["claims"]))
