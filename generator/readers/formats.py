"""Recognises a file's format from its content, and hands it to its reader."""

from collections.abc import Iterator

from generator.readers.blocks import Block, Input
from generator.readers.json_files import parse_json, read_json_rows, read_jsonl


def read_file(given: Input) -> Iterator[Block]:
    if given.file.name.endswith(".json"):
        yield read_json_rows(given, parse_json(given))
    else:
        yield from read_jsonl(given)
