"""The files that hold answers. They are appended to, so that a kill costs at most an unfinished line."""

import json
import os
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from generator.collect.calls import UNFINISHED, Answer, Call, key_of
from generator.config.folder import StudyFolder
from generator.data_classes import immutable
from generator.locking import locked
from generator.problems import Problem, ProblemError, Problems


@immutable
class Archived:
    relpath: str
    line: int
    record: dict[str, Any]

    @property
    def failed(self) -> bool:
        return bool(self.record.get("error")) or self.record.get("finish_reason") in UNFINISHED


def archive_name(pass_name: str, model: str) -> str:
    return f"raw/{pass_name}.{model}.jsonl"


class Archive:
    """The answers of one model in one pass."""

    def __init__(self, folder: StudyFolder, pass_name: str, model: str) -> None:
        name = archive_name(pass_name, model)
        self.path, self.relpath = folder.path / name, f"{folder.relpath}/{name}"
        self._attempts = folder.path / "attempts" / self.path.name

    def read(self, problems: Problems) -> dict[tuple[str, ...], Archived]:
        found: dict[tuple[str, ...], Archived] = {}
        for number, line in enumerate(_whole_lines(self.path), 1):
            if not line.strip():
                continue
            record = _parse(line)
            if record is None or not {"id", "model", "prompt", "repeat", "output"} <= record.keys():
                advice = "Restore the file, or remove the line to have its call made again."
                problems.error(self.relpath, number, f"this is not a line that `collect` wrote. {advice}")
            elif earlier := found.get(key_of(record)):
                message = f"this call already has an answer, on line {earlier.line}. Keep one of the two."
                problems.error(self.relpath, number, message)
            else:
                found[key_of(record)] = Archived(self.relpath, number, record)
        return found

    def append(self, call: Call, answer: Answer) -> None:
        record = {
            **call.labels,
            "output": answer.output,
            "finish_reason": answer.finish_reason,
            "error": answer.error,
            **answer.details,
            "latency": round(answer.latency, 4),
            "model_id": call.model_id,
            "revision": answer.revision,
            "prompt_hash": call.prompt_hash,
            "input_hash": call.input_hash,
            "parameters": dict(call.parameters),
            "collected_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        }
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        # A lone surrogate, from a reply cut inside an emoji, has no UTF-8: it is written as its JSON escape.
        _append(self.path, text.encode("utf-8", "backslashreplace") + b"\n")

    def mend(self) -> bool:
        """Finish or drop a last line that a kill left open. True if one was dropped."""
        return _mend(self.path)

    def set_aside(self, keys: set[tuple[str, ...]]) -> None:
        """Move these calls' lines to attempts/. They are copied first, so a kill in between loses none."""
        _mend(self._attempts)
        known, moved, kept = set(_whole_lines(self._attempts)), list[bytes](), list[bytes]()
        for line in _whole_lines(self.path):
            (moved if key_of(_parse(line) or {}) in keys else kept).append(line)
        _append(self._attempts, b"".join(line + b"\n" for line in moved if line not in known))
        temporary = self.path.with_name(f".{self.path.name}.tmp")
        temporary.unlink(missing_ok=True)
        _append(temporary, b"".join(line + b"\n" for line in kept))
        temporary.replace(self.path)


def writing(folder: StudyFolder) -> AbstractContextManager[None]:
    def refuse() -> None:
        message = "another `marbre collect` is writing this study. Let it finish, or stop it."
        raise ProblemError(Problem(folder.relpath, 1, message))

    return locked(folder.path, refuse)


def _append(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _mend(path: Path) -> bool:
    data = path.read_bytes() if path.exists() else b""
    tail = data.rpartition(b"\n")[2]
    if tail and _parse(tail) is None:
        os.truncate(path, len(data) - len(tail))
        return True
    if tail:
        _append(path, b"\n")
    return False


def _whole_lines(path: Path) -> list[bytes]:
    *lines, tail = (path.read_bytes() if path.exists() else b"").split(b"\n")
    return lines if _parse(tail) is None else [*lines, tail]


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None
    return record if isinstance(record, dict) else None
