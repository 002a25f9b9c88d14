"""Everything that a build depends on, by content: the publication, the templates and Marbre's own code."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from generator.config.folder import walk
from generator.data_classes import immutable
from generator.digests import file_digest, file_digests, key
from generator.problems import Problems

PACKAGE = Path(__file__).resolve().parent.parent
FOLDERS = ("content", "data", "templates")
# File systems date changes coarsely, so a file younger than this may change again under the same stamp.
_SETTLED_NS = 2_000_000_000


class Stamp(NamedTuple):
    """What changes when a file does."""

    changed: int
    modified: int
    size: int
    inode: int


def stamp(status: os.stat_result) -> Stamp:
    return Stamp(status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino)


def template_folders(root: Path) -> list[Path]:
    """The publication's templates, then the packaged ones: inside a wheel, or beside a checkout's code."""
    packaged = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
    own = root / "templates"
    return [own, packaged] if own.is_dir() and own != packaged else [packaged]


@immutable
class Snapshot:
    root: Path
    paths: Mapping[str, Path]  # by name from the root
    digests: Mapping[Path, str]
    stamps: Mapping[Path, Stamp]
    taken: int
    code: str  # Marbre, its templates, its libraries and Python

    def under(self, prefix: str = "") -> dict[str, str]:
        return {name: self.digests[path] for name, path in self.paths.items() if name.startswith(prefix)}

    def digest(self, path: Path) -> str:
        return self.digests.get(path) or file_digest(path)

    def size(self, name: str) -> int:
        return self.stamps[self.paths[name]].size

    def changed(self) -> str | None:
        """A file modified since it was hashed: what was made from it would be filed under its old content."""
        moved = (
            n
            for n, path in self.paths.items()
            if not path.exists() or stamp(path.stat()) != self.stamps[path]
        )
        return next(moved, None)


def take_snapshot(root: Path, problems: Problems, previous: Snapshot | None = None) -> Snapshot:
    """Hash every input. Only a running preview passes `previous`, to spare the files left untouched."""
    taken = time.time_ns()
    paths = dict(_files(root, problems))
    stamps = {path: stamp(path.stat()) for path in paths.values()}
    kept = {}
    if previous:
        settled = (p for p, s in stamps.items() if max(s.changed, s.modified) < previous.taken - _SETTLED_NS)
        kept = {p: previous.digests[p] for p in settled if previous.stamps.get(p) == stamps[p]}
    digests = kept | file_digests([path for path in stamps if path not in kept])
    return Snapshot(root, paths, digests, stamps, taken, previous.code if previous else _code_digest())


def _files(root: Path, problems: Problems) -> Iterator[tuple[str, Path]]:
    for folder in FOLDERS:
        for name, path in walk(root / folder, root, problems):
            yield f"{folder}/{name}", path


def _code_digest() -> str:
    files: list[Path] = []
    for top in (PACKAGE, template_folders(PACKAGE)[-1]):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            files += [Path(folder, name) for name in names]
    # The names of the metadata folders give each library's version, far sooner than importlib.metadata.
    searched = (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    libraries = sorted(path.name for folder in searched for path in folder.glob("*.dist-info"))
    return key(sys.version, libraries, sorted((str(path), file_digest(path)) for path in files))
