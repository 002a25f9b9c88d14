"""Third stage: compare the fresh figures with the frozen ones, and gather what pages are rendered from."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from generator.build.cache import EVIDENCE, Files, within
from generator.build.computing import Computed
from generator.build.derived_tests import DerivedTests
from generator.build.publication import Publication
from generator.build.request import Request
from generator.build.snapshot import template_folders
from generator.build.versioning import make_notices, make_plan
from generator.components.interface import ComponentError
from generator.components.library import Library
from generator.components.theme import Theme
from generator.config.folder import FIGURES, SETTINGS
from generator.config.study import Study
from generator.corrections.model import Notices
from generator.data_classes import immutable
from generator.digests import key
from generator.evidence.rows import Evidence
from generator.figures.model import Figures
from generator.figures.stored import load
from generator.problems import Problem, ProblemError, Problems
from generator.protocols.kinds import with_defaults
from generator.versions.model import Plan

# Besides those in use. Keeping them all would make memory grow with the publication.
_STUDIES_KEPT = 8


@immutable
class RenderContext:
    publication: Publication
    theme: Theme
    computed: Mapping[str, Files]
    plan: Plan
    settled: frozenset[Problem]  # problems that the plan's writes put an end to
    notices: Notices
    # For cache keys: what all pages depend on, and what each study adds to that.
    shared_key: str
    study_keys: Mapping[str, str]

    @property
    def request(self) -> Request:
        return self.publication.request

    @property
    def studies(self) -> Mapping[str, Study]:
        return self.publication.studies

    @cached_property
    def tests(self) -> DerivedTests:
        return DerivedTests()

    @cached_property
    def library(self) -> Library:
        paths = (name.split("/") for name in self.request.snapshot.under("data/"))
        named = frozenset(parts[1] for parts in paths if parts[2:] == [SETTINGS])
        return Library(
            self.studies,
            _FiguresOnDemand(self.plan, self.tests),
            named.difference(self.studies),
            with_defaults,
        )

    @cached_property
    def evidence(self) -> Callable[[str], Evidence]:
        @cache
        def evidence(study: str) -> Evidence:
            if study not in self.computed:
                raise ComponentError(f"{study!r} is withdrawn, so its rows cannot be shown.")
            files = within(self.computed[study], EVIDENCE)
            return Evidence(lambda name: self.request.cache.blobs.read(files[name]))

        return evidence


def plan_releases(computed: Computed) -> RenderContext:
    publication, request = computed.publication, computed.publication.request
    found = Problems()
    plan = make_plan(computed, found)
    request.problems.extend(found)
    study_keys = {
        name: key(name, study.digests, study.withheld, plan.releases.get(name))
        for name, study in publication.studies.items()
    }
    notices = make_notices(publication, plan, study_keys)
    if notices.value is None:
        raise ProblemError(*notices.problems)
    templates = key(request.snapshot.code, request.snapshot.under("templates/"))
    return RenderContext(
        publication=publication,
        theme=open_theme(tuple(template_folders(request.snapshot.root)), request.snapshot.code, templates),
        computed=computed.files,
        plan=plan,
        settled=frozenset(found if plan.writes else ()),
        notices=notices.value,
        shared_key=key(templates, notices.digest),
        study_keys=study_keys,
    )


@lru_cache(maxsize=1)
def open_theme(folders: tuple[Path, ...], code: str, content: str) -> Theme:
    """A preview keeps its compiled templates for as long as their `content` stays the same."""
    return Theme(folders, code)


class _FiguresOnDemand(Mapping[str, Figures]):
    """A prose edit needs the figures of one study, not of all."""

    def __init__(self, plan: Plan, tests: DerivedTests) -> None:
        self._releases, self._tests = plan.releases, tests
        self._in_use = WeakValueDictionary[str, Figures]()
        self._recent = deque[Figures](maxlen=_STUDIES_KEPT)

    def __getitem__(self, name: str) -> Figures:
        if (figures := self._in_use.get(name)) is None:
            data, known = self._releases[name].figures, self._tests.by_study[name]
            figures = self._in_use[name] = load(data, f"data/{name}/{FIGURES}", known)
            self._recent.append(figures)
        return figures

    def __contains__(self, name: object) -> bool:
        return name in self._releases

    def __iter__(self) -> Iterator[str]:
        return iter(self._releases)

    def __len__(self) -> int:
        return len(self._releases)
