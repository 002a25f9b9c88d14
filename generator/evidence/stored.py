"""The files of `lignes/`: JSON handed to one callback, since a page opened as a file cannot fetch."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

MANIFEST = "manifest.js"
_CALL = b"marbreEvidence("

Value = str | int | float | bool | None


@dataclass(frozen=True)
class Chunk:
    """Consecutive rows of a table, with what lets a reader skip them unopened."""

    file: str
    rows: int
    holds: Mapping[str, Sequence[str]]  # every value of a dimension's column, where they are few
    zero: Sequence[str]  # the summed columns and flags that no row sets
    full: Sequence[str]  # those that every row sets
    units: Sequence[int]  # the lowest and highest rank of its units, to find the other half of a pair


@dataclass(frozen=True)
class Table:
    name: str
    label: str  # what a row is, in French and in the plural
    unit: str
    rows: int
    columns: Sequence[str]
    headings: Mapping[str, str]  # the columns to show, in order, with their French headings
    errors: Mapping[str, str]  # flag column to its kind of error, in French
    chunks: Sequence[Chunk]


def serialised(payload: object) -> bytes:
    try:
        return orjson.dumps(payload, option=orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError:
        # Real logs hold halves of surrogate pairs, which UTF-8 cannot.
        text = json.dumps(payload, ensure_ascii=False, separators=(",", ":"), default=_plain)
        return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()


def script(name: str, data: bytes) -> bytes:
    return b"".join((_CALL, orjson.dumps(name), b",", data, b");\n"))


def payload(data: bytes) -> Any:
    return orjson.loads(memoryview(data)[data.index(b",") + 1 : -len(b");\n")])


def load_tables(data: bytes) -> dict[str, Table]:
    tables = payload(data)["tables"]
    return {t["name"]: Table(**t | {"chunks": [Chunk(**chunk) for chunk in t["chunks"]]}) for t in tables}


def _plain(value: Any) -> object:
    return value.tolist() if hasattr(value, "tolist") else vars(value)
