"""A first look at the files given to `marbre add`, where they are."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from generator.config.folder import StudyFile, StudyFolder, nfc, walk
from generator.config.source import BATCH_FORMATS, LOG_FORMATS, Source
from generator.data_classes import immutable
from generator.problems import Problem, ProblemError, Problems
from generator.readers.archives import open_archive
from generator.readers.blocks import Block, Input, Record
from generator.readers.columns import read_columns
from generator.readers.formats import read_file
from generator.readers.json_files import lists_of_rows
from generator.readers.logs.companions import companions
from generator.readers.paths import leaves
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.streams import head
from generator.readers.values import as_number, as_text
from generator.readers.workbooks import read_sheets
from generator.scaffold import roles

Rows = Sequence[dict[str, Any]]

_ROWS = 2000
_DATA = (
    ".json",
    ".jsonl",
    ".ndjson",
    ".csv",
    ".tsv",
    ".xlsx",
    ".xls",
    ".ods",
    ".eval",
    ".gz",
    ".zip",
    ".parquet",
)


@immutable(eq=False)
class Sample:
    """The first rows of a file, flattened. `options` are the source keys that reading it needs."""

    file: StudyFile
    format: str = ""
    rows: Sequence[dict[str, Any]] = ()
    options: dict[str, str] = field(default_factory=dict)
    records: Sequence[Record] = ()  # the same rows, as they came

    @cached_property
    def paths(self) -> list[str]:
        return paths_of(self.rows)

    @property
    def is_log(self) -> bool:
        return self.format in LOG_FORMATS

    @property
    def is_batch(self) -> bool:
        return self.format in BATCH_FORMATS


def paths_of(rows: Iterable[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(rows)))


def flattened(record: Record) -> dict[str, Any]:
    return dict(leaves(record))


def column(rows: Iterable[dict[str, Any]], path: str) -> list[str]:
    return [as_text(row.get(path)) for row in rows]


def common_options(samples: Iterable[Sample]) -> dict[str, str]:
    return dict(Counter(tuple(sample.options.items()) for sample in samples).most_common(1)[0][0])


def whole_columns(
    folder: StudyFolder, source: Mapping[str, Any], fields: Mapping[str, str]
) -> dict[str, list[str]]:
    """From every row, for a guess that the first rows cannot settle. Faults are reported later."""
    columns = read_columns(folder, Source.model_validate(source), fields, Problems())
    return {name: list(columns.texts(name)) for name in fields}


def is_numeric(texts: Iterable[str]) -> bool:
    try:
        numbers = {as_number(text, decimal_comma=True) for text in set(texts)}
    except ValueError:
        return False
    return bool(numbers - {None})


def list_files(given: Iterable[Path], problems: Problems) -> list[StudyFile]:
    """Each file once, folders opened. Until it has a place in the study, its name is its full path."""
    found: dict[str, StudyFile] = {}
    for path in given:
        inside = (
            [file for _, file in walk(path, path, problems)] if path.is_dir() else [path, *companions(path)]
        )
        for file in inside:
            name = nfc(Path(os.path.abspath(file)).as_posix())  # noqa: PTH100 (a link keeps its own name)
            found.setdefault(name, StudyFile(name, file, nfc(file.as_posix())))
        if not inside:
            problems.error(nfc(path.as_posix()), 1, "this folder holds no file. Name the files of answers.")
    return sorted(found.values(), key=lambda file: file.name)


def take_samples(files: Sequence[StudyFile], problems: Problems) -> list[Sample]:
    folder = StudyFolder("", Path(), "", {file.name: file for file in files})
    samples = []
    for file in files:
        own = Problems()
        try:
            with RepeatedErrors(own) as errors:
                sample = _sample(Input(file, folder, Source(files=("*",)), own, errors))
        except ProblemError as refusal:
            own.extend(refusal.problems)
        if not own.failed():
            samples.append(sample)
        elif file.name.lower().endswith(_DATA) or len(files) == 1:
            problems.extend(own)
        else:
            samples.append(Sample(file))
    return samples


def _sample(given: Input) -> Sample:
    options = _sheet(given) if head(given).startswith(b"PK") else {}
    kind, records = _first_records(given, options)
    if kind == "json" and len(records) == 1 and (path := _list_of_rows(records[0])):
        options["path"] = path
        kind, records = _first_records(given, options)
    return Sample(given.file, kind, list(map(flattened, records)), options, records)


def _first_records(given: Input, options: dict[str, str]) -> tuple[str, list[Record]]:
    blocks = read_file(replace(given, source=given.source.model_copy(update=options)))
    first = next(blocks, None)
    if first is None:
        return "", []
    return first.format, list(islice(_records(chain([first], blocks)), _ROWS))


def _records(blocks: Iterable[Block]) -> Iterator[Record]:
    return ({**record, **block.constants} for block in blocks for record in block.records)


def _list_of_rows(record: Record) -> str | None:
    """The longest list inside a file, unless the file is itself one row with its id or its gold."""
    own = [key for key, value in record.items() if not isinstance(value, dict | list)]
    lists = sorted(lists_of_rows(record), key=lambda pair: -len(pair[1]))
    if not lists or roles.named("gold", own):
        return None
    path, rows = lists[0]
    inner = flattened(rows[0])
    is_row = roles.named("item", own) or roles.named("answer", own)
    return None if is_row and not (roles.named("gold", inner) or roles.named("item", inner)) else path


def _sheet(given: Input) -> dict[str, str]:
    """Every sheet when they are alike, or else the one that most looks like answers."""
    with open_archive(given) as archive:
        names = list(read_sheets(given, archive)) if "xl/workbook.xml" in archive.members else []
    if len(names) < 2:
        return {}
    sheets = {name: _sheet_rows(given, name) for name in names}
    headers = {name: paths_of(rows) for name, rows in sheets.items()}
    if len(set(map(frozenset, headers.values()))) == 1:
        return {"sheet": "{feuille}" if roles.named("model", headers[names[0]]) else "{model}"}
    size = {name: (any(map(roles.has_a_role, headers[name])), len(sheets[name])) for name in names}
    return {"sheet": max(names, key=size.__getitem__)}


def _sheet_rows(given: Input, name: str) -> list[Record]:
    aside = Problems()
    try:
        return _first_records(replace(given, problems=aside, errors=RepeatedErrors(aside)), {"sheet": name})[
            1
        ]
    except ProblemError:
        return []


def cannot_tell(sample: Sample, what: str, advice: str) -> ProblemError:
    if not sample.rows:
        return ProblemError(
            Problem(sample.file.relpath, 1, "no row was found in this file. Name a file that holds answers.")
        )
    fields = ", ".join(sample.paths[:20]) + (", …" if len(sample.paths) > 20 else "")
    return ProblemError(
        Problem(sample.file.relpath, 1, f"cannot tell {what}. {advice} Its fields: {fields or 'none'}.")
    )
