"""Writes a zip that depends on nothing but its files: no clock, owner or system."""

import hashlib
import stat
import zipfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from isal import isal_zlib

from generator.datasets.model import Entry, Role

_BLOCK = 1 << 20
_UNIX = 3


class Packer:
    def __init__(self, archive: zipfile.ZipFile, top: str) -> None:
        self._archive, self._top = archive, top
        self.entries: list[Entry] = []

    def add(self, name: str, role: Role, content: bytes | Path) -> Entry:
        if isinstance(content, bytes):
            return self._write(name, role, len(content), [content])
        with content.open("rb", buffering=0) as file:
            return self._write(name, role, content.stat().st_size, iter(partial(file.read, _BLOCK), b""))

    def _write(self, name: str, role: Role, size: int, blocks: Iterable[bytes]) -> Entry:
        member = zipfile.ZipInfo(f"{self._top}/{name}", (1980, 1, 1, 0, 0, 0))
        member.create_system = _UNIX
        member.external_attr = (stat.S_IFREG | 0o644) << 16
        member.compress_type = zipfile.ZIP_DEFLATED
        member.file_size = size  # from which zipfile knows when it needs Zip64
        digest = hashlib.sha256()
        with self._archive.open(member, "w") as stream:
            # ISA-L deflates as tightly as zlib's level 1, over three times as fast. zipfile has no public
            # way to choose it; should this attribute be renamed, zlib does the work.
            vars(stream)["_compressor"] = isal_zlib.compressobj(1, isal_zlib.DEFLATED, -15)
            for block in blocks:
                digest.update(block)
                stream.write(block)
        self.entries.append(Entry(name, member.file_size, digest.hexdigest(), role))
        return self.entries[-1]
