"""Checks study.yaml and site.yaml in cached steps: checking imports pydantic, an eighth of a prose edit."""

from generator.build.cache import Blobs, Files
from generator.build.request import Request
from generator.build.steps import Done, Step, run_step
from generator.config.folder import SETTINGS
from generator.config.studies import Declarations, join_studies, read_declarations, study_folders
from generator.config.study import Study
from generator.pages.model import Site
from generator.problems import Problems


def checked_studies(request: Request) -> dict[str, Study]:
    snapshot, problems = request.snapshot, request.problems
    folders = study_folders(snapshot.root, problems)

    def work(blobs: Blobs, found: Problems) -> tuple[Declarations, Files]:
        return read_declarations(folders, found), {}

    inputs = {folder.name: snapshot.digest(folder.files[SETTINGS].path) for folder in folders}
    done = run_step(request, "studies", Declarations, Step((inputs,), work))
    problems.extend(done.problems)
    return join_studies(folders, done.value or {}, problems, snapshot.digest)


def checked_site(request: Request) -> Done[Site]:
    """Its problems are not reported yet: only the commands that make the site mind them."""
    root, files = request.snapshot.root, request.snapshot.under("content/")

    def work(blobs: Blobs, problems: Problems) -> tuple[Site | None, Files]:
        from generator.pages.settings import read_site

        return read_site(root, problems), {}

    return run_step(request, "site", Site, Step((files.get("content/site.yaml"), list(files)), work))
