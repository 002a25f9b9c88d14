"""registre.json: what a site shows, which its next deployment may not change without a notice."""

import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
import orjson

from generator.config.folder import FIGURES
from generator.problems import Problem, ProblemError, Problems

REGISTER = "registre.json"


class Record(msgspec.Struct, omit_defaults=True):
    """Written without the members that have their default value."""


class VersionRecord(Record):
    fingerprint: str
    date: datetime.date | None = None
    zip: bool = False
    cells: dict[str, str] = {}  # a digest of the values of each measure and breakdown: "accuracy by model"


class StudyRecord(Record):
    versions: dict[int, VersionRecord]
    names: dict[str, dict[str, str]] = {}  # how each dimension's values are shown; measures are under ""


class NoticeRecord(Record):
    date: datetime.date | None = None
    sha256: str = ""
    studies: list[str] = []
    article: str | None = None
    withdrawal: bool = False


class RecordedSentence(Record):
    line: int
    text: str
    wording: str  # a digest of its words without its expressions
    values: list[tuple[str, str]] = []  # each computed value: a digest of its cells and number, and its text
    claims: list[str] = []


class ArticleRecord(Record):
    path: str
    date: datetime.date | None = None
    studies: list[str] = []
    figures: list[str] = []
    sentences: list[RecordedSentence] = []


class Register(Record):
    format: Literal[1]
    studies: dict[str, StudyRecord]
    notices: dict[str, NoticeRecord]
    articles: dict[str, ArticleRecord]
    renamed: dict[str, str] = {}

    def dump(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


EMPTY = Register(format=1, studies={}, notices={}, articles={})


def parse_register(data: bytes, relpath: str) -> Register:
    """Also from the chiffres.json of a site that has no register: it gives the studies' versions."""
    try:
        stored = orjson.loads(data)
        if stored["format"] > 1:
            raise ProblemError(
                Problem(relpath, 1, "this comes from a later Marbre. Upgrade Marbre to read it.")
            )
        is_figures = stored.get("generator") == "marbre"
        return _from_figures(stored) if is_figures else msgspec.convert(stored, Register, str_keys=True)
    except (KeyError, TypeError, ValueError, AttributeError):
        message = "this is not a site's register. If it is a failed download, download it again."
        raise ProblemError(Problem(relpath, 1, message)) from None


def read_register(path: Path, problems: Problems) -> Register:
    """From a site's folder or a file. Only an empty folder stands for a site that does not exist yet."""
    if path.is_dir() and not any(path.iterdir()):
        return EMPTY
    file = next((f for f in (path, path / REGISTER, path / FIGURES) if f.is_file()), None)
    if file is None:
        message = f"there is no site here, and no {REGISTER}. For a first deployment, give an empty folder."
        raise ProblemError(Problem(str(path), 1, message))
    if file == path / FIGURES:
        problems.note(str(path), 1, f"this site has no {REGISTER}, so only its studies are compared.")
    return parse_register(file.read_bytes(), str(file))


def _from_figures(stored: dict[str, Any]) -> Register:
    frozen = {name: figures for name, figures in stored["studies"].items() if figures["version"]}
    studies = {
        name: StudyRecord(
            versions={figures["version"]: VersionRecord(fingerprint=figures["fingerprint"])},
            names={"model": {m: figures["names"].get("model", {}).get(m, m) for m in figures["models"]}},
        )
        for name, figures in frozen.items()
    }
    notices = {name: NoticeRecord() for figures in frozen.values() for name in figures["corrections"]}
    return Register(format=1, studies=studies, notices=notices, articles={})
