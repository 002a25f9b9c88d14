"""The files of a study. Readers open nothing else, so no name in data can lead outside."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from generator.data_classes import immutable
from generator.problems import Problems

SETTINGS = "study.yaml"
FIGURES = "chiffres.json"
_CACHES = frozenset({"__pycache__", "Thumbs.db", "desktop.ini"})
_UNLISTABLE = re.compile(r"[\x00-\x1f\\\ud800-\udfff]")
_BAD_NAME = "this name cannot be told from another or listed in a checksum file. Rename it."


@immutable
class StudyFile:
    name: str  # NFC POSIX path within the study: "raw/a.jsonl", or "uses/tri/raw/a.jsonl"
    path: Path
    relpath: str  # its path in messages: "data/tri/raw/a.jsonl"

    @property
    def is_evidence(self) -> bool:
        leaf = self.name.rpartition("/")[2]
        return not (self.name == SETTINGS or leaf.startswith("README") or leaf.endswith(".py"))


@immutable
class StudyFolder:
    """Every file of a study but its figures and history, sorted by name."""

    name: str
    path: Path
    relpath: str
    files: Mapping[str, StudyFile]

    @property
    def evidence(self) -> list[StudyFile]:
        return [file for file in self.files.values() if file.is_evidence]

    def match(self, pattern: str) -> list[tuple[StudyFile, dict[str, str]]]:
        """The evidence files that a glob names, each with what its `{field}` parts captured."""
        expression = glob_expression(pattern)
        found = ((file, expression.fullmatch(file.name)) for file in self.evidence)
        return [(file, match.groupdict()) for file, match in found if match]

    def using(self, other: "StudyFolder") -> "StudyFolder":
        """This study with the evidence of another under `uses/<study>/`."""
        files = dict(self.files)
        for file in other.evidence:
            name = f"uses/{other.name}/{file.name}"
            files[name] = StudyFile(name, file.path, file.relpath)
        return StudyFolder(self.name, self.path, self.relpath, dict(sorted(files.items())))


def open_study(path: Path, root: Path, problems: Problems) -> StudyFolder:
    """List the study in `path`. `root` is the publication, which no link may leave."""
    study, relpath = nfc(path.name), relpath_of(path, root)
    if _UNLISTABLE.search(study):
        problems.error(relpath, 1, _BAD_NAME)
        return StudyFolder(study, path, relpath, {})
    files = {
        name: StudyFile(name, file, relpath_of(file, root))
        for name, file in walk(path, root, problems)
        if name != FIGURES and not name.startswith("history/")
    }
    return StudyFolder(study, path, relpath, dict(sorted(files.items())))


def walk(folder: Path, root: Path, problems: Problems) -> Iterator[tuple[str, Path]]:
    """The regular files under `folder` by NFC POSIX name, hidden files and caches aside."""
    inside = root.resolve()

    def leaves(path: Path) -> bool:
        target = Path(os.path.realpath(path))
        if target.is_relative_to(inside) and not any(map(_is_hidden, target.relative_to(inside).parts)):
            return False
        message = "this link leads outside the publication, or to a hidden file. Replace it with a copy."
        problems.error(relpath_of(path, root), 1, message)
        return True

    def visit(directory: Path, prefix: str, parents: tuple[Path, ...]) -> Iterator[tuple[str, Path]]:
        if (real := directory.resolve()) in parents:
            problems.error(relpath_of(directory, root), 1, "this link makes a loop. Remove it.")
            return
        seen = set()
        for entry in sorted(os.scandir(directory), key=lambda entry: entry.name):
            path, name = Path(entry.path), prefix + nfc(entry.name)
            if _is_hidden(entry.name) or (entry.is_symlink() and leaves(path)):
                continue
            if name in seen or _UNLISTABLE.search(name):
                problems.error(relpath_of(path, root), 1, _BAD_NAME)
            elif path.is_dir():
                yield from visit(path, f"{name}/", (*parents, real))
            elif path.is_file():
                yield name, path
            else:
                problems.error(relpath_of(path, root), 1, "a broken link or a special file. Remove it.")
            seen.add(name)

    if folder.is_dir() and not leaves(folder):
        yield from visit(folder, "", ())


def glob_expression(pattern: str) -> re.Pattern[str]:
    """`*` and `?` stay within a folder, `**/` crosses folders, and `{field}` captures."""
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    pattern = nfc(pattern).replace("\\", "/").removeprefix("./")
    parts, captured = [], set()
    for token in re.findall(r"\*\*/?|\{[^\W\d]\w*\}|.", pattern, re.DOTALL):
        field = token[1:-1]
        if token in wildcards or not field:
            parts.append(wildcards.get(token) or re.escape(token))
        else:
            parts.append(f"(?P={field})" if field in captured else f"(?P<{field}>[^/]+)")
            captured.add(field)
    return re.compile("".join(parts))


def locate(root: Path, name: str) -> Path:
    """The path that a shown name stands for, however its accents are stored on disk."""
    if name.isascii():
        return root / name
    path = root
    for part in name.split("/"):
        existing = (
            (entry for entry in path.iterdir() if nfc(entry.name) == part) if path.is_dir() else iter(())
        )
        path = next(existing, path / disk_name(part))
    return path


def disk_name(name: str) -> str:
    """Addresses and zips are UTF-8, so the names that we write must be, whatever the locale."""
    return name if name.isascii() else os.fsdecode(name.encode("utf-8", "surrogateescape"))


def relpath_of(path: Path, root: Path) -> str:
    return nfc(path.relative_to(root).as_posix())


def nfc(name: str) -> str:
    """A file's name as text: the same under any locale, and with accents composed as on Linux."""
    if not name.isascii() and re.search(r"[\udc80-\udcff]", name):
        name = os.fsencode(name).decode("utf-8", "surrogateescape")
    return unicodedata.normalize("NFC", name)


def _is_hidden(name: str) -> bool:
    # "~$" starts the lock file that Office keeps beside an open workbook.
    return name.startswith((".", "~$")) or name in _CACHES or name.endswith(".pyc")
