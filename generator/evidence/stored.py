"""The files of `lignes/`: JSON handed to one callback, since a page opened as a file cannot fetch.

| File | Holds |
|---|---|
| manifest.js | the tables, the measures, and which file holds what |
| t<table>-… | consecutive verdicts, by column |
| c<table>-<citation>-… | the archived rows that those verdicts cite, in the same form |
| texts-… | the long texts of a large study, each once, deflated and in base 64 |
| cells-…, anchors-… | the cells of a large study, and the figure that each anchor stands for |
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import orjson

from generator.data_classes import immutable

MANIFEST = "manifest.js"
# Up to this many cells, the manifest and the page of definitions hold them all.
FEW_CELLS = 4000
_CALL = b"marbreEvidence("

Value = str | int | float | bool | None
File = tuple[str, bytes]


@immutable
class Chunk:
    """Consecutive rows of a table, with what lets a reader skip them unopened."""

    file: str
    rows: int
    holds: Mapping[str, Sequence[str]]  # every value of a dimension's column, where they are few
    zero: Sequence[str]  # the summed columns and flags that no row sets
    full: Sequence[str]  # those that every row sets
    units: Sequence[int]  # the lowest and highest rank of its units, to find the other half of a pair


@immutable
class Cited:
    """Rows that verdicts cite: `text`, `file`, `line`, maybe `about`, and the `size` of their group."""

    role: str
    heading: str
    column: str  # for each verdict, the place of the first row of the group that it cites
    files: Sequence[tuple[str, int]]  # each with its number of rows


@immutable
class Table:
    name: str
    label: str  # what a row is, in French and in the plural
    unit: str
    rows: int
    columns: Sequence[str]
    headings: Mapping[str, str]  # the columns to show, in order, with their French headings
    errors: Mapping[str, str]  # flag column to its kind of error, in French
    chunks: Sequence[Chunk]
    citations: Sequence[Cited] = ()


def serialised(payload: object) -> bytes:
    try:
        return orjson.dumps(payload, option=orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError:
        # Real logs hold halves of surrogate pairs, which UTF-8 cannot.
        text = json.dumps(payload, ensure_ascii=False, separators=(",", ":"), default=_plain)
        return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()


def script(name: str, data: bytes) -> File:
    return name, b"".join((_CALL, orjson.dumps(name), b",", data, b");\n"))


def named_by_content(prefix: str, data: bytes, *, deflated: bool = False) -> File:
    """With its checksum in its name, a cached manifest cannot lead to the rows of another version."""
    # Level 1 takes two thirds of the time of level 4, for a sixth more bytes.
    stored = b'"%b"' % b64encode(zlib.compress(data, 1)) if deflated else data
    return script(f"{prefix}-{zlib.crc32(data):08x}.js", stored)


def payload(data: bytes) -> Any:
    found = orjson.loads(memoryview(data)[data.index(b",") + 1 : -len(b");\n")])
    return orjson.loads(zlib.decompress(b64decode(found))) if isinstance(found, str) else found


def load_tables(manifest: Mapping[str, Any]) -> dict[str, Table]:
    def table(stored: dict[str, Any]) -> Table:
        chunks = [Chunk(**chunk) for chunk in stored["chunks"]]
        return replace(Table(**stored), chunks=chunks, citations=[Cited(**c) for c in stored["citations"]])

    return {stored["name"]: table(stored) for stored in manifest["tables"]}


def _plain(value: Any) -> object:
    return value.tolist() if hasattr(value, "tolist") else vars(value)
