"""The files of a site: those of each article, those of each study, and those that they share."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence

from generator.articles.model import Article
from generator.components.addresses import MODELS
from generator.components.disclosures import statements
from generator.components.library import Library
from generator.components.theme import Theme
from generator.config.study import Study
from generator.corrections.model import Notices
from generator.datasets.model import ROLES, Dataset, Role, ZipEntry
from generator.evidence.exhibit_workbook import with_workbooks
from generator.figures.model import Figures
from generator.pages import metadata
from generator.pages.assets import stylesheet
from generator.pages.definitions import definitions
from generator.pages.layout import File, Layout
from generator.pages.model import Chrome as Chrome
from generator.pages.panel import panel_facts
from generator.versions.model import Release

RESERVED = frozenset(
    {"assets", "corrections", "donnees", "pagefind", "recherche", "signaler"}
    | {"404.html", "chiffres.json", "flux.xml", "index.html", "robots.txt", "sitemap.xml"}
)
_WITHDRAWN = "corrections/withdrawn.html"


def article_files(
    theme: Theme,
    chrome: Chrome,
    article: Article,
    library: Library,
    datasets: Mapping[str, Dataset],
    notices: Notices,
) -> Iterator[File]:
    layout, path = Layout(theme, chrome), f"{article.name}/index.html"
    if withdrawals := notices.withdrawals(article.studies):
        context = {"withdrawals": withdrawals, "release": None, "notices": notices, "listed": False}
        yield layout.page(_WITHDRAWN, path, article.title.text, "", **context)
        return
    sources = [(library.studies[name], library.figures[name]) for name in article.studies]
    yield layout.page(
        "article.html",
        path,
        article.title.text,
        article.summary.text,
        article=article,
        draft=article.draft,
        sources=[
            (study, figures, datasets.get(study.name), statements(figures)) for study, figures in sources
        ],
        notices=notices,
        corrections=notices.about(article.studies, article.name),
        panel=panel_facts(article, library, frozenset(notices.corrected)),
        linked_data=metadata.article_data(chrome.site, article, notices),
    )
    yield from with_workbooks((f"{article.name}/{file.name}", file.text) for file in article.attachments)


def study_files(
    theme: Theme,
    chrome: Chrome,
    study: Study,
    release: Release,
    figures: Figures,
    dataset: Dataset | None,
    citing: Sequence[tuple[str, str]],
    notices: Notices,
    cited: Sequence[str] = (),
) -> Iterator[File]:
    """`citing` holds the name and title of the articles that read the study, and `cited` their figures."""
    layout, folder = Layout(theme, chrome), f"donnees/{study.name}/"
    context = {"study": study, "release": release, "notices": notices, "draft": study.draft}
    if release.withdrawn:
        context |= {"withdrawals": notices.withdrawals([study.name]), "listed": False}
        for part in ("", "chiffres/", "lignes/"):
            yield layout.page(_WITHDRAWN, f"{folder}{part}index.html", study.title, "", **context)
        return
    summary = metadata.study_summary(study)
    yield layout.page(
        "dataset.html",
        f"{folder}index.html",
        study.title,
        summary,
        figures=figures,
        dataset=dataset,
        citing=citing,
        roles=ROLES,
        inventory=_by_role(dataset),
        statements=statements(figures),
        linked_data=metadata.dataset_data(chrome.site, study, figures, dataset),
        **context,
    )
    context |= {"definitions": definitions(figures, frozenset(notices.corrected), cited)}
    title = f"Définitions et comptes : {study.title}"
    yield layout.page("definitions.html", f"{folder}chiffres/index.html", title, summary, **context)
    title = f"Lignes comptées : {study.title}"
    yield layout.page("evidence/page.html", f"{folder}lignes/index.html", title, summary, **context)
    yield f"{folder}chiffres.json", release.figures


def _by_role(dataset: Dataset | None) -> dict[Role, list[ZipEntry]]:
    entries: dict[Role, list[ZipEntry]] = {role: [] for role in ROLES}
    for entry in dataset.inventory if dataset else ():
        entries[entry.role].append(entry)
    return entries


def shared_files(
    theme: Theme,
    chrome: Chrome,
    articles: Iterable[Article],
    studies: Mapping[str, Study],
    releases: Mapping[str, Release],
    datasets: Mapping[str, Dataset],
    notices: Notices,
) -> Iterator[File]:
    """`articles` holds the plain pages too. Only the studies that have a release are shown."""
    layout, site = Layout(theme, chrome), chrome.site
    everything = sorted(sorted(articles, key=lambda a: a.name), key=lambda a: _recency(a.date))
    current = [article for article in everything if not notices.withdrawals(article.studies)]
    released = sorted((studies[name] for name in sorted(releases)), key=lambda s: _recency(s.published))
    posts = [article for article in current if not article.page]
    context = {"studies": released, "releases": releases, "datasets": datasets, "notices": notices}
    yield layout.page("home.html", "index.html", "", site.description, articles=posts, **context)
    yield layout.page("datasets.html", "donnees/index.html", "Données", "", **context)
    yield layout.page("search.html", "recherche/index.html", "Recherche", articles=current, listed=False)
    context |= {"articles": everything}
    yield layout.page("corrections/index.html", "corrections/index.html", "Corrections", "", **context)
    yield layout.page("corrections/report.html", "signaler/index.html", "Signaler une erreur", "", **context)
    # Served at any depth, so that it can link only by full addresses and must carry its own styles.
    style = stylesheet(theme, ("styles/0", "styles/1", "styles/2", "styles/9"))
    yield layout.page("404.html", "404.html", "Page introuvable", root=site.url, listed=False, style=style)

    entries = metadata.feed_entries(site, posts, notices)
    updated = max((entry.updated for entry in entries), default=datetime.date(1970, 1, 1))
    yield layout.page("feed.xml", "flux.xml", entries=entries, updated=updated)
    places = [(layout.address(path), date) for path, date in _public_pages(current, released, notices)]
    yield layout.page("sitemap.xml", "sitemap.xml", places=places)
    yield layout.page("robots.txt", "robots.txt")


def _recency(date: datetime.date | None) -> int:
    """Newest first, after what has no date yet."""
    return -(date or datetime.date.max).toordinal()


def _public_pages(
    articles: Sequence[Article], studies: Sequence[Study], notices: Notices
) -> Iterator[tuple[str, datetime.date | None]]:
    yield from (("", None), ("donnees/", None), ("corrections/", None))
    if all(article.name != MODELS for article in articles):
        yield f"{MODELS}/", None
    for article in articles:
        if not article.draft:
            corrections = notices.about(article.studies, article.name)
            yield f"{article.name}/", metadata.last_change(article.date, corrections)
    for study in studies:
        if not study.draft and not notices.withdrawals([study.name]):
            yield f"donnees/{study.name}/", metadata.last_change(study.published, notices.about([study.name]))
