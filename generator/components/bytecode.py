"""Compiled templates, kept where Python keeps Marbre's own bytecode and on the same terms.

They are never kept in the publication, where a file that a contributor planted would be run as code.
"""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

FOLDER = Path(cache_from_source(__file__)).parent


class Bytecode(FileSystemBytecodeCache):
    def __init__(self, code: str, *, sandboxed: bool) -> None:
        """Jinja checks a template's text alone, but its bytecode also depends on these two."""
        super().__init__(str(FOLDER), "sandboxed-%s.jinja" if sandboxed else "%s.jinja")
        self._code = code

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._code + source)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):  # Marbre may be installed read-only.
                super().dump_bytecode(bucket)
