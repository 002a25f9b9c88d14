"""What machines read: JSON-LD, and the entries of the feed and of the sitemap."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from generator.articles.model import Article
from generator.components.addresses import study_folder
from generator.components.filters import plain
from generator.config.study import Study
from generator.corrections.model import Notice, Notices
from generator.datasets.model import Dataset
from generator.figures.model import Figures
from generator.pages.model import Site


class FeedEntry(NamedTuple):
    address: str
    title: str
    published: datetime.date
    updated: datetime.date
    summary: str
    author: str


def last_change(published: datetime.date | None, notices: Iterable[Notice]) -> datetime.date | None:
    return max(filter(None, [published, *(notice.date for notice in notices)]), default=None)


def article_data(site: Site, article: Article, notices: Notices) -> dict[str, object]:
    modified = last_change(article.date, notices.about(article.studies, article.name))
    return _linked(
        site,
        "WebPage" if article.page else "Article",
        headline=article.title.text,
        description=article.summary.text,
        url=f"{site.url}{quote(article.name)}/",
        datePublished=article.date and article.date.isoformat(),
        dateModified=modified and modified.isoformat(),
        author=_organisation(article.byline.text or site.byline or site.title),
        image=site.image and site.url + quote(site.image),
        isBasedOn=[site.url + study_folder(study) for study in article.studies],
    )


def dataset_data(site: Site, study: Study, figures: Figures, dataset: Dataset | None) -> dict[str, object]:
    address = site.url + study_folder(study.name)
    download = dataset and {
        "@type": "DataDownload",
        "contentUrl": address + quote(dataset.name),
        "encodingFormat": "application/zip",
        "sha256": dataset.sha256,
    }
    return _linked(
        site,
        "Dataset",
        name=plain(study.title),
        description=plain(study_summary(study)),
        url=address,
        version=figures.version,
        identifier=f"sha256:{figures.fingerprint}",
        datePublished=study.published and study.published.isoformat(),
        license=(dataset and dataset.licence_url) or study.licence,
        creator=_organisation(site.title),
        variableMeasured=[plain(measure.label) for measure in figures.measures.values()],
        distribution=download,
    )


def study_summary(study: Study) -> str:
    return (
        study.description
        or f"Les réponses brutes, les verdicts et les chiffres de l'étude « {study.title} »."
    )


def feed_entries(site: Site, articles: Sequence[Article], notices: Notices) -> list[FeedEntry]:
    """Articles and corrections, newest first."""
    entries = [
        FeedEntry(
            f"{site.url}corrections/#{quote(n.name)}", _notice_title(n, articles), n.date, n.date, n.text, ""
        )
        for n in notices.all
        if not n.pending
    ]
    for article in articles:
        if article.date and not article.draft:
            updated = last_change(article.date, notices.about(article.studies, article.name)) or article.date
            address, title = f"{site.url}{quote(article.name)}/", article.title.text
            entries.append(
                FeedEntry(address, title, article.date, updated, article.summary.text, article.byline.text)
            )
    return sorted(entries, key=lambda entry: entry.published, reverse=True)


def _notice_title(notice: Notice, articles: Sequence[Article]) -> str:
    subjects = [*notice.studies.values(), *(a.title.text for a in articles if a.name == notice.article)]
    return plain(f"{notice.title} : {', '.join(subjects)}") if subjects else notice.title


def _organisation(name: str) -> dict[str, str]:
    return {"@type": "Organization", "name": name}


def _linked(site: Site, kind: str, **properties: object) -> dict[str, object]:
    common = {"@context": "https://schema.org", "@type": kind, "inLanguage": "fr"}
    return common | {"publisher": _organisation(site.title)} | {k: v for k, v in properties.items() if v}
