"""A study.yaml in the making: its keys, and the reason for each guess."""

import re
import sys
import textwrap
from collections.abc import Mapping
from dataclasses import field
from typing import Any

import yaml

from generator.data_classes import immutable

_WIDTH = 100
_ORDER = (
    "title",
    "licence",
    "published",
    "kind",
    "source",
    "fields",
    "gold",
    "labels",
    "match",
    "read",
    "path",
    "compare",
    "type",
    "outcomes",
)


@immutable
class Draft:
    """`guesses` are said to the editor, and written above their key. `hints` are keys left as comments."""

    settings: dict[str, Any] = field(default_factory=dict)
    guesses: list[tuple[str, str]] = field(default_factory=list)
    hints: dict[str, str] = field(default_factory=dict)
    chosen: Mapping[str, Any] = field(default_factory=dict)  # keys that the editor set, as `read.pick`

    def guess(self, key: str, value: Any, why: str = "") -> None:
        """Set a key, or one inside another as in `source.path`."""
        outer, _, inner = key.partition(".")
        if inner:
            self.settings.setdefault(outer, {})[inner] = value
        else:
            self.settings[outer] = value
        if why:
            self.say(outer, why)

    def apply_chosen(self) -> None:
        """What the editor set replaces the guess, and the reason given for it."""
        for key, value in self.chosen.items():
            if "." not in key or not isinstance(self.settings.get(key.partition(".")[0], {}), dict):
                self.settings.pop(key.partition(".")[0], None)
                self.guesses[:] = [guess for guess in self.guesses if guess[0] != key]
            self.guess(key, value)

    def say(self, key: str, why: str) -> None:
        self.guesses.append((key, why))

    def explained(self) -> list[str]:
        return [why for _, why in sorted(self.guesses, key=lambda guess: _rank(guess[0]))]

    def written(self) -> str:
        parts = []
        for key in sorted({**self.settings, **self.hints}, key=_rank):
            comments = [f"{why[0].upper()}{why[1:]}." for about, why in self.guesses if about == key]
            lines = [f"# {line}" for comment in comments for line in textwrap.wrap(_safe(comment), _WIDTH)]
            if key in self.settings:
                parts.append("\n".join([*lines, _entry(key, self.settings[key])]))
            else:
                parts.append("".join(f"# {line}\n" for line in self.hints[key].split("\n")))
        return "\n".join(parts)


def _rank(key: str) -> int:
    return _ORDER.index(key) if key in _ORDER else len(_ORDER)


def _entry(key: str, value: Any) -> str:
    style = None if isinstance(value, dict | list) and key not in ("source", "read") else False
    # A regular expression must stay on one line to be read.
    width = sys.maxsize if key == "read" else _WIDTH
    return yaml.safe_dump(
        {key: value}, allow_unicode=True, sort_keys=False, default_flow_style=style, width=width
    )


def _safe(comment: str) -> str:
    """Without line breaks, which would end a YAML comment."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", comment)
