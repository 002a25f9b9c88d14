"""JSON Lines and JSON files, each record with the line where it starts."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from generator.readers import limits
from generator.readers.blocks import Block, Input, Record
from generator.readers.paths import MISSING, explain_missing, lookup
from generator.readers.streams import utf8_chunks, whole
from generator.readers.values import well_formed

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,:]*")
_TOO_DEEP = f"this JSON is nested over the limit of {limits.JSON_DEPTH} levels."


def loads(data: bytes | str) -> Any:
    """Parse JSON, with the NaN and half emojis that real logs hold. Raise `JSONDecodeError`."""
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        text = data if isinstance(data, str) else data.decode("utf-8", "replace")
    try:
        return _mended(_DECODER.decode(text))
    except RecursionError:
        raise json.JSONDecodeError(_TOO_DEEP, text, 0) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("a number has thousands of digits", text, 0) from None


def _mended(value: Any, depth: int = 0) -> Any:
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {well_formed(key): _mended(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item, depth + 1) for item in value]
    return well_formed(value) if isinstance(value, str) else value


def explain(error: json.JSONDecodeError) -> str:
    if error.msg == _TOO_DEEP:
        return _TOO_DEEP
    rest = error.doc[error.pos : error.pos + 200].strip()
    if error.msg.startswith("Unterminated") or (re.fullmatch(r"[\w.\\-]*", rest) and error.pos):
        return "the JSON is cut off here. Copy the file again, or finish the run that wrote it."
    if rest.startswith("'"):
        return "this is not JSON: it has single quotes, as Python prints them. Write it with json.dumps."
    if rest.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "this is the mark of a merge conflict. Resolve it."
    return f"this is not valid JSON at column {error.colno}, near {rest[:30]!r} ({error.msg}). Mend it."


def read_jsonl(given: Input) -> Iterator[Block]:
    first = 1
    for chunk in utf8_chunks(given):
        lines = chunk.split(b"\n")
        if not lines[-1]:
            lines.pop()
        if len(chunk) > limits.LINE:
            raise given.refusal(first, f"this line is over the limit of {limits.megabytes(limits.LINE)}.")
        numbers: Sequence[int] = range(first, first + len(lines))
        try:
            records = list(map(orjson.loads, lines))
            sound = set(map(type, records)) == {dict}
        except orjson.JSONDecodeError:
            sound = False
        if not sound:
            records, numbers = _line_by_line(given, lines, first)
        first += len(lines)
        yield Block(given.file, "jsonl", records, numbers)


def _line_by_line(given: Input, lines: list[bytes], first: int) -> tuple[list[Record], list[int]]:
    records, numbers = [], []
    for number, line in enumerate(lines, first):
        # Files joined with `cat` keep the byte-order mark of each.
        if not (line := line.removeprefix(b"\xef\xbb\xbf").strip(b" \t\r\x1a")):
            continue
        try:
            record = loads(line)
        except json.JSONDecodeError as error:
            given.error("json", number, explain(error))
            continue
        if isinstance(record, dict):
            records.append(record)
            numbers.append(number)
        else:
            given.error("object", number, _NOT_OBJECT)
    return records, numbers


_NOT_OBJECT = 'a row must be a JSON object, such as {"id": 1}. Mend it.'


@dataclass(frozen=True)
class JsonFile:
    data: Any
    text: str

    def lines(self, container: Any) -> list[int]:
        """The line where each member of one of the file's lists or objects starts."""
        data, start = self.data, _skip(self.text, 0)
        for key in _route(data, container) or ():
            start, data = dict(_members(self.text, start))[key], data[key]
        lines, line, counted = [], 1, 0
        for offset in dict(_members(self.text, start)).values():
            line += self.text.count("\n", counted, offset)
            lines.append(line)
            counted = max(counted, offset)
        return lines

    def line(self, container: Any, key: str) -> int:
        return self.lines(container)[list(container).index(key)]


def _route(data: Any, target: Any, depth: int = 8) -> list[str | int] | None:
    """The keys that lead to an object, searched level by level since it lies near the top."""
    level: list[tuple[list[str | int], Any]] = [([], data)]
    for _ in range(depth):
        if found := [keys for keys, value in level if value is target]:
            return found[0]
        level = [
            ([*keys, key], child)
            for keys, value in level
            for key, child in (value.items() if isinstance(value, dict) else enumerate(value))
            if isinstance(child, dict | list)
        ]
    return None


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


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def parse_json(given: Input) -> JsonFile:
    text = whole(given, utf8_chunks(given)).decode("utf-8")
    try:
        return JsonFile(loads(text), text)
    except json.JSONDecodeError as error:
        line = text.rstrip().count("\n") + 1 if error.msg.startswith("Unterminated") else error.lineno
        raise given.refusal(min(line, text.rstrip().count("\n") + 1), explain(error)) from None


def read_json_rows(given: Input, document: JsonFile) -> Block:
    """The rows of a list, those of an object keyed by id, or else the file as one row."""
    data, path = document.data, given.source.path
    if path and path != ".":
        data = lookup(document.data, path)
        if data is MISSING:
            raise given.refusal(1, f"this file has no {path!r}. {explain_missing(document.data, path)}")
    if not isinstance(data, list | dict):
        raise given.refusal(1, f"{path or 'this file'} holds no list of rows. Set `path` to the list.")
    if isinstance(data, dict) and (path == "." or not _is_keyed(data)):
        return Block(given.file, "json", [data], [1])
    items = [{"key": key, **item} for key, item in data.items()] if isinstance(data, dict) else data
    records, lines = [], []
    for item, line in zip(items, document.lines(data), strict=True):
        if isinstance(item, dict):
            records.append(item)
            lines.append(line)
        else:
            given.error("object", line, _NOT_OBJECT)
    return Block(given.file, "json", records, lines)


def _is_keyed(data: Record) -> bool:
    values = list(data.values())
    return len(values) > 1 and all(
        isinstance(item, dict) and item.keys() & values[0].keys() for item in values
    )


def lists_of_rows(data: Any, prefix: str = "", depth: int = 3) -> Iterator[tuple[str, int]]:
    """The path and length of each list of objects inside an object."""
    for key, value in data.items() if isinstance(data, dict) and depth else ():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield prefix + key, len(value)
        yield from lists_of_rows(value, f"{prefix}{key}.", depth - 1)
