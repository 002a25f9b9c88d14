"""A study's stored figures and history, checked against the ledger.

One rule tells an interrupted build from an edit by hand. A chiffres.json that the ledger does not record
is accepted only if it is, byte for byte, what this build would write, and if what the ledger froze is still
there: in the history file for a correction, or in the file itself for a free change.
"""

import re
import shlex
from collections.abc import Mapping

from generator.config.folder import FIGURES
from generator.config.study import Study
from generator.data_classes import immutable
from generator.figures.stored import load
from generator.problems import Problems
from generator.versions.ledger import LEDGER, LedgerEntry, as_written, corrections_of, digest
from generator.versions.stamps import Stamp, stamp_of, stamped


@immutable
class Stored:
    """What a study's folder holds, before it is checked against the ledger."""

    study: Study
    figures: bytes | None
    history: Mapping[int, bytes]

    @property
    def relpath(self) -> str:
        return figures_path(self.study)

    @property
    def stamp(self) -> Stamp | None:
        return stamp_of(self.figures) if self.figures is not None else None


@immutable
class Frozen:
    """The last frozen version of a study, as the ledger knows it."""

    entries: tuple[LedgerEntry, ...]
    figures: bytes
    history: Mapping[int, bytes]
    half_applied: bytes | None = None  # the next version, which an interrupted build wrote

    @property
    def version(self) -> int:
        return len(self.entries)


def figures_path(study: Study) -> str:
    return f"{study.folder.relpath}/{FIGURES}"


def history_path(study: Study, version: int) -> str:
    return f"{study.folder.relpath}/history/v{version}.json"


def restore(path: str) -> str:
    return f"`git restore {shlex.quote(path)}`"


def read_stored(study: Study) -> Stored:
    folder = study.folder.path
    history = {
        int(found[1]): as_written(path.read_bytes())
        for path in sorted((folder / "history").glob("v*.json"))
        if (found := re.fullmatch(r"v([1-9][0-9]{0,8})\.json", path.name)) and path.is_file()
    }
    figures = as_written((folder / FIGURES).read_bytes()) if (folder / FIGURES).is_file() else None
    return Stored(study, figures, history)


def check_frozen(
    stored: Stored, entries: tuple[LedgerEntry, ...], fresh: bytes | None, problems: Problems
) -> Frozen | None:
    """The frozen version of a study that the ledger lists, or None once what disagrees is reported."""
    last, faults = entries[-1], Problems()
    history = {
        entry.version: _history_file(stored, entries[: entry.version], faults) for entry in entries[:-1]
    }
    frozen = None
    if stored.figures is None:
        message = f"version {last.version} is frozen, but its figures are gone."
        faults.error(stored.relpath, 1, f"{message} Bring them back with {restore(stored.relpath)}.")
    elif _agrees(stored, stored.figures, entries):
        frozen = Frozen(entries, stored.figures, history)
    elif _is_half_applied(stored, entries):
        frozen = Frozen(entries, stored.history[last.version], history, half_applied=stored.figures)
    elif fresh and _is_half_refreshed(stored, entries, fresh):
        frozen = Frozen(entries, stored.figures, history)
    else:
        faults.error(stored.relpath, 1, _disagreement(stored, last))
    if frozen:
        _check_extra_history(stored, frozen, faults)
    problems.extend(faults)
    return None if faults.failed() else frozen


def check_never_frozen(stored: Stored, fresh: bytes | None, problems: Problems) -> bool:
    """Whether a study that the ledger does not list shows no sign of having been frozen."""
    study, stamp = stored.study, stored.stamp
    lost = f"If it was ever published, bring the ledger back with {restore(LEDGER)}."
    for version in stored.history:
        message = f"the ledger has no version {version} of {study.name!r}. {lost} If not, delete this file."
        problems.error(history_path(study, version), 1, message)
    interrupted = not study.draft and (fresh is None or stored.figures == stamped(fresh, 1, ()))
    # Figures that name another study came with a copy of its folder.
    was_frozen = stamp.version != 0 and stamp.study == study.name if stamp else False
    damaged = stored.figures is not None and not stamp and not study.draft
    if (was_frozen or damaged) and not interrupted:
        state = f"are frozen at version {stamp.version}" if stamp else "are damaged"
        message = (
            f"these figures {state}, and the ledger does not list {study.name!r}. {lost}"
            " If not, delete this file, and the next build will write it again."
        )
        problems.error(stored.relpath, 1, message)
        return False
    return not stored.history


def _agrees(stored: Stored, data: bytes, entries: tuple[LedgerEntry, ...]) -> bool:
    last = entries[-1]
    expected = Stamp(stored.study.name, last.version, last.fingerprint, corrections_of(entries))
    return digest(data) == last.figures and stamp_of(data) == expected


def _history_file(stored: Stored, entries: tuple[LedgerEntry, ...], problems: Problems) -> bytes:
    version = len(entries)
    relpath, data = history_path(stored.study, version), stored.history.get(version)
    if data is None or not _agrees(stored, data, entries):
        state = "is gone" if data is None else "disagrees with the ledger"
        message = (
            f"the record of version {version} {state}. History is never edited: bring it back with"
            f" {restore(relpath)}, or the ledger with {restore(LEDGER)} if that is what changed."
        )
        problems.error(relpath, 1, message)
    return data or b""


def _is_half_applied(stored: Stored, entries: tuple[LedgerEntry, ...]) -> bool:
    version, stamp = len(entries), stored.stamp
    moved = stored.history.get(version)
    return bool(stamp and stamp.version == version + 1 and moved and _agrees(stored, moved, entries))


def _is_half_refreshed(stored: Stored, entries: tuple[LedgerEntry, ...], fresh: bytes) -> bool:
    last = entries[-1]
    if stored.figures != stamped(fresh, last.version, corrections_of(entries)):
        return False
    return last.kept_by(load(fresh, stored.relpath))


def _disagreement(stored: Stored, last: LedgerEntry) -> str:
    stamp = stored.stamp
    state = f"disagree with version {last.version} in the ledger"
    if stamp and stamp.version != last.version:
        state = f"are at version {stamp.version}, but the ledger is at version {last.version}"
    return (
        f"these figures {state}. Only builds write them: bring them back with {restore(stored.relpath)}, or"
        f" the ledger with {restore(LEDGER)} if that is what changed. To change a figure, mend the evidence"
        " and run `marbre correct`. If a build was interrupted, undo your edits since then and build again."
    )


def _check_extra_history(stored: Stored, frozen: Frozen, problems: Problems) -> None:
    """An interrupted correction leaves a copy of the current version. Nothing else may be there."""
    current = stamp_of(frozen.figures)
    for version, data in stored.history.items():
        if version > frozen.version or (version == frozen.version and stamp_of(data) != current):
            message = (
                f"the ledger is at version {frozen.version}, so this file should not exist. If later versions"
                f" were published, bring the ledger back with {restore(LEDGER)}. If not, delete this file."
            )
            problems.error(history_path(stored.study, version), 1, message)
