"""A zip's member, compressed ahead of the zip: once, however many zips then take it."""

import hashlib
import zlib
from collections.abc import Iterable

import msgspec

# zlib's quickest level. ISA-L is quicker still, but its bytes can differ from one process to the next.
LEVEL = 1


class Deflated(msgspec.Struct):
    data: bytes
    # Of the file itself.
    size: int
    crc: int
    sha256: str

    def dump(self) -> bytes:
        return msgspec.msgpack.encode(self)


def deflate(blocks: Iterable[bytes]) -> Deflated:
    compressor, digest = zlib.compressobj(LEVEL, wbits=-15), hashlib.sha256()
    parts, size, crc = [], 0, 0
    for block in blocks:
        parts.append(compressor.compress(block))
        digest.update(block)
        size, crc = size + len(block), zlib.crc32(block, crc)
    return Deflated(b"".join((*parts, compressor.flush())), size, crc, digest.hexdigest())


def load_deflated(data: bytes) -> Deflated:
    return msgspec.msgpack.decode(data, type=Deflated)
