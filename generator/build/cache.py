"""Results of earlier steps, as JSON and files named by their SHA-256. Nothing in it is ever executed."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

import orjson

from generator.digests import digest, file_digest

FOLDER = ".marbre"
_FAILURES_KEPT = 3

Files = dict[str, str]  # a file's name to its SHA-256
# The folders among the files of a computed study.
EVIDENCE = "evidence/"
VERDICTS = "verdicts/"


def within(files: Files, folder: str) -> Files:
    return {name.removeprefix(folder): sha for name, sha in files.items() if name.startswith(folder)}


class CacheEntry(TypedDict):
    value: str | None  # the SHA-256 of its JSON, which is a blob
    files: Files
    problems: list[Any]


class DamagedCacheError(Exception):
    """A stored file is gone or altered. The build starts again without the cache."""


class Blobs:
    """Files by content. Each is checked against its name when it is read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, data: bytes) -> str:
        self.scratch().write_bytes(data)
        return self.keep_scratch(digest(data))

    def put_all(self, files: Iterable[tuple[str, bytes]], prefix: str = "") -> Files:
        return {prefix + name: self.put(data) for name, data in files}

    def scratch(self) -> Path:
        """Where this process may write one file, before `keep_scratch`."""
        return self.folder / f"scratch-{os.getpid()}"

    def keep_scratch(self, sha: str) -> str:
        self.scratch().replace(self.folder / sha)
        return sha

    def read(self, sha: str) -> bytes:
        with suppress(OSError):
            if digest(data := self._path(sha).read_bytes()) == sha:
                return data
        raise DamagedCacheError

    def size(self, sha: str) -> int:
        """0 for a file that is gone: that is found when it is needed."""
        with suppress(OSError):
            return self._path(sha).stat().st_size
        return 0

    def checked_path(self, sha: str) -> Path:
        with suppress(OSError):
            if file_digest(path := self._path(sha)) == sha:
                return path
        raise DamagedCacheError

    def _path(self, sha: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{64}", sha):
            raise DamagedCacheError
        return self.folder / sha


class Cache:
    """Entries by key. It keeps those of the last good build and of a few failed ones since."""

    def __init__(self, folder: Path, *, reuse: bool = True) -> None:
        self.blobs = Blobs(folder / "blobs")
        self._index = folder / "index"
        # The keys that each of those builds used.
        self._entries, self._builds = self._stored()
        self._reuse = reuse
        self._used: dict[str, CacheEntry] = {}
        self._new: list[str] = []
        self.blobs.folder.mkdir(parents=True, exist_ok=True)

    def get(self, key: str) -> CacheEntry | None:
        if entry := (self._entries if self._reuse else self._used).get(key):
            self._used[key] = entry
        return entry

    def put(self, key: str, entry: CacheEntry) -> None:
        self._entries[key] = self._used[key] = entry
        self._new.append(key)

    def discard_new(self) -> None:
        """Drop the entries made since the last pruning."""
        for key in self._new:
            self._entries.pop(key, None)
            self._used.pop(key, None)

    def forget(self) -> None:
        self._entries, self._used = {}, {}
        self._sweep()

    def prune(self, *, failed: bool = False) -> None:
        """End a build, and drop the entries that are no longer kept."""
        good, *attempts = self._builds
        used = list(self._used)
        self._builds = [good, *[*attempts, used][-_FAILURES_KEPT:]] if failed else [used]
        kept = (key for keys in self._builds for key in keys if key in self._entries)
        self._entries, self._used, self._new = {key: self._entries[key] for key in kept}, {}, []
        self._sweep()

    def save(self, *, failed: bool = False) -> None:
        with suppress(OSError):  # A cache that cannot be saved only costs time.
            self.prune(failed=failed)
            body = orjson.dumps({"entries": self._entries, "builds": self._builds})
            self.blobs.scratch().write_bytes(digest(body).encode() + body)
            self.blobs.scratch().replace(self._index)

    def _sweep(self) -> None:
        wanted = {
            sha for entry in self._entries.values() for sha in (entry["value"], *entry["files"].values())
        }
        for item in os.scandir(self.blobs.folder):
            if item.name not in wanted:
                remove(Path(item.path))

    def _stored(self) -> tuple[dict[str, CacheEntry], list[list[str]]]:
        with suppress(OSError, KeyError):
            data = self._index.read_bytes()
            if digest(data[64:]).encode() == data[:64]:
                stored = orjson.loads(data[64:])
                return stored["entries"], stored["builds"]
        return {}, [[]]


def lasting_cache(root: Path, *, reuse: bool) -> Cache:
    """The publication's cache."""
    folder = root / FOLDER
    for path in (folder, folder / "blobs"):
        if path.is_symlink() or path.is_file():
            path.unlink()
    cache = Cache(folder, reuse=reuse)
    if not os.path.lexists(ignore := folder / ".gitignore"):
        ignore.write_text("*\n", encoding="utf-8")
    return cache


@contextmanager
def temporary_cache() -> Iterator[Cache]:
    """An empty cache outside the publication, for the commands that write nothing there."""
    with TemporaryDirectory(prefix="marbre-") as folder:
        yield Cache(Path(folder))


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
