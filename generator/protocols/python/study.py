"""The study, as its analysis.py sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from pydantic import ValidationError

from generator.answers import costs, frames
from generator.answers.citing import Reshaped, archived, assembled
from generator.answers.runs import load_runs
from generator.config.source import Source
from generator.config.study_settings import RunSettings, StudySettings
from generator.config.validation import explain
from generator.config.yaml_files import Document
from generator.data_classes import immutable
from generator.decoding import decode
from generator.figures.model import Measure
from generator.measures.declare import Aggregate, Findings, Verdicts
from generator.problems import ProblemError, Problems, suggest
from generator.protocols.kinds import KINDS, load_kind
from generator.readers.context import Context
from generator.readers.rows import Row, read_rows
from generator.readers.values import as_text

Place = tuple[str, int]


@immutable
class _Merged(Document):
    """study.yaml with the keys that a call gave, whose place is that call."""

    given: frozenset[str] = frozenset()
    call: Place = ("", 1)

    def at(self, *keys: str | int) -> Place:
        return self.call if keys and keys[0] in self.given else super().at(*keys)


class Study:
    """Files are named as in study.yaml: from the study's folder, and under `uses/<study>/` for another's."""

    def __init__(self, context: Context, options: Mapping[str, Any], here: Callable[[], Place]) -> None:
        self.name = context.folder.name
        self.options = options  # the `options` of study.yaml, where every plain value is text
        self.ran: list[tuple[Context, RunSettings]] = []  # the built-in kinds that `run` was given
        self.used: set[str] = set()  # the keys of study.yaml that something read
        self._context, self._here = context, here
        self._read: dict[Place, list[Row]] = {}

    def rows(self, files: str | Sequence[str] | None = None, **layout: Any) -> list[Row]:
        """The rows of these files, or of study.yaml's `source`. `layout` takes the other keys of a source."""
        given = {} if files is None and not layout else {"source": self._source(files, layout)}
        document = self._document(given, {})
        self.used |= {"source"} if files is None else set()
        source = _validated(self._context.problems, document, Source, "source")
        rows = list(read_rows(self._context.folder, source, self._context.problems, document.at("source")))
        self._context.problems.stop_if_failed()
        by_place: dict[Place, list[Row]] = {}
        for row in rows:
            by_place.setdefault((row.file, row.line), []).append(row)
        self._read |= by_place
        return rows

    def frame(self, rows: Iterable[Row] | str | None = None, **columns: str) -> pd.DataFrame:
        """Rows, or the files that hold them, as a DataFrame with `file` and `line`. No value is converted.

        `columns` maps names to paths. Without it, each field of the rows is a column.
        """
        rows = self.rows(rows) if isinstance(rows, str | None) else list(rows)
        if columns:
            handed = replace(self._context, handed={"rows": rows})
            values = handed.columns(Source(files=("rows",)), columns, ()).values
            self._context.problems.stop_if_failed()
        else:
            names = dict.fromkeys(name for row in rows for name in row.data)
            values = {name: [row.data.get(name) for row in rows] for name in names}
        found = {name: frames.objects(column) for name, column in values.items()}
        return pd.DataFrame(found).assign(file=[row.file for row in rows], line=[row.line for row in rows])

    def text(self, name: str) -> str:
        """The text of one file."""
        files = self._context.folder.files
        if name not in files:
            raise FileNotFoundError(f"the study has no file {name!r}. {suggest(name, files)}")
        return decode(files[name].path.read_bytes(), files[name].relpath, self._context.problems)

    def run(
        self, kind: str, *, prefix: str = "", title: str = "", calls: bool = True, **settings: Any
    ) -> Findings:
        """The findings of a built-in kind, set up by study.yaml and then by `settings`.

        A list of rows may stand wherever files do, as in `source=rows`. `prefix` starts the ids of the
        measures and tables, so that a kind can run twice, and `title` follows their labels in brackets.
        Where a row is no longer one call,
        `calls=False` leaves out the counts of calls and their cost.
        """
        if kind not in KINDS or kind == "python":
            raise ValueError(
                f"there is no built-in kind {kind!r}. {suggest(kind, KINDS.keys() - {'python'})}"
            )
        if misplaced := sorted(settings.keys() & StudySettings.model_fields.keys()):
            raise TypeError(f"{misplaced[0]!r} is about the whole study. Move it to study.yaml.")
        module, handed = load_kind(kind), dict[str, Sequence[Row]]()
        keys = module.Settings.model_fields.keys()
        document = self._document(settings, handed)
        self.used |= keys - settings.keys()
        document = replace(
            document, data={k: v for k, v in document.data.items() if k in keys or k in settings}
        )
        handed = {name: list(map(self._traced, rows)) for name, rows in handed.items()}
        context = replace(self._context, document=document, handed=handed)
        checked = _validated(context.problems, document, module.Settings)
        self.ran.append((context, checked))
        findings = module.findings(context, checked)
        context.problems.stop_if_failed()
        if not calls:
            # A second pass has the same ids, behind a prefix.
            endings = tuple(f"_{id}" for id in costs.IDS)
            findings = findings.without(
                *(one.id for one in findings.aggregates if f"_{one.id}".endswith(endings))
            )
        if title:
            findings = replace(findings, aggregates=[titled(one, title) for one in findings.aggregates])
        return _prefixed(findings, prefix) if prefix else findings

    def calls(
        self, files: str | Sequence[str], *, prefix: str = "", title: str = "", **fields: str
    ) -> Findings:
        """The counts, dates and cost of the calls archived in these files, all prompts and repeats together.

        `title` follows each label in brackets. `fields` are those of study.yaml.
        """
        document = self._document({"source": files, "fields": fields}, {})
        kept = ("title", "kind", "source", "fields", "exclude")
        document = replace(document, data={key: document.data[key] for key in kept if key in document.data})
        context = replace(self._context, document=document)
        settings = _validated(context.problems, document, RunSettings)
        runs = load_runs(context, settings, within=("file", "prompt", "repeat"))
        context.problems.stop_if_failed()
        frame = runs.frame.drop(columns=["prompt", "repeat"], errors="ignore")
        return costs.call_measures(costs.calls_table(frame, f"{prefix}calls"), prefix, title)

    def error(self, message: str, row: Row | None = None) -> None:
        """Refuse the study, at a row or else at this line. The analysis goes on, to report every fault."""
        self._context.problems.error(*self._place(row), message)

    def note(self, message: str, row: Row | None = None) -> None:
        """Tell the editor something that is true of the data."""
        self._context.problems.note(*self._place(row), message)

    def _traced(self, row: Row) -> Row:
        """A row built by hand or from a DataFrame comes from the one archived at its place."""
        there = self._read.get((row.file, row.line), [])
        if isinstance(row, Reshaped) or len(there) != 1 or there[0] is row:
            return row
        return Reshaped(row.data, row.file, row.line, row.shown, {"": there[0]})

    def _place(self, row: Row | None) -> Place:
        return self._context.place(row.file, row.line) if row else self._here()

    def _source(self, files: str | Sequence[str] | None, layout: Mapping[str, Any]) -> dict[str, Any]:
        declared = self._context.document.data.get("source") if files is None else files
        return {**(declared if isinstance(declared, dict) else {"files": declared}), **layout}

    def _document(self, given: Mapping[str, Any], handed: dict[str, Sequence[Row]]) -> _Merged:
        own = self._context.document
        return _Merged(
            own.data | _as_yaml(given, handed), own.relpath, own.lines, frozenset(given), self._here()
        )


