"""First stage: read the studies' settings and the corrections, and list the articles."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.build.request import Request
from generator.build.settings_steps import checked_site, checked_studies
from generator.build.snapshot import Snapshot
from generator.build.steps import Done
from generator.config.study import Study
from generator.corrections.files import read_corrections, withhold_withdrawn
from generator.data_classes import immutable
from generator.pages.model import Site
from generator.pages.site import RESERVED
from generator.problems import Problems
from generator.versions.model import Correction

_FOLDERS = {"content/articles/": False, "content/pages/": True}


@immutable
class ArticleFile:
    relpath: str
    path: Path
    digest: str
    page: bool


@immutable
class Publication:
    request: Request
    studies: Mapping[str, Study]
    corrections: Sequence[Correction]
    articles: Mapping[str, ArticleFile]  # and plain pages, by the name that is their address
    site: Done[Site]

    @property
    def renamed(self) -> Mapping[str, str]:
        return self.site.value.renamed if self.site.value else {}


def read_publication(request: Request) -> Publication:
    snapshot, problems = request.snapshot, request.problems
    studies = checked_studies(request)
    corrections = read_corrections(snapshot.root, problems)
    return Publication(
        request,
        withhold_withdrawn(studies, corrections),
        corrections,
        _article_files(snapshot, problems),
        checked_site(request),
    )


def _article_files(snapshot: Snapshot, problems: Problems) -> dict[str, ArticleFile]:
    sources: dict[str, ArticleFile] = {}
    taken: dict[str, str] = {}
    for folder, page in _FOLDERS.items():
        for relpath, digest in snapshot.under(folder).items():
            name, _, suffix = relpath.removeprefix(folder).rpartition(".")
            if suffix.endswith("~"):
                continue
            if suffix.lower() != "md" or "/" in name:
                hint = f"Only {folder}*.md are read; pictures go in content/static/."
                problems.warning(relpath, 1, f"this file is not published. {hint}")
            elif fault := _fault_in_name(name, taken):
                problems.error(relpath, 1, f"{fault}. Rename the file.")
            else:
                sources[name] = ArticleFile(relpath, snapshot.paths[relpath], digest, page)
                taken[name.casefold()] = relpath
    return sources


def _fault_in_name(name: str, taken: Mapping[str, str]) -> str:
    if name.casefold() in RESERVED:
        return f"the site needs the address {name!r} for itself"
    if name.casefold() in taken:
        return f"{taken[name.casefold()]} already has the address {name!r}"
    if re.search(r'[<>:"|?*#%]|[. ]$', name):
        return f"{name!r} cannot be part of an address"
    return ""
