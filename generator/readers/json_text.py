"""Lenient JSON parsing, with the line of each value and plain error messages."""

import gc
import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

import orjson

from generator import limits
from generator.data_classes import immutable
from generator.readers.values import well_formed

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,:]*")
_UNFINISHED = re.compile(r"t(ru?)?|f(a|al|als)?|n(ul?)?|[-+.eE]*|\\?u[0-9a-fA-F]*")
_TOO_DEEP = f"this JSON is nested over the limit of {limits.JSON_DEPTH} levels."


@immutable
class JsonFile:
    data: Any
    source: bytes

    def lines(self, container: Any) -> list[int]:
        """The line where each member of one of the file's lists or objects starts."""
        if b"\n" not in self.source:
            return [1] * len(container)
        text = self.source.decode("utf-8")
        start = _skip(text, 0)
        for key in _route(self.data, container):
            start = dict(_members(text, start))[key]
        offsets = list(dict(_members(text, start)).values())
        lines = dict(zip(sorted(offsets), _lines_at(text, sorted(offsets)), strict=True))
        return [lines[offset] for offset in offsets]

    def row_lines(self, opening: bytes, first: int) -> list[int]:
        """The lines of a list's rows, counted from `first`. Quick when each starts with `opening`."""
        if b"\n" not in self.source:
            return [first] * len(self.data)
        before = self.source.split(opening)[:-1]
        if len(before) != len(self.data):
            return [line + first - 1 for line in self.lines(self.data)]
        within = opening.count(b"\n")
        return list(accumulate((text.count(b"\n") + within for text in before), initial=first - within))[1:]

    def line(self, container: dict[str, Any], key: str) -> int:
        return self.lines(container)[list(container).index(key)] if key in container else 1


def loads(data: bytes | str) -> Any:
    """Parse JSON, with the NaN and half emojis that real logs hold. Raise `JSONDecodeError`."""
    try:
        value = orjson.loads(data)
    except orjson.JSONDecodeError:
        return _parsed_leniently(data if isinstance(data, str) else data.decode("utf-8", "replace"))
    if len(data) > 2 * limits.JSON_DEPTH and _too_deep(value):
        raise json.JSONDecodeError(_TOO_DEEP, "", 0)
    return value


def may_be_too_deep(lines: list[bytes]) -> bool:
    """A test cheap enough for every line of a large file."""
    return max(map(len, lines), default=0) > 2 * limits.JSON_DEPTH and any(
        line.count(b"{") + line.count(b"[") > limits.JSON_DEPTH for line in lines
    )


def split_values(text: str) -> Iterator[tuple[int, Any]]:
    """Values that follow one another, as `jq` prints them, each with its line."""
    spans, position = [], _skip(text, 0)
    while position < len(text):
        try:
            end = _DECODER.raw_decode(text, position)[1]
        except json.JSONDecodeError:
            raise
        except (RecursionError, ValueError):
            end = len(text)  # `loads` says what is wrong
        spans.append((position, end))
        position = _skip(text, end)
    for line, (start, end) in zip(_lines_at(text, (start for start, _ in spans)), spans, strict=True):
        yield line, loads(text[start:end])


def explain(error: json.JSONDecodeError) -> str:
    if error.msg == _TOO_DEEP:
        return _TOO_DEEP
    rest = error.doc[error.pos : error.pos + 200].strip()
    ends_early = error.pos and error.msg != "Extra data" and _UNFINISHED.fullmatch(rest)
    if ends_early or error.msg.startswith("Unterminated"):
        return "the JSON is cut off here. Copy the file again, or finish the run that wrote it."
    if rest.startswith(("'", "True", "False", "None")):
        return "this is not JSON but a value as Python prints it. Write it with json.dumps."
    if rest.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "this is the mark of a merge conflict. Resolve it."
    if rest.startswith("```"):
        return "this is a Markdown code fence, not JSON. Remove it."
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments. Remove this one."
    if rest.startswith(("}", "]", ",")) and (error.doc[: error.pos].rstrip() + rest[0]).endswith(
        (",}", ",]", "},")
    ):
        return f"JSON allows no trailing comma, as before column {error.colno + 1}. Remove it."
    return f"this is not valid JSON at column {error.colno}, near {rest[:30]!r} ({error.msg}). Mend it."


def _parsed_leniently(text: str) -> Any:
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise json.JSONDecodeError(_TOO_DEEP, "", 0) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("a number has thousands of digits", text, 0) from None
    if _too_deep(value):
        raise json.JSONDecodeError(_TOO_DEEP, "", 0)
    return _mended(value)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        # The members of all the lists and objects of a level, ten times faster than a loop would find them.
        if not (level := gc.get_referents(*level)):
            return False
    return any(isinstance(member, dict | list) for member in level)


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {well_formed(key): _mended(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item) for item in value]
    return well_formed(value) if isinstance(value, str) else value


def _route(data: Any, target: Any) -> list[str | int]:
    """The keys that lead to an object, searched level by level since it lies near the top."""
    level: list[tuple[list[str | int], Any]] = [([], data)]
    while level:
        if found := [keys for keys, value in level if value is target]:
            return found[0]
        level = [
            ([*keys, key], child)
            for keys, value in level
            for key, child in (value.items() if isinstance(value, dict) else enumerate(value))
            if isinstance(child, dict | list)
        ]
    raise LookupError("this container is not part of the file")


def _members(text: str, start: int) -> Iterator[tuple[str | int, int]]:
    """The key or index, and the offset, of each value of the container at `start` in valid JSON."""
    keyed, position, index = text[start] == "{", _skip(text, start + 1), 0
    while text[position] not in "]}":
        key: str | int = index
        if keyed:
            name, end = _DECODER.raw_decode(text, position)
            key, position = well_formed(name), _skip(text, end)
        yield key, position
        position, index = _skip(text, _DECODER.raw_decode(text, position)[1]), index + 1


def _lines_at(text: str, offsets: Iterable[int]) -> Iterator[int]:
    line, counted = 1, 0
    for offset in offsets:
        line, counted = line + text.count("\n", counted, offset), offset
        yield line


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position
