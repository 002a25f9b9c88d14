"""Follows what an article prints, to mark what it printed otherwise at an earlier version."""

from collections.abc import Collection
from typing import Literal

from generator.data_classes import immutable


@immutable
class Moved:
    """A value of an article that one new version of a study changed."""

    study: str
    version: int
    kind: Literal["error", "update"]
    before: str
    after: str
    figure: str = ""  # its id, if it is a stored figure and not one derived from them
    passage: str = ""  # the words around it, if it is in a sentence


class Watcher:
    """This one marks nothing. `corrections.marks` has those that do."""

    def enter(self, line: int, written: str, studies: Collection[str]) -> None:
        """An expression is about to be evaluated. `studies` grows as the article reads them."""

    def around(self, words: list[str]) -> tuple[str, str]:
        """The tags to put around the computed words, such as names, that the expression printed."""
        return "", ""
