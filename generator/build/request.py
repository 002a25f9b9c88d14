"""What the pipeline is asked to build, and what it hands back."""

from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Literal

from generator.build.cache import Cache, Files
from generator.build.reporter import Reporter
from generator.build.snapshot import Snapshot
from generator.data_classes import immutable
from generator.problems import Problem, Problems

Mode = Literal["freeze", "preview", "check"]


@immutable
class Request:
    snapshot: Snapshot
    cache: Cache
    reporter: Reporter
    problems: Problems  # every stage adds its own
    mode: Mode | None  # None: use the figures as just computed, whatever is frozen
    drafts: bool = False
    out: Path | None = None  # where the last site is: its zips may hold evidence that has changed since


@immutable
class Outcome:
    files: Files  # the whole site
    contents: str  # "4 articles and 5 studies"
    writes: Mapping[str, bytes] = field(default_factory=dict)  # into data/, in this order
    news: tuple[str, ...] = ()  # lines for the editor on what those writes freeze
    settled: frozenset[Problem] = frozenset()  # problems that those writes put an end to
    strict: bool = False  # site.yaml asks that warnings fail the build
