"""Fourth stage: from Markdown files to articles."""

from collections.abc import Mapping
from functools import partial

from generator.articles.model import Article
from generator.build.cache import Blobs, Files
from generator.build.marking import render_marked
from generator.build.publication import ArticleFile
from generator.build.render_article import render_article
from generator.build.render_context import RenderContext
from generator.build.steps import Done, Step, run_steps
from generator.corrections.recorded import article_record
from generator.data_classes import immutable
from generator.digests import key
from generator.problems import Problems
from generator.versions.register import ArticleRecord

_RECORD = "record"


@immutable
class Rendered:
    context: RenderContext
    # Their problems are not reported yet: for `diff`, a check that fails is part of the answer.
    results: Mapping[str, Done[Article]]

    @property
    def articles(self) -> dict[str, Article]:
        return {name: done.value for name, done in self.results.items() if done.value}

    def record(self, name: str) -> ArticleRecord:
        """What the register holds of an article."""
        done = self.results[name]
        return ArticleRecord.model_validate_json(done.blobs.read(done.files[_RECORD]))


def render_articles(context: RenderContext) -> Rendered:
    # Which studies an article reads is only known once it is rendered, so it depends on them all.
    world = key(context.shared_key, context.study_keys, sorted(context.library.unread), _is_preview(context))
    steps = {
        name: Step((world, source.relpath, source.digest), partial(_render, context, name, source))
        for name, source in context.publication.articles.items()
    }
    return Rendered(context, run_steps(context.request, "article", Article, steps))


def _is_preview(context: RenderContext) -> bool:
    return context.request.mode == "preview"


def _render(
    context: RenderContext, name: str, source: ArticleFile, blobs: Blobs, problems: Problems
) -> tuple[Article | None, Files]:
    render = partial(
        render_article,
        name,
        source.relpath,
        source.path.read_bytes(),
        page=source.page,
        preview=_is_preview(context),
    )
    if (article := render_marked(context, render, problems)) is None:
        return None, {}
    return article, {_RECORD: blobs.put(article_record(article).model_dump_json().encode())}
