"""Members of a zip, read within the limits: a workbook, an Inspect log, or one data file."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import zstandard

from generator import limits
from generator.data_classes import immutable
from generator.readers.blocks import Input
from generator.readers.streams import is_gzip, raw_chunks, too_expanded, whole

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")
_DAMAGED = "this file is cut off or damaged. Copy it again, or finish the run that wrote it."
_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError)
# What archivers add, and what publishers put beside their data.
_NOT_DATA = re.compile(
    r"(^|/)(\.[^./]|__MACOSX/|(Thumbs\.db|desktop\.ini|(README|LISEZMOI|LICEN[CS]E)(\.md|\.txt)?)$)|/$",
    re.IGNORECASE,
)


@immutable
class Archive:
    """An open zip. Where a name repeats, `members` has its last version, as Inspect expects."""

    given: Input
    stream: IO[bytes]
    zip: zipfile.ZipFile
    members: dict[str, zipfile.ZipInfo]

    def data_file(self) -> str:
        """The name of the one member that holds data."""
        names = [name for name in self.zip.namelist() if not _NOT_DATA.search(name)]
        if len(names) != 1:
            listed = f" ({', '.join(names[:3])}{', …' if names[3:] else ''})" if names else ""
            message = f"this zip holds {len(names)} data files{listed}. Unzip it, or zip each file alone."
            raise self.given.refusal(1, message)
        if not self.streams(names[0]):
            raise self.given.refusal(1, "this zip is inside another, or uses Zstandard. Unzip it.")
        return names[0]

    def streams(self, name: str) -> bool:
        """Whether a member can be read as a file of its own."""
        return self.members[name].compress_type != _ZSTANDARD and not self.given.member

    def read(self, name: str) -> bytes:
        member = self.members[name]
        if member.file_size > limits.DOCUMENT:
            limit = limits.megabytes(limits.DOCUMENT)
            raise self.given.refusal(1, f"its part {name!r} is over the limit of {limit}. Split the file.")
        try:
            if member.compress_type == _ZSTANDARD:
                return self._zstandard(member)
            # The stated size bounds what is decompressed, even when it lies.
            with self.zip.open(member) as content:
                return content.read(member.file_size + 1)
        except _FAULTS:
            raise self.given.refusal(1, _DAMAGED) from None

    def _zstandard(self, member: zipfile.ZipInfo) -> bytes:
        """Python's zipfile reads this method only from 3.14."""
        self.stream.seek(member.header_offset)
        self.stream.seek(sum(_LOCAL_HEADER.unpack(self.stream.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
        packed = self.stream.read(min(member.compress_size, limits.DOCUMENT))
        try:
            frames = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
            data = frames.read(member.file_size + 1)
        except zstandard.ZstdError:
            raise zipfile.BadZipFile from None
        if len(data) != member.file_size or zlib.crc32(data) != member.CRC:
            raise zipfile.BadZipFile
        return data


@contextmanager
def open_archive(given: Input) -> Iterator[Archive]:
    size = given.file.path.stat().st_size
    with given.file.path.open("rb") as file:
        packed = given.member or is_gzip(given)
        stream = io.BytesIO(whole(given, raw_chunks(given.unwatched))) if packed else file
        try:
            opened = zipfile.ZipFile(stream)
        except _FAULTS:
            raise given.refusal(1, _DAMAGED) from None
        members = {member.filename: member for member in opened.infolist()}
        _check(given, list(members.values()), limits.decompressed(size))
        yield Archive(given, stream, opened, members)
    if given.progress:
        given.progress(size)


def _check(given: Input, members: list[zipfile.ZipInfo], most: int) -> None:
    if sum(member.file_size for member in members) > most:
        raise too_expanded(given, most)
    for member in members:
        if member.flag_bits & 1:
            raise given.refusal(1, "this zip has a password. Save it without one.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, _ZSTANDARD):
            raise given.refusal(1, "this zip uses neither Deflate nor Zstandard. Save it again.")
