"""What a judge reported."""

import re
from typing import Any

from generator.answers.phrases import words
from generator.answers.text import Unreadable, final_text
from generator.answers.units import read_list
from generator.data_classes import immutable
from generator.protocols.canaries.settings import Settings
from generator.readers.paths import MISSING, lookup
from generator.readers.values import as_number, as_text

_BULLET = re.compile(r"^\s*(?:[-*•–—]|\d{1,3}[.)])(?:\s+|$)")


@immutable
class Candidate:
    text: str
    score: float | None = None
    dropped: str = ""  # why, in French


def read_candidates(answer: str, settings: Settings) -> list[Candidate] | Unreadable:
    layout, text = settings.candidates, final_text(answer)
    nothing = list(map(words, layout.none))
    if isinstance(text, str) and words(text) in nothing:
        return []
    if layout.format == "json":
        listed = read_list(answer, layout.path)
    elif isinstance(text, str):
        listed = [_BULLET.sub("", line) for line in text.splitlines() if line.strip()]
    else:
        return text
    if isinstance(listed, Unreadable):
        return listed
    if any(isinstance(one, dict) and lookup(one, layout.text) is MISSING for one in listed):
        return Unreadable("no_field")
    found = (_candidate(one, settings) for one in listed)
    return [candidate for candidate in found if words(candidate.text) not in nothing]


def _candidate(given: Any, settings: Settings) -> Candidate:
    layout = settings.candidates
    is_object = isinstance(given, dict)
    text = as_text(lookup(given, layout.text) if is_object else given)
    written = lookup(given, layout.score) if is_object else None
    try:
        score = None if written is MISSING else as_number(written, decimal_comma=True)
    except ValueError:
        return Candidate(text, None, "score illisible")
    if not text:
        return Candidate(text, score, "vide")
    return Candidate(
        text, score, "score sous le seuil" if score is not None and score < settings.threshold else ""
    )
