"""The wanted fields of a source as plain lists. Every large archive is read through here."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import field
from functools import partial
from itertools import compress, repeat
from operator import itemgetter
from typing import Any, TypeVar

from generator.config.folder import StudyFolder
from generator.config.source import BATCH_FORMATS, Source
from generator.data_classes import immutable
from generator.folding import fold
from generator.limits import NUMBER
from generator.problems import Problems
from generator.readers.blocks import Block, Input, Progress
from generator.readers.layout import report_missing
from generator.readers.logs.totals import LogTotal
from generator.readers.number_columns import Doubt, settled
from generator.readers.paths import MISSING, find_key, first_keys, lookup
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.rows import Files, Place, matching_files, read_blocks
from generator.readers.values import as_boolean, as_number, as_text
from generator.workers import in_parallel, workers_for

Value = TypeVar("Value")

# Past this many distinct strings, a field is free text and remembering it saves nothing.
_MOST_SHARED = 200_000
_GROUP_BYTES = 2_000_000  # of the files that one process reads at a time

_Shared = defaultdict[str, dict[str, str]]


@immutable
class Columns:
    """Lists of one length. An optional field that no row has is not in `values`."""

    values: dict[str, list[Any]] = field(default_factory=dict)
    file: list[str] = field(default_factory=list)
    line: list[int] = field(default_factory=list)
    relpaths: dict[str, str] = field(default_factory=dict)  # each file's path in messages
    formats: set[str] = field(default_factory=set)
    aggregates: list[LogTotal] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.line)

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def __getitem__(self, name: str) -> list[Any]:
        return self.values[name]

    def place(self, index: int) -> Place:
        return self.relpaths[self.file[index]], self.line[index]

    def texts(self, name: str) -> list[str]:
        values = self[name]
        types = set(map(type, values))
        # True and 1 are one key of a dict, and lists are none.
        if not (types <= {str, int, float, type(None)} or types <= {str, bool, type(None)}):
            return list(map(as_text, values))
        texts = {value: as_text(value) for value in set(values)}
        return list(map(texts.__getitem__, values))

    def numbers(self, name: str, problems: Problems) -> list[float | None]:
        values = settled(self[name], self.file) if str in set(map(type, self[name])) else self[name]
        return self._converted(name, values, _measurable, problems)

    def booleans(self, name: str, problems: Problems) -> list[bool | None]:
        return self._converted(name, self[name], as_boolean, problems)

    def _converted(
        self, name: str, values: Sequence[Any], convert: Callable[[Any], Value], problems: Problems
    ) -> list[Value | None]:
        try:
            known = {value: convert(value) for value in set(values)}
            return list(map(known.__getitem__, values))
        except (TypeError, ValueError):
            converted: list[Value | None] = [None] * len(values)
        with RepeatedErrors(problems) as errors:
            for index, value in enumerate(values):
                try:
                    converted[index] = convert(value)
                except ValueError as error:
                    errors.error(name, *self.place(index), f"{name}: {error}")
        return converted


def _measurable(value: object) -> float | None:
    if isinstance(value, Doubt):
        raise ValueError(value.message)
    number = as_number(value)
    if number and NUMBER < abs(number) < math.inf:
        raise ValueError(f"{number:g} is over {NUMBER:g}, too large to be averaged. Rescale these numbers.")
    return number


def read_columns(
    folder: StudyFolder,
    source: Source,
    fields: Mapping[str, str],
    problems: Problems,
    at: Place | None = None,
    optional: Collection[str] = (),
    progress: Progress | None = None,
) -> Columns:
    """Read `fields`, which maps names to paths. `progress` gets the size of each piece read.

    A row that lacks a field which is not optional is reported and left out.
    """
    wanted = [path for name, path in fields.items() if name not in optional]

    def read(files: Files, problems: Problems) -> Columns:
        columns, shared = Columns({name: [] for name in fields if name not in optional}), _Shared(dict)
        with RepeatedErrors(problems) as errors:
            for given, block in read_blocks(folder, source, problems, errors, files, progress, wanted):
                found, lines = _pick(given, block, fields, optional) if block.records else ({}, [])
                name, totals = block.file.name, list(block.totals)
                part = Columns(
                    found,
                    [name] * len(lines),
                    list(lines),
                    {name: block.file.relpath},
                    {block.format},
                    totals,
                )
                _append(columns, part, shared)
        return columns

    files = matching_files(folder, source, problems, at)
    apart = _read_apart(read, files, problems, progress)
    return read(files, problems) if apart is None else apart


def _read_apart(
    read: Callable[[Files, Problems], Columns], files: Files, problems: Problems, progress: Progress | None
) -> Columns | None:
    """Read a large source on every core. None if it is small, or must be read as a whole.

    The files of a batch complete one another, and errors that repeat are counted over all files.
    """
    groups: list[Files] = []
    sizes: list[int] = []
    for file, captured in files.items():
        if not sizes or sizes[-1] > _GROUP_BYTES:
            groups.append({})
            sizes.append(0)
        groups[-1][file] = captured
        sizes[-1] += file.path.stat().st_size
    if sum(sizes) < 8 * _GROUP_BYTES or workers_for(len(groups)) < 2:
        return None

    def job(group: Files) -> tuple[Columns, Problems]:
        return read(group, found := Problems()), found

    columns, shared, said = Columns(), _Shared(dict), Problems()
    with closing(in_parallel([partial(job, group) for group in groups])) as parts:
        for size, (part, found) in zip(sizes, parts, strict=True):
            if found.failed() or not part.formats.isdisjoint(BATCH_FORMATS):
                return None
            _append(columns, part, shared)
            said.extend(found)
            if progress:
                progress(size)
    problems.extend(said)
    return columns


def _append(columns: Columns, part: Columns, shared: _Shared) -> None:
    columns.relpaths.update(part.relpaths)
    columns.formats.update(part.formats)
    columns.aggregates.extend(part.aggregates)
    for name, values in part.values.items():
        if name not in columns:
            columns.values[name] = [None] * len(columns)
        columns[name].extend(_sharing(values, shared[name]))
    for name in columns.values.keys() - part.values.keys():
        columns[name].extend(repeat(None, len(part)))
    columns.file.extend(part.file)
    columns.line.extend(part.line)


def _pick(
    given: Input, block: Block, fields: Mapping[str, str], optional: Collection[str]
) -> tuple[dict[str, list[Any]], Collection[int]]:
    """The values of each field in one block, and the lines of the rows that are whole."""
    found: dict[str, list[Any]] = {}
    keys: set[str] | None = None
    whole: list[bool] | None = None
    # orjson gives all records the same key objects, which a dict finds by identity.
    own = {key: key for key in block.records[0]}
    for name, path in fields.items():
        if (values := _everywhere(block, own, path)) is not None:
            found[name] = values
            continue
        if name in optional:
            if keys is None:
                keys = set(map(fold, set().union(*block.records)))
            if keys.isdisjoint(map(fold, first_keys(path))):
                continue
        values = [lookup(record, path) for record in block.records]
        absent = [index for index, value in enumerate(values) if value is MISSING]
        for index in absent:
            values[index] = None
            if name not in optional:
                whole = whole or [True] * len(values)
                whole[index] = False
                report_missing(given, {**block.records[index], **block.constants}, block.lines[index], path)
        if name not in optional or len(absent) < len(values):
            found[name] = values
    if whole is None:
        return found, block.lines
    kept = {name: list(compress(values, whole)) for name, values in found.items()}
    return kept, list(compress(block.lines, whole))


def _everywhere(block: Block, own: Mapping[str, str], path: str) -> list[Any] | None:
    """The field's values if every record has it at the top level, else None."""
    if path in block.constants:
        return [block.constants[path]] * len(block.records)
    key = find_key(own, path)
    try:
        return None if key is None else list(map(itemgetter(own[key]), block.records))
    except KeyError:
        return None


def _sharing(values: list[Any], known: dict[str, str]) -> Iterable[Any]:
    """Equal strings become one object: a million rows name the same few models and labels."""
    if len(known) > _MOST_SHARED:
        return values
    try:
        "".join(values)  # the quickest proof that all are strings: 1 and True would be one key
    except TypeError:
        return values
    return map(known.setdefault, values, values)
