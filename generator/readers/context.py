"""What a kind is given: the study's files, its settings with their lines, and where problems go."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field

from generator.config.folder import StudyFolder
from generator.config.source import Source
from generator.config.yaml_files import Document
from generator.data_classes import immutable
from generator.problems import Problems
from generator.readers.columns import Columns, read_columns
from generator.readers.paths import MISSING, explain_missing, lookup
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.rows import Row

Keys = tuple[str | int, ...]


@immutable(eq=False)
class Context:
    folder: StudyFolder
    document: Document
    problems: Problems
    progress: Callable[[int], None] | None = None
    models: Collection[str] = ()  # when not empty, other models are not loaded
    handed: Mapping[str, Sequence[Row]] = field(default_factory=dict)  # rows that stand for a source's files
    exhaustive: bool = False  # measure every pair of models, however many, as the first release did
    met: set[tuple[str, str, str]] = field(default_factory=set)  # every model, prompt and repeat seen

    def at(self, *keys: str | int) -> tuple[str, int]:
        """The place of a setting."""
        return self.document.at(*keys)

    def place(self, file: str, line: int) -> tuple[str, int]:
        """The place of a row, from its `file` and `line` columns."""
        known = self.folder.files.get(file)
        return known.relpath if known else f"{self.folder.relpath}/{file}", int(line)

    def handed_rows(self, source: Source) -> Sequence[Row]:
        """The rows that an analysis gave in place of this source's files, if it did."""
        return self.handed.get(source.files[0], ())

    def columns(
        self, source: Source, fields: Mapping[str, str], key: Keys, optional: Collection[str] = ()
    ) -> Columns:
        """Read the `fields` (names to paths) of the source that is under `key` in the settings."""
        if source.files[0] in self.handed:
            return self._picked(self.handed[source.files[0]], fields, optional)
        return read_columns(
            self.folder, source, fields, self.problems, self.at(*key), optional, self.progress
        )

    def _picked(self, rows: Sequence[Row], fields: Mapping[str, str], optional: Collection[str]) -> Columns:
        found = {name: [lookup(row.data, path) for row in rows] for name, path in fields.items()}
        with RepeatedErrors(self.problems) as errors:
            for name in (name for name in fields if name not in optional):
                for row in (row for row, value in zip(rows, found[name], strict=True) if value is MISSING):
                    hint = explain_missing(row.data, fields[name])
                    message = f"this row has no {fields[name]!r}. {hint}"
                    errors.error(name, *self.place(row.file, row.line), message)
        values = {
            name: [None if value is MISSING else value for value in column]
            for name, column in found.items()
            if name not in optional or any(value is not MISSING for value in column)
        }
        files = [row.file for row in rows]
        shown = {file: self.place(file, 1)[0] for file in dict.fromkeys(files)}
        return Columns(values, files, [row.line for row in rows], shown)
