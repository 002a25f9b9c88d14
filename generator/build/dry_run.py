"""A publication as its data now stands, whatever is frozen. It writes nothing."""

from collections.abc import Mapping
from pathlib import Path

from generator.articles.model import Article
from generator.build.builder import require_publication
from generator.build.cache import temporary_cache
from generator.build.pipeline import render_publication
from generator.build.reporter import TerminalReporter
from generator.build.request import Request
from generator.build.snapshot import take_snapshot
from generator.config.study import Study
from generator.data_classes import immutable
from generator.figures.model import Figures
from generator.problems import Problems


@immutable
class DryRun:
    studies: Mapping[str, Study]
    fresh: Mapping[str, Figures]  # withdrawn studies, and those that fail, have none
    articles: Mapping[str, Article]  # rendered against `fresh`
    article_problems: Problems  # kept apart: a check that now fails is part of the answer


def dry_run(root: Path, problems: Problems) -> DryRun:
    require_publication(root)
    snapshot = take_snapshot(root, problems)
    with temporary_cache() as cache:
        rendered = render_publication(Request(snapshot, cache, TerminalReporter(), problems, mode=None))
        articles = rendered.articles
    found = Problems(problem for done in rendered.results.values() for problem in done.problems)
    return DryRun(rendered.context.studies, rendered.context.library.figures, articles, found)
