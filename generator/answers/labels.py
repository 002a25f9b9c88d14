"""The label that an answer gives: as it is, at a JSON path, by patterns, or among other words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from generator.answers.negation import is_denied, is_in_doubt, is_stated
from generator.answers.numbers import Number, numbers_in, whole_number
from generator.answers.rules import Found, Reading, Readings, captures, choose, find, is_elision, matches_of
from generator.answers.text import Unreadable
from generator.answers.wrappers import FINAL, bare, folded_lines
from generator.folding import fold
from generator.readers.values import as_text

__all__ = ["Reading", "Readings", "find_label", "match_label", "read_label"]

Labels = tuple[str, ...]

# How spreadsheets rewrite a boolean, by the language of their menus.
_BOOLEANS = {"true": "vrai", "vrai": "true", "false": "faux", "faux": "false"}
# As labels, these count only before punctuation: not in "no doubt" or « a priori ».
_FUNCTION_WORD = re.compile(r"non?|si|[^\W\d]")
_STANDS_ALONE = re.compile(r"yes|oui|non?|\W*\d.*")
_GOES_ON = re.compile(r"[ '-]\w")
_GLUED = re.compile(r"\w-\Z")
_AMBIGUOUS, _NO_LABEL = Unreadable("ambiguous"), Unreadable("no_label")


def read_label(answer: object, labels: Sequence[str], reading: Reading | None = None) -> str | Unreadable:
    return find_label(answer, labels, reading or Reading()).answer


def find_label(answer: object, labels: Sequence[str], reading: Reading) -> Found[str]:
    return find(answer, reading, lambda text: _label_in(text, tuple(labels), reading))


def match_label(value: object, labels: Sequence[str]) -> str | None:
    """The label that a gold value names, whatever a spreadsheet did to its case or its type."""
    text, spellings = as_text(value), _spellings(tuple(labels))
    whole = re.sub(r"(?<=\d)[.,]0$", "", text)
    candidates = (text, fold(text), whole, re.sub(r"(?<=\d),(?=\d)", ".", text))
    return next((spellings[candidate] for candidate in candidates if candidate in spellings), None)


def _label_in(text: str, labels: Labels, reading: Reading) -> Found[str]:
    if reading.capture:
        return choose([_as_label(found, labels) for found in captures(text, reading)], reading.pick)
    if reading.patterns and _is_word_search(reading):
        return choose(list(_mentions(text, tuple(reading.patterns), wary=False)) or [_NO_LABEL], reading.pick)
    if reading.patterns:
        return _by_patterns(text, reading)
    label = _as_label(text, labels)
    if reading.search and isinstance(label, Unreadable):
        return choose(list(_mentions(text, labels)) or [label], reading.pick)
    return Found(label)


def _as_label(text: str, labels: Labels) -> str | Unreadable:
    spellings = _spellings(labels)
    if text in spellings:
        return spellings[text]
    for candidate in (text, text.rstrip(FINAL), bare(text)):
        if (label := spellings.get(candidate) or spellings.get(fold(candidate))) is not None:
            return label
    text = bare(fold(text))
    if label := spellings.get(text) or spellings.get(_unhyphenated(text)):
        return label
    # "01" is a code, and not the number 1.
    number = whole_number(text) if _by_value(labels) and not re.match(r"0\d", text) else None
    return _of_value(number, labels) or _NO_LABEL


def _by_patterns(text: str, reading: Reading) -> Found[str]:
    spans = [
        (match.start(), -match.end(), label)
        for label, patterns in reading.patterns.items()
        for pattern in patterns
        for match in matches_of(pattern, text, reading.ignore_case)
        if len(label) > 1 or not _ends_in_elision(match, label)
    ]
    found = choose([label for *_, label in sorted(spans)] or [_NO_LABEL], reading.pick)
    if spans and reading.ambiguous == "first":
        return Found(spans[0][2], found.ambiguous, found.order_matters)
    return found


def _is_word_search(reading: Reading) -> bool:
    """The patterns that the first `marbre add` wrote for `search`. As they are, they misread « pas bon »."""
    plain = reading.ignore_case and reading.ambiguous != "first"
    return plain and all(
        some == (rf"(?<!\w){re.escape(key)}(?!\w)",) for key, some in reading.patterns.items()
    )


def _ends_in_elision(match: re.Match[str], letter: str) -> bool:
    places = range(max(match.start(), match.end() - 2), match.end())
    return any(match.string[at].lower() == letter.lower() and is_elision(match.string, at) for at in places)


def _mentions(text: str, labels: Labels, *, wary: bool = True) -> Iterator[str | Unreadable]:
    """The labels that a text names, in order. Unless `wary`, only a plain denial casts doubt on one."""
    text = folded_lines(text)
    found: list[tuple[int, int, str | None]] = []
    spellings = _spellings(labels)
    for match in _any_label(labels).finditer(text):
        if not (wary and _FUNCTION_WORD.fullmatch(match[0]) and _GOES_ON.match(text, match.end())):
            found.append((*match.span(), spellings.get(match[0]) or spellings.get(_unhyphenated(match[0]))))
    for start, end, number in numbers_in(text) if _by_value(labels) else ():
        label = _of_value(number, labels) or (None if wary else spellings.get(text[start:end].strip("$€£% ")))
        found += [(start, end, label)] * bool(wary or label)
    for start, end, label in sorted(found, key=lambda mention: mention[0]):
        glued = wary and _GLUED.search(text, max(0, start - 2), start)
        doubted = is_in_doubt(text, start, end) if wary else is_denied(text, start)
        # "No, they are not alike" takes nothing back, and a number needs no verb.
        if wary and not doubted and not _STANDS_ALONE.fullmatch(text, start, end):
            doubted = not is_stated(text, start, end)
        yield _AMBIGUOUS if glued or doubted else label or _NO_LABEL


@lru_cache(maxsize=64)
def _any_label(labels: Labels) -> re.Pattern[str]:
    """The longest first, so that « non conforme » is not taken for « conforme »."""
    worded = sorted({fold(label) for label in labels} - set(map(fold, _by_value(labels).values())), key=len)
    spelt = ("[ _-]".join(map(re.escape, _unhyphenated(label).split(" "))) for label in reversed(worded))
    return re.compile(rf"(?<!\w)(?:{'|'.join(spelt) or '(?!)'})(?!\w)")


def _unhyphenated(text: str) -> str:
    return re.sub(r"(?<=[^\W\d_])[-_](?=[^\W\d_])", " ", text)


def _of_value(number: Number | None, labels: Labels) -> str | None:
    if number is None:
        return None
    values = _by_value(labels)
    if number.if_decimal and Number(number.if_decimal, number.percent) in values:
        return None
    return values.get(Number(number.value, number.percent))


@lru_cache(maxsize=64)
def _by_value(labels: Labels) -> dict[Number, str]:
    """The labels written in digits, unless two are the same number."""
    numbers = [whole_number(label) if re.match(r"[-+−]?(?!0\d)\d", label) else None for label in labels]
    pairs = zip(numbers, labels, strict=True)
    return {n: label for n, label in pairs if n and not n.if_decimal and numbers.count(n) == 1}


@lru_cache(maxsize=64)
def _spellings(labels: Labels) -> dict[str, str]:
    """The label that each spelling names. A spelling that two labels share names neither."""
    spellings = {label: label for label in labels}
    for spell in (
        fold,
        lambda label: bare(fold(label)),
        lambda label: _unhyphenated(bare(fold(label))),
        lambda label: _BOOLEANS.get(fold(label), ""),
    ):
        spelt = [spell(label) for label in labels]
        for spelling, label in zip(spelt, labels, strict=True):
            if spelling and spelt.count(spelling) == 1:
                spellings.setdefault(spelling, label)
    return spellings
