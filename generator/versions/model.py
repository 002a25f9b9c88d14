"""Corrections and versions, as the build and the pages see them."""

from collections.abc import Mapping
from dataclasses import field
from datetime import date
from typing import Literal

from generator.config.study import Study
from generator.data_classes import immutable

FOLDER = "content/corrections"

Kind = Literal["error", "update"]
Mode = Literal["freeze", "preview", "check"]


@immutable
class Correction:
    name: str  # its file's name, without ".md"
    relpath: str
    date: date
    kind: Kind
    studies: tuple[str, ...]
    article: str | None
    withdrawn: bool
    credit: str
    body: str  # Markdown from a contributor: no expression in it is evaluated
    digest: str
    lines: Mapping[str, int] = field(default_factory=dict)  # the line of each key of its front matter
    wording: bool = False  # it corrects a study's names, title or date, and lets no figure move
    withhold_earlier: bool = False
    figure: str = ""  # the id of the figure that was reported
    report: str = ""  # identifies the reader's report that it came from

    def place(self, key: str) -> tuple[str, int]:
        return self.relpath, self.lines.get(key, 1)


@immutable
class Version:
    number: int
    date: date
    fingerprint: str
    corrections: tuple[str, ...]  # those that allowed this version
    # As they were when it was frozen, so that later free changes do not alter its notice.
    methods: int = 1
    scope: Mapping[str, tuple[tuple[str, ...], ...]] = field(default_factory=dict)
    mended: tuple[str, ...] = ()
    evidence: Literal["served", "withheld", "lost"] = "served"


@immutable
class Release:
    """What the build publishes of a study."""

    study: str
    version: int  # 0 for a draft
    figures: bytes  # its chiffres.json
    history: Mapping[int, bytes]  # history/v<N>.json
    versions: tuple[Version, ...]
    withdrawn: bool = False
    pending: bool = False  # shown as it will be once a build freezes it
    title: str = ""
    sources: tuple[str, ...] = ()  # the studies that it uses, directly or not


@immutable
class FormerVersion:
    """A replaced version whose zip is served. A withheld file may be missing from its study's folder."""

    study: Study
    release: Release


@immutable
class Plan:
    """What a build would publish and freeze. Making it writes nothing."""

    releases: Mapping[str, Release]
    corrections: tuple[Correction, ...]  # in the order of their publication
    # By path from the root, in the order to write them: history, figures, then the ledger.
    writes: Mapping[str, bytes]
    pending: tuple[str, ...] = ()  # the corrections that no earlier build has applied
    preview: bool = False  # whether they will still be pending after this build
    former: tuple[FormerVersion, ...] = ()
