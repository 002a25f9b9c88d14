"""Corrections and versions, as the build and the pages see them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal


@dataclass(frozen=True)
class Correction:
    name: str  # its file's name, without ".md"
    shown: str
    date: date
    kind: Literal["error", "update"]
    studies: tuple[str, ...]
    article: str | None
    withdrawn: bool
    credit: str
    body: str  # Markdown from a contributor: no expression in it is evaluated
    digest: str


@dataclass(frozen=True)
class Version:
    number: int
    date: date
    fingerprint: str
    corrections: tuple[str, ...]  # those that allowed this version


@dataclass(frozen=True)
class Release:
    """What the build publishes of a study."""

    study: str
    version: int  # 0 for a draft
    figures: bytes  # its chiffres.json
    history: Mapping[int, bytes]  # history/v<N>.json
    versions: tuple[Version, ...]
    withdrawn: bool = False
    pending: bool = False  # shown as it will be once a build freezes it


@dataclass(frozen=True)
class Plan:
    """What a build would publish and freeze. Making it writes nothing."""

    releases: Mapping[str, Release]
    corrections: tuple[Correction, ...]
    # By path from the root, in the order to write them: history, figures, then the ledger.
    writes: Mapping[str, bytes]
