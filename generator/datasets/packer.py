"""Writes a zip that depends on nothing but its files: no clock, owner or system."""

import hashlib
import io
import stat
import zipfile
from pathlib import Path

from generator.datasets.deflated import LEVEL, Deflated
from generator.datasets.model import Role, ZipEntry

_BLOCK = 1 << 20
_UNIX, _MODE = 3, (stat.S_IFREG | 0o644) << 16
# How zip, gzip, zstd, xz, Parquet, PNG and JPEG files start.
_COMPRESSED = (b"PK\x03\x04", b"\x1f\x8b", b"(\xb5/\xfd", b"\xfd7zXZ", b"PAR1", b"\x89PNG", b"\xff\xd8\xff")
_LARGE = 2_000_000_000


def open_zip(target: Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=LEVEL)


class Packer:
    def __init__(self, archive: zipfile.ZipFile, top: str) -> None:
        self._archive, self._top = archive, top
        self.entries: list[ZipEntry] = []

    def add(self, name: str, role: Role, content: bytes | Path) -> ZipEntry:
        path, digest = f"{self._top}/{name}", hashlib.sha256()
        size = len(content) if isinstance(content, bytes) else content.stat().st_size
        with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
            block = file.read(_BLOCK)
            # A member opened by name takes the archive's compression, and the date 1980-01-01.
            compressed = block.startswith(_COMPRESSED)
            self._archive.compression = zipfile.ZIP_STORED if compressed else zipfile.ZIP_DEFLATED
            with self._archive.open(path, "w", force_zip64=size > _LARGE) as stream:
                while block:
                    digest.update(block)
                    stream.write(block)
                    block = file.read(_BLOCK)
        member = self._archive.getinfo(path)
        member.create_system, member.external_attr = _UNIX, _MODE
        self.entries.append(ZipEntry(name, member.file_size, digest.hexdigest(), role))
        return self.entries[-1]

    def add_deflated(self, name: str, role: Role, file: Deflated) -> None:
        """zipfile has no call that takes what is already compressed."""
        archive, member = self._archive, zipfile.ZipInfo(f"{self._top}/{name}")
        assert archive.fp
        member.compress_type, member.compress_size = zipfile.ZIP_DEFLATED, len(file.data)
        member.CRC, member.file_size, member.header_offset = file.crc, file.size, archive.start_dir
        member.create_system, member.external_attr = _UNIX, _MODE
        archive.start_dir += archive.fp.write(member.FileHeader() + file.data)
        archive.filelist.append(member)
        self.entries.append(ZipEntry(name, file.size, file.sha256, role))
