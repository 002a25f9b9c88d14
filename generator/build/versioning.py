"""Which version of each study a build publishes, with the earlier ones and the notices."""

from collections.abc import Mapping
from pathlib import Path

from generator.build.cache import Blobs, Files
from generator.build.computing import Computed
from generator.build.publication import Publication
from generator.build.steps import Done, Step, run_step
from generator.config.folder import FIGURES
from generator.corrections.model import Notices
from generator.corrections.notices import notices
from generator.problems import Problems
from generator.versions.former import Keeper
from generator.versions.freezing import plan
from generator.versions.guards import check_articles_exist
from generator.versions.model import Plan, Release


def make_plan(computed: Computed, problems: Problems) -> Plan:
    publication, request = computed.publication, computed.publication.request
    snapshot, studies, blobs = request.snapshot, publication.studies, request.cache.blobs
    fresh = {name: blobs.read(files[FIGURES]) for name, files in computed.files.items()}
    if request.mode is None:
        return Plan({name: Release(name, 0, figures, {}, ()) for name, figures in fresh.items()}, (), {})
    articles = [*publication.articles, *publication.renamed]
    made = plan(snapshot.root, studies, fresh, publication.corrections, articles, problems, request.mode)
    check_articles_exist(made, articles, problems)
    if problems.failed():
        return made

    def stage(data: bytes) -> Path:
        return blobs.checked_path(blobs.put(data))

    sites = [*filter(None, [request.out]), snapshot.root / "site"]
    keeper = Keeper(snapshot.root, studies, snapshot.paths, snapshot.digest, stage, sites, problems)
    return keeper.keep(made, writing=request.mode == "freeze")


def make_notices(publication: Publication, made: Plan, study_keys: Mapping[str, str]) -> Done[Notices]:
    def work(blobs: Blobs, problems: Problems) -> tuple[Notices, Files]:
        return notices(made, publication.renamed), {}

    inputs = (study_keys, made.corrections, made.pending, made.preview, publication.renamed)
    return run_step(publication.request, "notices", Notices, Step(inputs, work))
