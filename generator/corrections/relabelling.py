"""Turns the label that a reader proposes into a row of the study's `relabel` file."""

import csv
import io
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.config.folder import SETTINGS, StudyFile
from generator.config.study import Study
from generator.data_classes import immutable
from generator.problems import ProblemError, Problems

_ERRATA = "errata/etiquettes.jsonl"
_DECLARATION = f"relabel: {{files: {_ERRATA}, fields: {{item: item, gold: gold}}}}\n"


@immutable
class Relabelling:
    before: str
    after: str
    files: Mapping[str, bytes]  # the new content of the study's files, by name


class CannotRelabelError(Exception):
    """The message ends the sentence "the label was not changed, because…"."""


def relabel(study: Study, item: str, label: str) -> Relabelling:
    """The change, tried on a copy. The archives themselves are never edited."""
    before = _gold(study, {}, item)
    files = _edited(study, item, label)
    try:
        after = _gold(study, files, item)
    except ProblemError as error:
        raise CannotRelabelError(" ".join(problem.message for problem in error.problems)) from None
    if after == before:
        raise CannotRelabelError(f"the label of {item!r} is already {before!r}.")
    return Relabelling(before, after, files)


def _edited(study: Study, item: str, label: str) -> dict[str, bytes]:
    declared = study.settings.get("relabel")
    if not declared:
        settings = _ended(study.folder.files[SETTINGS].path.read_bytes()) + _DECLARATION.encode()
        return {**_appended(study, _ERRATA, {"item": item, "gold": label}), SETTINGS: settings}
    source = declared if isinstance(declared, dict) else {"files": declared}
    patterns, fields = source["files"], {"item": "id", "gold": "gold", **source.get("fields", {})}
    matched = study.folder.match(patterns if isinstance(patterns, str) else patterns[-1])
    if not matched or matched[-1][0].name.startswith("uses/") or not isinstance(fields["item"], str):
        raise CannotRelabelError("Marbre cannot write to the files of this study's `relabel`.")
    return _appended(study, matched[-1][0].name, {fields["item"]: item, fields["gold"]: label})


def _appended(study: Study, name: str, row: Mapping[str, str]) -> dict[str, bytes]:
    data = _ended(study.folder.files[name].path.read_bytes()) if name in study.folder.files else b""
    if name.endswith(".jsonl"):
        return {name: data + json.dumps(row, ensure_ascii=False).encode() + b"\n"}
    header = data.partition(b"\n")[0].decode("utf-8-sig", "replace")
    for delimiter in ",;\t" if name.endswith((".csv", ".tsv")) else "":
        columns = next(csv.reader([header], delimiter=delimiter))
        if row.keys() <= set(columns):
            line, ending = io.StringIO(), "\r\n" if header.endswith("\r") else "\n"
            csv.DictWriter(line, columns, delimiter=delimiter, lineterminator=ending).writerow(row)
            return {name: data + line.getvalue().encode()}
    raise CannotRelabelError(f"Marbre cannot add a row to {name}.")


def _ended(data: bytes) -> bytes:
    return data if not data or data.endswith(b"\n") else data + b"\n"


def _gold(study: Study, edited: Mapping[str, bytes], item: str) -> str:
    from generator.protocols.compute import compute  # It loads pandas, which other corrections do not need.

    problems = Problems()
    with TemporaryDirectory(prefix="marbre-") as temporary:
        files = dict(study.folder.files)
        for number, (name, data) in enumerate(edited.items()):
            files[name] = StudyFile(name, Path(temporary, str(number)), f"{study.folder.relpath}/{name}")
            files[name].path.write_bytes(data)
        try:
            tables = compute(replace(study.folder, files=dict(sorted(files.items()))), problems).tables
        except ProblemError as error:
            errors = [problem for problem in (*problems, *error.problems) if problem.severity == "error"]
            raise ProblemError(*errors) from None
    for frame in (table.frame for table in tables.values() if {"item", "gold"} <= set(table.frame.columns)):
        if len(labels := frame.loc[frame["item"] == item, "gold"]):
            return "" if labels.isna().iloc[0] else str(labels.iloc[0])
    raise CannotRelabelError(f"the study has no label for an item {item!r}.")
