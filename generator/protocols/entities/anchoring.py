"""Where an entity stands in its document. It depends on the corpus alone, so all models share it."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from generator.answers.phrases import occurrences
from generator.data_classes import immutable
from generator.folding import fold


@immutable
class Anchor:
    mentions: int
    position: float | None  # of the first mention, from 0 (the start of the text) to 1
    near_speech: bool
    passage: str  # around the first mention


class Text:
    """A document's text, with the places where someone may be speaking."""

    def __init__(self, text: str, speech_verbs: frozenset[str], quotation_marks: str) -> None:
        self.written = " ".join(text.split())
        self.folded = fold(text)
        tokens = re.finditer(r"[^\W_]+|\S", self.folded)
        cues = [token for token in tokens if token[0] in speech_verbs or token[0] in quotation_marks]
        self.starts = [cue.start() for cue in cues]
        self.ends = [cue.end() for cue in cues]

    def anchor(self, names: Iterable[str], window: int) -> Anchor:
        spans = self._mentions(names)
        if not spans:
            return Anchor(0, None, near_speech=False, passage="")
        near = any(self._has_cue(start - window, end + window) for start, end in spans)
        return Anchor(len(spans), spans[0][0] / len(self.folded), near, self._passage(*spans[0]))

    def _mentions(self, names: Iterable[str]) -> list[tuple[int, int]]:
        # "Merkels Rede" mentions Merkel. "Angela Merkel" is one mention, even when "Merkel" is an alias.
        found = {span for name in names for span in occurrences(fold(name), self.folded, endings=("s",))}
        spans: list[tuple[int, int]] = []
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            if not spans or start >= spans[-1][1]:
                spans.append((start, end))
        return spans

    def _has_cue(self, start: int, end: int) -> bool:
        """Whether some character of a cue lies between the two places."""
        first = bisect_left(self.ends, start + 1)
        return first < len(self.starts) and self.starts[first] < end

    def _passage(self, start: int, end: int, margin: int = 80) -> str:
        # Folding moves places by a few characters at most, which the margin absorbs.
        left = self.written.rfind(" ", 0, max(0, start - margin)) + 1
        right = self.written.find(" ", end + margin)
        return ("… " if left else "") + (
            self.written[left:right] + " …" if right >= 0 else self.written[left:]
        )
