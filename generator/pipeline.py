"""From a publication's files to its site. Nothing here writes outside the cache."""

from generator.building.articles import article_sources, render_articles, shown_articles
from generator.building.cache import Cache
from generator.building.computing import compute_studies
from generator.building.edition import make_edition, plan_releases
from generator.building.outcome import Outcome, Scope, describe
from generator.building.reporter import Reporter
from generator.building.site import assemble_site, make_datasets
from generator.building.snapshot import Snapshot
from generator.building.steps import Runner
from generator.building.studies import load_studies
from generator.corrections.files import read_corrections, withdrawn_studies
from generator.pages.settings import read_site
from generator.problems import ProblemError, Problems


def make_site(
    snapshot: Snapshot, cache: Cache, scope: Scope, reporter: Reporter, problems: Problems
) -> Outcome:
    """Each stage goes on past its errors where it can, so that one run reports them all."""
    root, runner = snapshot.root, Runner(cache, snapshot.code)
    site = read_site(root, problems)
    studies = load_studies(root, problems, snapshot.digest)
    corrections = read_corrections(root, problems)
    sources = article_sources(snapshot, problems)

    withdrawn = withdrawn_studies(corrections)
    standing = {name: study for name, study in studies.items() if name not in withdrawn}
    computed = compute_studies(runner, standing, reporter, problems)
    plan, passing = plan_releases(root, runner, studies, computed, corrections, sources, scope.mode, problems)
    edition = make_edition(snapshot, runner, studies, computed, plan)

    articles = shown_articles(render_articles(edition, sources), plan, scope.drafts, problems)
    datasets = make_datasets(edition, site, articles, scope.drafts, problems) if site else {}
    if site is None or problems.failed():
        raise ProblemError
    files = assemble_site(edition, site, articles, datasets, scope, problems)
    return describe(
        files, plan, sum(not article.page for article in articles.values()), len(datasets), passing
    )
