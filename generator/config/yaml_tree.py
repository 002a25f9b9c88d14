"""YAML text to strings, lists and mappings, with the line of each.

The tree is built from the parser's events: the usual loaders read `no` as false, drop repeated
keys, and recurse without limit.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from generator import limits

Keys = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_QUOTE = "If a value holds `: `, `#`, `{`, `[` or `,`, or starts with `*`, put it between quotes."


class YamlError(Exception):
    """`line` counts from 0. `start` is where the construct at fault began."""

    def __init__(self, line: int, message: str, start: int | None = None) -> None:
        super().__init__(message)
        self.line, self.message, self.start = line, message, line if start is None else start


def parse_tree(text: str) -> tuple[Any, dict[Keys, int], list[YamlError]]:
    """The data, the line of each key and item, and the faults that did not stop the parser."""
    if len(text) > limits.YAML_SIZE:
        raise YamlError(0, f"this file is over the limit of {limits.megabytes(limits.YAML_SIZE)} for YAML.")
    if found := _FORBIDDEN.search(text):
        message = f"this line holds the control character U+{ord(found[0]):04X}. Remove it."
        raise YamlError(text.count("\n", 0, found.start()), message)
    builder = _Builder(text)
    try:
        return builder.document(), builder.lines, builder.faults
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text) from None


def _explained(error: yaml.MarkedYAMLError, text: str) -> YamlError:
    lines = text.rstrip("\n").split("\n")
    line = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    start = min(error.context_mark.line, line) if error.context_mark else line
    context = error.context or ""
    if re.match(r" *\t", lines[line]):
        return YamlError(line, "this line is indented with a tab. Use spaces.")
    if lines[line].startswith("```"):
        return YamlError(line, "this line is a Markdown fence, which is not part of the YAML. Remove it.")
    if "quoted scalar" in context and "escape" in (error.problem or ""):
        return YamlError(line, "between double quotes, `\\` starts an escape. Use single quotes.")
    if "quoted scalar" in context:
        return YamlError(start, "a quotation mark opens here and is never closed. Close it.")
    if "simple key" in context:
        return YamlError(start, "this line is not `key: value`. Put a colon and a space after the key.")
    if "flow" in context:
        return YamlError(start, f"the brackets that open here are not closed as expected. {_QUOTE}")
    return YamlError(
        line, f"this is not valid YAML ({error.problem}). Check the indentation. {_QUOTE}", start
    )


class _Builder:
    def __init__(self, text: str) -> None:
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.lines: dict[Keys, int] = {}
        self.faults: list[YamlError] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def document(self) -> Any:
        data = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self.node(next(self.events), ())
                if data is not None and value is not None:
                    raise YamlError(_line(event), "`---` starts a second document here. Remove it.")
                data = data if value is None else value
        return data

    def node(self, event: Any, keys: Keys) -> Any:
        if len(keys) > limits.YAML_DEPTH:
            raise YamlError(_line(event), f"this is nested over the limit of {limits.YAML_DEPTH} levels.")
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise YamlError(_line(event), "a value that starts with `!` must be between quotes.")
        before = self.size
        self.grow(1, event)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = unicodedata.normalize("NFC", event.value) if event.value or event.style else None
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(keys)
        else:
            value = self.mapping(keys)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before
        return value

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            message = (
                f"`*{event.anchor}` names no earlier `&{event.anchor}`. If it is text, put it between quotes."
            )
            raise YamlError(_line(event), message)
        value, size = self.anchors[event.anchor]
        self.grow(size, event)
        return value

    def grow(self, size: int, event: Any) -> None:
        self.size += size
        if self.size > limits.YAML_VALUES:
            message = (
                f"with its aliases expanded, this file is over the limit of {limits.YAML_VALUES:,} values."
            )
            raise YamlError(_line(event), message)

    def sequence(self, keys: Keys) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.lines[(*keys, len(items))] = _line(event)
            items.append(self.node(event, (*keys, len(items))))
        return items

    def mapping(self, keys: Keys) -> dict[str, Any]:
        own: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise YamlError(_line(event), f"a key must be plain text. {_QUOTE}")
            key = unicodedata.normalize("NFC", event.value.strip())
            if key in own:
                self.faults.append(YamlError(_line(event), f"{key!r} is given twice. Keep one."))
            self.lines[(*keys, key)] = _line(event)
            own[key] = self.node(next(self.events), (*keys, key))
        return {**own.pop("<<"), **own} if isinstance(own.get("<<"), dict) else own


def _line(event: Any) -> int:
    return int(event.start_mark.line)
