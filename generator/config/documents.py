"""A YAML file or front matter as strings with their lines. Reading one does not import pydantic."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from generator.config.yaml_tree import Keys, YamlError, parse_tree
from generator.data_classes import immutable
from generator.decoding import decode
from generator.problems import Problems

if TYPE_CHECKING:
    from pydantic import BaseModel

Model = TypeVar("Model", bound="BaseModel")

_ENTRY = re.compile(r"(?P<key> *(?:- +)?[\w-]+[ \xa0\u202f]?:[ \t]+)(?P<value>\S.*)")
_FRENCH_COLON = re.compile(r"[ \xa0\u202f]:(\s|$)")
_NOT_PLAIN_YAML = re.compile(r":(\s|$)|\s#\d|^[`@%]|^\*(?![\w-]+$)")
# A key followed by text or by the mark of a block, or an item of a list that is a block.
_TEXT_VALUE = re.compile(
    r" *(?:- +)*(?:(?P<key>[^\s#{\[-].*?):[ \t]+(?:&\S+ +)?[^\s#&{\[]|(?P<dash>-) +[|>])"
)
_MOST_REPAIRS = 50


@immutable
class Document:
    """Every scalar of `data` is a string, but for an empty value, which is None."""

    data: dict[str, Any]
    relpath: str
    lines: Mapping[Keys, int] = field(default_factory=dict)

    def line(self, *keys: str | int) -> int:
        """The line of a key, or else of its nearest parent."""
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return self.lines.get(keys, 1)

    def at(self, *keys: str | int) -> tuple[str, int]:
        return self.relpath, self.line(*keys)

    def validate(self, model: type[Model], problems: Problems) -> Model | None:
        # A warm build reads front matter without paying for pydantic's import.
        from pydantic import ValidationError

        from generator.config.validation import explain

        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            found = [(self.line(*keys), message) for keys, message in explain(error, model, self.data)]
        for line, message in sorted(found):
            problems.error(self.relpath, line, message)
        return None


def read_yaml(path: Path, relpath: str, problems: Problems) -> Document | None:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        problems.error(relpath, 1, "this file is missing. Create it.")
    except OSError as error:
        problems.error(relpath, 1, f"this file cannot be read: {error.strerror}.")
    else:
        return parse_yaml(decode(data, relpath, problems), relpath, problems)
    return None


def parse_yaml(text: str, relpath: str, problems: Problems, first_line: int = 1) -> Document | None:
    try:
        data, lines, faults = _parse_as_meant("\n".join(_with_prose_quoted(text.split("\n"))))
    except YamlError as error:
        problems.error(relpath, error.line + first_line, error.message)
        return None
    for fault in faults:
        problems.error(relpath, fault.line + first_line, fault.message)
    if not isinstance(data, dict | None):
        problems.error(relpath, first_line, "expected `key: value` lines, with a space after each colon.")
        return None
    return Document(data or {}, relpath, {keys: line + first_line for keys, line in lines.items()})


def split_front_matter(text: str, relpath: str, problems: Problems) -> tuple[Document, str, int] | None:
    """The settings between two `---` lines, the body, and the number of the body's first line."""
    opening = re.match(r"\s*---[ \t]*(\n|\Z)", text)
    if not opening:
        return Document({}, relpath), text, 1
    first = opening[0].count("\n") + 1
    closing = re.compile(r"^(---|\.\.\.)[ \t]*(\n|\Z)", re.MULTILINE).search(text, opening.end())
    if not closing:
        problems.error(
            relpath, max(first - 1, 1), "the front matter is never closed. End it with a `---` line."
        )
        return None
    lines = text[opening.end() : closing.start()].split("\n")
    document = parse_yaml("\n".join(lines), relpath, problems, first)
    return (document, text[closing.end() :], first + len(lines)) if document else None


def _parse_as_meant(text: str) -> tuple[Any, dict[Keys, int], list[YamlError]]:
    """Parse, quoting each value on which YAML fails but that can only be a French sentence."""
    for _ in range(_MOST_REPAIRS):
        try:
            return parse_tree(text)
        except YamlError as error:
            lines = text.split("\n")
            entry = _entry(lines[error.line]) if error.line < len(lines) else None
            if not entry or entry["value"][0] in "'\"[{" or not _FRENCH_COLON.search(entry["value"]):
                raise
            lines[error.line] = _quoted(entry)
            text = "\n".join(lines)
    return parse_tree(text)


def _with_prose_quoted(lines: list[str]) -> Iterator[str]:
    """The lines that continue a value, such as block text, stay as typed."""
    indent = None  # that of the key whose value may go on
    for line in lines:
        if indent is not None and not line[: indent + 1].strip(" "):
            yield line
        else:
            yield (line := _quote_prose(line))
            opening = _TEXT_VALUE.match(line)
            indent = max(opening.start("key"), opening.start("dash")) if opening else None


def _quote_prose(line: str) -> str:
    """Quote a top-level sentence that YAML would refuse, or would cut at a « #1 »."""
    # French keyboards and word processors put no-break spaces around a colon.
    line = re.sub(r"^( *[\w-]+)[ \xa0\u202f]?:[\xa0\u202f]", r"\1: ", line)
    entry = None if line.startswith((" ", "-")) else _entry(line)
    if not entry:
        return line
    value = entry["value"]
    plain = value[0] not in "'\"[{|>&#"
    if value.startswith("{{") or (plain and _NOT_PLAIN_YAML.search(value)):
        return _quoted(entry)
    return line


def _entry(line: str) -> re.Match[str] | None:
    return _ENTRY.fullmatch(re.split(r"\s#\s", line, maxsplit=1)[0].rstrip())


def _quoted(entry: re.Match[str]) -> str:
    return entry["key"] + "'" + entry["value"].replace("'", "''") + "'"
