"""Corrections as readers see them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Literal

from generator.articles.model import Article
from generator.data_classes import immutable
from generator.versions.model import Kind


@immutable
class NoticeRow:
    """One figure before and after, in French. A side where it does not exist is empty."""

    figure: str  # its id
    measure: str  # « Exactitude »
    where: str  # « alpha, Langue : fr »
    status: Literal["added", "removed", "changed", "detail"]  # "detail": same value shown, same count
    before: str  # « 75,0 % »
    after: str
    before_detail: str  # what else moved: « 3 sur 4 ; intervalle de 30,1 % à 95,4 % »
    after_detail: str


@immutable
class NoticeFile:
    name: str
    status: str  # « modifié », « ajouté » or « retiré »


@immutable
class Revision:
    """What one new version of a study changed."""

    study: str
    title: str
    version: int  # the new one
    corrections: tuple[str, ...]  # all those that share this version
    told_by: str  # the one whose notice holds the table
    rows: tuple[NoticeRow, ...]  # the headline figures first, then the breakdowns
    files: tuple[NoticeFile, ...]
    remarks: tuple[str, ...]  # French sentences: models, ranks, tests, settings, disclosures, methods
    kind: Kind = "error"  # an update only if all its corrections are
    reported: tuple[str, ...] = ()  # the ids of the figures that readers reported

    def split(self, cited: Collection[str], limit: int) -> tuple[list[NoticeRow], list[NoticeRow]]:
        """At most `limit` rows to show at once, and the rest.

        A reported figure leads. Then come those that visibly moved, the `cited` ones first, in order.
        """
        places = {figure: place for place, figure in enumerate(dict.fromkeys(cited))}

        def weight(row: NoticeRow) -> tuple[int, ...]:
            looks_the_same = row.figure not in self.reported and row.before == row.after
            place = places.get(row.figure, len(places))
            return row.figure not in self.reported, looks_the_same, row.status == "detail", place

        ordered = sorted(self.rows, key=weight)
        telling = sum(not weight(row)[1] for row in ordered)
        count = min(limit, telling or limit)
        return ordered[:count], ordered[count:]


@immutable
class Notice:
    """A correction as readers see it. Its `name` is its anchor on the corrections page."""

    name: str
    date: date
    title: str  # « Correction du 5 décembre 2026 », « Mise à jour du… », « Retrait du… »
    kind: Kind
    withdrawn: tuple[str, ...]  # the studies that it withdraws
    pending: bool
    credit: str
    html: str
    text: str
    article: str | None  # for a correction of wording
    studies: Mapping[str, str]  # name to title: those that it names, then those that it moved through `uses`
    revisions: tuple[Revision, ...]
    dependents: tuple[str, ...] = ()  # the studies that use one that it withdraws
    withdraws_article: bool = False
    withholds_earlier: bool = False

    def concerns(self, studies: Collection[str], article: str | None) -> bool:
        named = (*self.studies, *self.dependents)
        return any(study in studies for study in named) or bool(article and article == self.article)

    def among(self, articles: Iterable[Article]) -> list[Article]:
        """The articles that carry this notice."""
        return [article for article in articles if self.concerns(article.studies, article.name)]


@immutable
class Notices:
    all: tuple[Notice, ...] = ()  # newest first
    corrected: tuple[str, ...] = ()  # the ids of the figures whose value or count has ever been corrected
    updated: tuple[str, ...] = ()  # those of them that only updates have moved

    @property
    def marks(self) -> dict[str, Kind]:
        return {**dict.fromkeys(self.corrected, "error"), **dict.fromkeys(self.updated, "update")}

    def about(self, studies: Collection[str], article: str | None = None) -> tuple[Notice, ...]:
        """The notices for a page that cites these studies."""
        return tuple(notice for notice in self.all if notice.concerns(studies, article))

    def corrects(self, figures: Iterable[str]) -> bool:
        return bool(self.kinds_of(figures))

    def kinds_of(self, figures: Iterable[str]) -> list[Kind]:
        """Whether errors, updates or both have moved these figures."""
        return sorted(set(filter(None, map(self.marks.get, figures))))

    def latest_versions(self) -> dict[str, int]:
        """For each study that has had a new version, the last one."""
        return dict(sorted((found.study, found.version) for notice in self.all for found in notice.revisions))

    def revisions(self, study: str) -> list[Revision]:
        """Oldest first."""
        found = {r.version: r for notice in self.all for r in notice.revisions if r.study == study}
        return [found[version] for version in sorted(found)]

    def withdrawals(self, studies: Collection[str]) -> tuple[Notice, ...]:
        """The notices that replace a page that cites these studies, if any."""
        return tuple(notice for notice in self.all if any(study in studies for study in notice.withdrawn))
