"""A data file as UTF-8 in pieces, decompressed and within the limits."""

import codecs
import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from generator.readers import limits
from generator.readers.blocks import Input
from generator.readers.text import GUESSED, declared_encoding, holds_utf8

# Small enough for a block's records to stay in the processor's cache.
CHUNK = 1 << 17
_GZIP = b"\x1f\x8b"


def raw_chunks(given: Input) -> Iterator[bytes]:
    """The file's bytes, decompressed if it is gzip."""
    try:
        with given.file.path.open("rb") as file:
            packed = file.peek(2).startswith(_GZIP)
            stream = gzip.GzipFile(fileobj=file) if packed else file
            most = limits.decompressed(given.file.path.stat().st_size)
            size = position = lines = 0
            while chunk := stream.read(CHUNK):
                if packed:
                    size, lines = size + len(chunk), lines + chunk.count(b"\n")
                if size > most:
                    raise too_expanded(given, most)
                if given.progress:
                    given.progress(file.tell() - position)
                    position = file.tell()
                yield chunk
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise given.refusal(lines + 1, "this gzip file is cut off or damaged. Copy it again.") from None
    except OSError as error:
        raise given.refusal(1, f"this file cannot be read: {error.strerror}.") from None


def too_expanded(given: Input, most: int) -> Exception:
    message = (
        f"decompressed, this file is over its limit of {limits.megabytes(most)}. Archive it uncompressed."
    )
    return given.refusal(1, message)


def head(given: Input) -> bytes:
    """The first bytes, from which the format is recognised."""
    return next(raw_chunks(replace(given, progress=None)), b"")


def utf8_chunks(given: Input) -> Iterator[bytes]:
    """The file as UTF-8 without a byte-order mark, in pieces that end with a line."""
    chunks = raw_chunks(given)
    first = next(chunks, b"")
    encoding = declared_encoding(first) or given.source.encoding
    if encoding in (None, "utf-8", "utf-8-sig"):
        whole = _whole_lines(given, chain([first.removeprefix(codecs.BOM_UTF8)], chunks))
        return _checked(given, whole, may_guess=encoding is None)
    return _whole_lines(given, _transcoded(given, chain([first], chunks), encoding))


def whole(given: Input, chunks: Iterable[bytes]) -> bytes:
    """All the pieces, for a format that cannot be streamed."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > limits.DOCUMENT:
            most = limits.megabytes(limits.DOCUMENT)
            raise given.refusal(1, f"this file is over the limit of {most}. Split it, or save it as JSONL.")
    return bytes(data)


def _whole_lines(given: Input, chunks: Iterable[bytes]) -> Iterator[bytes]:
    pending: list[bytes] = []
    size = 0
    for chunk in chunks:
        # A carriage return at the very end may be half of a CRLF.
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end:
            yield b"".join([*pending, chunk[:end]])
            pending, size = [], 0
        pending.append(chunk[end:])
        size += len(chunk) - end
        if size > limits.DOCUMENT:
            raise given.refusal(
                1, f"this file has a line over {limits.megabytes(limits.DOCUMENT)}. Split it."
            )
    if size:
        yield b"".join(pending)


def _checked(given: Input, chunks: Iterable[bytes], *, may_guess: bool) -> Iterator[bytes]:
    """Pass UTF-8 on. Fall back on cp1252 only if no part of the file proves to be UTF-8."""
    guessed_at = None
    for index, chunk in enumerate(chunks):
        if chunk.isascii():
            yield chunk
            continue
        try:
            chunk.decode("utf-8")
        except UnicodeDecodeError as error:
            if error.reason == "unexpected end of data" and guessed_at is None and chunk[:1] in b"{[":
                raise given.refusal(_line(given, index, chunk, error.start), _CUT) from None
            if guessed_at is None:
                guessed_at = _line(given, index, chunk, error.start)
            if not may_guess or holds_utf8(chunk):
                raise given.refusal(guessed_at, _MIXED) from None
            given.note(guessed_at, GUESSED)
            yield b"".join(_transcoded(given, [chunk], "cp1252", guessed_at))
        else:
            if guessed_at is not None:
                raise given.refusal(guessed_at, _MIXED)
            may_guess = False
            yield chunk


_CUT = "the file is cut off in the middle of a character. Copy it again."
_MIXED = (
    "this line is not UTF-8, unlike the rest of the file: it is damaged, or was saved by another program. "
    "Save the whole file as UTF-8."
)


def _line(given: Input, index: int, chunk: bytes, offset: int) -> int:
    """Reads the file again, so that sound files do not pay for counting their lines."""
    earlier = zip(range(index), _whole_lines(given, raw_chunks(replace(given, progress=None))), strict=False)
    return sum(piece.count(b"\n") for _, piece in earlier) + chunk.count(b"\n", 0, offset) + 1


def _transcoded(given: Input, chunks: Iterable[bytes], encoding: str, line: int = 1) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            line += text.count("\n")
            yield text.encode("utf-8")
        decoder.decode(b"", final=True)
    except UnicodeError:
        message = f"this file is cut off, or is not {encoding}. Save it as UTF-8, or set `encoding`."
        raise given.refusal(line, message) from None
