"""The group of files that keeps what was published: old addresses, and the register."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from generator.build.cache import Blobs, Files
from generator.build.datasets import Packed
from generator.build.render_context import RenderContext
from generator.build.steps import Step, run_steps
from generator.corrections.recorded import notice_record, study_record
from generator.pages.history import former_addresses, version_files
from generator.pages.layout import File, Layout
from generator.pages.model import Chrome
from generator.problems import Problems
from generator.versions.register import REGISTER, Register, StudyRecord


def history_steps(
    packed: Packed, chrome: Chrome
) -> Iterator[tuple[str, object, Callable[[], Iterable[File]]]]:
    context, articles = packed.contents.context, packed.contents.articles
    for name, release in context.plan.releases.items():
        if release.versions and not release.withdrawn:
            yield (
                f"versions/{name}",
                context.study_keys[name],
                partial(version_files, release, context.notices),
            )

    renamed = context.publication.renamed
    moved = [(a.title, a.attachments) for name, a in articles.items() if name in renamed.values()]
    make = partial(former_addresses, Layout(context.theme, chrome), articles, renamed, context.notices)
    yield "addresses", (renamed, moved, list(articles)), make

    corrections = {correction.name: correction for correction in context.plan.corrections}
    register = Register(
        format=1,
        studies=_study_records(context),
        notices={
            notice.name: notice_record(notice, corrections[notice.name]) for notice in context.notices.all
        },
        articles={
            name: packed.contents.rendered.record(name)
            for name, article in articles.items()
            if not (article.draft or context.notices.withdrawals(article.studies))
            and (article.studies or not article.page)
        },
        renamed=dict(renamed),
    ).dump()
    yield "register", register, lambda: [(REGISTER, register)]


def _study_records(context: RenderContext) -> dict[str, StudyRecord]:
    """Cached study by study, so that an edit of prose loads no figures for them."""

    def work(name: str, blobs: Blobs, problems: Problems) -> tuple[StudyRecord, Files]:
        return study_record(context.plan.releases[name], context.library.figures[name]), {}

    frozen = (name for name, release in context.plan.releases.items() if release.versions)
    steps = {name: Step((context.study_keys[name],), partial(work, name)) for name in frozen}
    results = run_steps(context.request, "study record", StudyRecord, steps)
    return {name: done.value for name, done in results.items() if done.value}
