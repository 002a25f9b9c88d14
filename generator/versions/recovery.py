"""Finds the files of a frozen version again once they have changed: in a zip of it, or in Git's history."""

import os
import subprocess
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from generator.config.folder import FIGURES, SETTINGS, StudyFile, locate, nfc
from generator.config.study import Study
from generator.data_classes import immutable
from generator.digests import digest
from generator.versions.ledger import as_written
from generator.versions.stamps import stamp_of

_UNREADABLE = (OSError, KeyError, zipfile.BadZipFile, zlib.error)
# The zip's own code, which is not the study's.
_CARRIED = ("code/generator/", "rejouer.py")


@immutable
class Recovery:
    root: Path
    study: str
    version: int
    fingerprint: str
    sites: Sequence[Path] = ()  # the folders of earlier builds

    def evidence(self, name: str, sha: str) -> bytes | None:
        return next((data for data in self._copies(name) if digest(data) == sha), None)

    def settings(self) -> Iterator[dict[str, bytes]]:
        """study.yaml, scripts and READMEs as they were, the surest first. No checksum of them is frozen."""
        for path in self._zips():
            with suppress(*_UNREADABLE), zipfile.ZipFile(path) as archive:
                if self._is_this_version(archive.read(self._top + FIGURES)):
                    names = (name.removeprefix(self._top) for name in archive.namelist())
                    own = (name for name in names if _is_setting(name) and not name.startswith(_CARRIED))
                    yield {name: archive.read(self._top + name) for name in own}
        if commit := self._commit():
            folder = f"data/{self.study}/"
            listed = nfc(
                self._git("ls-tree", "-r", "-z", "--name-only", commit, folder).decode(errors="replace")
            )
            names = (name.removeprefix(folder) for name in listed.split("\0"))
            yield {name: self._blob(commit, folder + name) for name in names if _is_setting(name)}

    def set_aside(self, study: Study) -> None:
        """Copy what Git cannot give back, before the editor changes it."""
        copy, figures = self._copy, study.folder.path / FIGURES
        if self._commit() or self._holds_this_version(copy) or not figures.is_file():
            return
        copy.parent.mkdir(parents=True, exist_ok=True)
        (copy.parent / ".gitignore").write_text("*\n", encoding="utf-8")
        with zipfile.ZipFile(copy.with_suffix(".new"), "w", strict_timestamps=False) as archive:
            archive.write(figures, self._top + FIGURES)
            for name, file in study.folder.files.items():
                archive.write(file.path, self._top + name)
        copy.with_suffix(".new").replace(copy)

    @property
    def _top(self) -> str:
        return f"{self.study}-v{self.version}/"

    @property
    def _copy(self) -> Path:
        return locate(self.root, f".marbre/kept/{self.study}.zip")

    def _zips(self) -> list[Path]:
        served = f"donnees/{self.study}/{self._top[:-1]}.zip"
        return [*(locate(site, served) for site in self.sites), self._copy]

    def _holds_this_version(self, path: Path) -> bool:
        with suppress(*_UNREADABLE), zipfile.ZipFile(path) as archive:
            return self._is_this_version(archive.read(self._top + FIGURES))
        return False

    def _is_this_version(self, figures: bytes) -> bool:
        stamp = stamp_of(as_written(figures))
        return bool(stamp and (stamp.version, stamp.fingerprint) == (self.version, self.fingerprint))

    def _copies(self, name: str) -> Iterator[bytes]:
        for path in self._zips():
            with suppress(*_UNREADABLE), zipfile.ZipFile(path) as archive:
                yield archive.read(self._top + name)
        for place in _places(self.study, name):
            for commit in self._commits(place):
                yield self._blob(commit, place)
                yield self._blob(commit, place, "--filters")  # as checked out: line ends, large file storage

    def _commit(self) -> str | None:
        """The last commit that wrote this version's figures."""
        path = f"data/{self.study}/{FIGURES}"
        return next((c for c in self._commits(path) if self._is_this_version(self._blob(c, path))), None)

    def _commits(self, path: str) -> list[str]:
        return self._git("log", "--full-history", "--format=%H", "--", path).decode().split()

    def _blob(self, commit: str, path: str, form: str = "blob") -> bytes:
        return self._git("cat-file", form, f"{commit}:./{path}")

    def _git(self, *arguments: str) -> bytes:
        """Empty where there is no Git, no repository or no such object."""
        environment = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_LITERAL_PATHSPECS": "1"}
        command = ["git", "-c", "log.showSignature=false", *arguments]
        try:
            return subprocess.run(
                command, cwd=self.root, env=environment, capture_output=True, check=True
            ).stdout
        except (OSError, subprocess.CalledProcessError):
            return b""


def _places(study: str, name: str) -> Iterator[str]:
    """Where a study's file lies in the repository: `uses/tri/a.csv` is `data/tri/a.csv`."""
    yield f"data/{study}/{name}"
    if name.startswith("uses/") and name.count("/") > 1:
        yield from _places(*name.split("/", 2)[1:])


def _is_setting(name: str) -> bool:
    parts = name.split("/")
    ordinary = parts[0] != "history" and all(part and not part.startswith(".") for part in parts)
    return name == SETTINGS or (
        ordinary and "\\" not in name and not StudyFile(name, Path(), name).is_evidence
    )
