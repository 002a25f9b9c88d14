"""Long tables of figures, filled in without a loop in the template, which would be slow."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from generator.french.numbers import NO_VALUE

Line = dict[str, str]  # its fields, already escaped


class Lines:
    def __init__(self, title: str, lines: Sequence[Line]) -> None:
        self.title, self._lines = title, lines

    def __len__(self) -> int:
        return len(self._lines)

    def has(self, field: str) -> bool:
        """Whether some line has a value there."""
        return any(line[field] != NO_VALUE for line in self._lines)

    def fill(self, pattern: str) -> Markup:
        """`pattern` is a line's HTML, with fields such as `%(value)s`."""
        # Markup's own `%` would escape the fields a second time.
        return Markup("".join(map(partial(str.__mod__, pattern), self._lines)))
