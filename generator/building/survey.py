"""A publication as its data now stands, whatever is frozen. It writes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from generator.articles.model import Article
from generator.building.articles import article_sources, render_articles
from generator.building.builder import require_publication
from generator.building.cache import temporary_cache
from generator.building.computing import compute_studies
from generator.building.edition import make_edition
from generator.building.reporter import TerminalReporter
from generator.building.snapshot import take_snapshot
from generator.building.steps import Runner
from generator.building.studies import load_studies
from generator.corrections.files import read_corrections, withdrawn_studies
from generator.corrections.model import Plan, Release
from generator.figures.model import Figures
from generator.figures.study import Study
from generator.problems import Problems
from generator.readers.folder import FIGURES


@dataclass(frozen=True)
class Survey:
    studies: Mapping[str, Study]
    fresh: Mapping[str, Figures]  # withdrawn studies, and those that fail, have none
    articles: Mapping[str, Article]  # rendered against `fresh`
    article_problems: Problems  # kept apart: a check that now fails is what a survey is for


def survey(root: Path, problems: Problems) -> Survey:
    require_publication(root)
    snapshot = take_snapshot(root, problems)
    studies = load_studies(root, problems, snapshot.digest)
    withdrawn = withdrawn_studies(read_corrections(root, problems))
    with temporary_cache() as cache:
        runner = Runner(cache, snapshot.code)
        standing = {name: study for name, study in studies.items() if name not in withdrawn}
        computed = compute_studies(runner, standing, TerminalReporter(), problems)
        releases = {
            n: Release(n, 0, cache.blobs.read(files[FIGURES]), {}, ()) for n, files in computed.items()
        }
        edition = make_edition(snapshot, runner, studies, computed, Plan(releases, (), {}))
        rendered = render_articles(edition, article_sources(snapshot, problems))
    articles = {name: done.value for name, done in rendered.items() if done.value}
    found = Problems(problem for done in rendered.values() for problem in done.problems)
    return Survey(studies, edition.library.figures, articles, found)
