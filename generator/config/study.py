"""A study as the publication sees it, before anything is computed."""

from collections.abc import Mapping
from dataclasses import field
from datetime import date
from typing import TYPE_CHECKING, Any

from generator.data_classes import immutable

if TYPE_CHECKING:
    from generator.config.folder import StudyFolder


@immutable
class MeasureWording:
    nouns: tuple[str, ...]
    high: tuple[str, ...]
    low: tuple[str, ...]
    verbs: tuple[str, ...]


@immutable
class Wording:
    """The `words` of study.yaml."""

    headline: str = ""
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    measures: Mapping[str, MeasureWording] = field(default_factory=dict)


@immutable
class Declaration:
    """What study.yaml says, as plain data that a build can cache."""

    name: str
    title: str
    kind: str
    licence: str
    published: date | None
    description: str
    uses: tuple[str, ...]
    withheld: frozenset[str]  # names of evidence files, those that a used study withholds included
    settings: Mapping[str, Any]  # all of study.yaml, as strings, lists and mappings
    lines: Mapping[str, int]  # the line of each top-level key of study.yaml
    words: Wording


@immutable
class Study(Declaration):
    folder: "StudyFolder"  # with the evidence of used studies
    digests: Mapping[str, str]  # the SHA-256 of each of the folder's files

    @property
    def draft(self) -> bool:
        return self.published is None

    @property
    def inputs(self) -> dict[str, str]:
        return {file.name: self.digests[file.name] for file in self.folder.evidence}

    def place(self, key: str = "") -> tuple[str, int]:
        """Where a message about a top-level key of study.yaml points."""
        return f"{self.folder.relpath}/study.yaml", self.lines.get(key, 1)
