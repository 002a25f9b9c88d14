"""One run of inline content, typeset as a whole so that a rule can see across emphasis and figures."""

import re

from generator.articles.model import Rich
from generator.articles.source import RESERVED
from generator.french.markup import raised_html
from generator.french.typography import OBJECT, TAG, typeset

_MARKERS = re.compile(f"[{TAG}{OBJECT}]")
_SPACES = re.compile(r"[ \t\n]+")


class Line:
    def __init__(self) -> None:
        self._flat: list[str] = []
        self._inserts: list[tuple[str, str]] = []  # the HTML and the plain text of each marker

    def text(self, text: str) -> None:
        self._flat.append(RESERVED.sub("\ufffd", text))

    def tag(self, html: str) -> None:
        self._flat.append(TAG)
        self._inserts.append((html, ""))

    def object(self, html: str, text: str) -> None:
        """Something that typography must not enter."""
        self._flat.append(OBJECT)
        self._inserts.append((html, text))

    def trim(self) -> None:
        """Drop the space before something that prints nothing."""
        while self._flat and not self._flat[-1].rstrip(" \n"):
            self._flat.pop()
        if self._flat:
            self._flat[-1] = self._flat[-1].rstrip(" \n")

    def rich(self) -> Rich:
        flat = typeset("".join(self._flat).strip(" \n"))
        return Rich(self._fill(raised_html(flat), 0), _SPACES.sub(" ", self._fill(flat, 1)).strip(" "))

    def _fill(self, flat: str, side: int) -> str:
        inserts = iter(self._inserts)
        return _MARKERS.sub(lambda _: str(next(inserts)[side]), str(flat))
