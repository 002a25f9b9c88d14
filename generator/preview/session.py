"""The state of a preview: the last good site, and the problems of the latest build."""

import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import field, replace
from functools import cached_property
from pathlib import Path

from generator.build.cache import Blobs, Cache, DamagedCacheError, Files
from generator.build.pipeline import make_site
from generator.build.render_context import open_theme
from generator.build.reporter import Reporter
from generator.build.request import Request
from generator.build.snapshot import Snapshot, take_snapshot
from generator.data_classes import immutable
from generator.digests import key
from generator.problems import Problem, ProblemError, Problems, out_of_memory


@immutable
class PreviewSite:
    blobs: Blobs
    files: Files = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        return key(self.files)

    def read(self, name: str) -> bytes | None:
        return self.blobs.read(self.files[name]) if name in self.files else None


@immutable
class State:
    site: PreviewSite
    problems: tuple[Problem, ...] = ()
    seconds: float = 0.0

    @property
    def failed(self) -> bool:
        return Problems(self.problems).failed()


class Session:
    """`refresh` is called from one thread; any other may read `state` or wait for the next one."""

    def __init__(self, root: Path, cache: Cache, reporter: Reporter) -> None:
        self.root = root
        self.state = State(PreviewSite(cache.blobs))
        self._cache = cache
        self._reporter = reporter
        self._snapshot: Snapshot | None = None
        self._built = ""
        self._changed = threading.Condition()

    def refresh(self) -> bool:
        """Rebuild if any input has changed, and say whether one had."""
        started, problems = time.perf_counter(), Problems()
        try:
            self._snapshot = snapshot = take_snapshot(self.root, problems, self._snapshot)
        except FileNotFoundError:
            return False  # An editor is halfway through saving: the end of it brings us back.
        inputs = key(snapshot.under(), list(problems))
        if inputs == self._built:
            return False
        files = self._build(snapshot, problems)
        if snapshot.changed():
            self._cache.discard_new()
            open_theme.cache_clear()
            return self.refresh()
        self._built = inputs
        state = replace(self.state, problems=tuple(problems), seconds=time.perf_counter() - started)
        with self._changed:
            self.state = replace(state, site=PreviewSite(self._cache.blobs, files)) if files else state
            self._changed.notify_all()
        self._cache.prune(failed=not files)
        return True

    def next_state(self, known: State | None, timeout: float) -> State:
        with self._changed:
            self._changed.wait_for(lambda: self.state is not known, timeout)
            return self.state

    def _build(self, snapshot: Snapshot, problems: Problems) -> Files:
        """The site's files, or none if it has errors."""

        def attempt() -> Files:
            cache, reporter = self._cache, self._reporter
            return make_site(Request(snapshot, cache, reporter, problems, "preview", True)).files

        try:
            files = self._with_sound_cache(attempt)
        except ProblemError as error:
            problems.extend(error.problems)
        except MemoryError:
            problems.extend([out_of_memory()])
        except OSError as error:
            problems.error(str(error.filename or "."), 1, f"{error.strerror or error}.")
        except Exception as error:
            traceback.print_exc()
            problems.error(".", 1, f"Marbre itself failed ({error!r}). Please report the traceback.")
        else:
            return {} if problems.failed() else files
        return {}

    def _with_sound_cache(self, attempt: Callable[[], Files]) -> Files:
        try:
            return attempt()
        except DamagedCacheError:
            self._cache.forget()
            return attempt()
