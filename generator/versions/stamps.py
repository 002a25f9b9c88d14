"""The lines of chiffres.json that freezing sets, read and written without parsing the figures."""

import re
from collections.abc import Sequence

import orjson

from generator.data_classes import immutable

# Only the members of the top object are indented by one space.
_MEMBER = rb'\n "%s": ([^\n]*),\n'


@immutable
class Stamp:
    study: str
    version: int
    fingerprint: str
    corrections: tuple[str, ...]


def stamped(data: bytes, version: int, corrections: Sequence[str]) -> bytes:
    for key, value in ((b"version", version), (b"corrections", corrections)):
        found = re.search(_MEMBER % key, data)
        assert found, "these bytes were not written by figures.stored.dump"
        if found[1] != (text := orjson.dumps(value)):
            view = memoryview(data)  # The file may have megabytes.
            data = b"".join((view[: found.start(1)], text, view[found.end(1) :]))
    return data


def stamp_of(data: bytes) -> Stamp | None:
    """None for a damaged file."""
    keys = ("study", "version", "fingerprint", "corrections")
    lines = {key: found[1] for key in keys if (found := re.search(_MEMBER % key.encode(), data))}
    try:
        laid_out = len(lines) == len(keys)
        stored = {key: orjson.loads(line) for key, line in lines.items()} if laid_out else orjson.loads(data)
        corrections = tuple(map(str, stored["corrections"]))
        return Stamp(str(stored["study"]), int(stored["version"]), str(stored["fingerprint"]), corrections)
    except (KeyError, TypeError, ValueError):
        return None