def reshape(row: Row, /, **fields: Any) -> Row:
    """The row with these fields added or replaced. It keeps its file and line, so evidence leads to it."""
    return Reshaped({**row.data, **fields}, row.file, row.line, row.shown, archived(row))


def assemble(parts: Mapping[str, Row], /, **fields: Any) -> Row:
    """One row made of several, each under what it is about. Evidence shows them all.

    It has the first one's place and fields, with these added or replaced.
    """
    if not isinstance(parts, Mapping) or not parts or not all(isinstance(row, Row) for row in parts.values()):
        raise TypeError('give `assemble` its rows by what each is about, as in {"total": row}.')
    first = next(iter(parts.values()))
    return Reshaped({**first.data, **fields}, first.file, first.line, first.shown, assembled(parts))


def with_tables(findings: Findings, change: Callable[[Verdicts], Verdicts]) -> Findings:
    declared = (found for found in findings.aggregates if isinstance(found, Aggregate))
    tables = {verdicts: change(verdicts) for verdicts in dict.fromkeys(found.verdicts for found in declared)}
    changed = [
        replace(found, verdicts=tables[found.verdicts]) if isinstance(found, Aggregate) else found
        for found in findings.aggregates
    ]
    return replace(findings, aggregates=changed)


def titled(measure: Aggregate | Measure, title: str) -> Aggregate | Measure:
    definition = f"{measure.definition} Mesure faite sur la série « {title} »."
    return replace(measure, label=f"{measure.label} ({title})", definition=definition)


def _prefixed(findings: Findings, prefix: str) -> Findings:
    findings = with_tables(findings, lambda verdicts: replace(verdicts, name=prefix + verdicts.name))
    named = ("table", "measure")
    said = [
        replace(
            said, facts={key: prefix + held if key in named else held for key, held in said.facts.items()}
        )
        for said in findings.disclosures
    ]
    measures = [replace(found, id=prefix + found.id) for found in findings.aggregates]
    return Findings(measures, said, findings.names, findings.headline and prefix + findings.headline)


def _as_yaml(value: Any, handed: dict[str, Sequence[Row]]) -> Any:
    """Settings as YAML would give them, with a name in the place of each list of rows."""
    if isinstance(value, Mapping):
        return {as_text(key): _as_yaml(held, handed) for key, held in value.items()}
    if isinstance(value, pd.DataFrame):
        if not {"file", "line"} <= set(value.columns):
            raise ValueError(
                "this DataFrame needs its `file` and `line` columns, so that evidence leads to rows."
            )
        records = value.astype(object).where(value.notna(), None).to_dict("records")
        value = [Row({str(k): v for k, v in data.items()}, data["file"], data["line"]) for data in records]
    if isinstance(value, str | None):
        return value
    if not isinstance(value, Iterable):
        return as_text(value)
    if (some := list(value)) and all(isinstance(row, Row) for row in some):
        name = f"rows from analysis {len(handed) + 1}"
        handed[name] = some
        return name
    return [_as_yaml(held, handed) for held in some]


def _validated(problems: Problems, document: _Merged, model: Any, *keys: str) -> Any:
    data = document.data.get(keys[0]) if keys else document.data
    if data is None:
        raise ValueError("name the files to read, or give study.yaml a `source`.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        for inner, message in explain(error, model, data):
            problems.error(*document.at(*keys, *inner), message)
    raise ProblemError
