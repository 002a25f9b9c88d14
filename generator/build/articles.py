"""Fourth stage: from Markdown files to articles."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial

from generator.articles.model import Article
from generator.build.cache import Blobs, CacheEntry, Files
from generator.build.marking import render_marked
from generator.build.publication import ArticleFile
from generator.build.render_article import render_article
from generator.build.render_context import RenderContext
from generator.build.steps import Done, Step, run_steps, to_json
from generator.corrections.recorded import article_record
from generator.data_classes import immutable
from generator.digests import key
from generator.problems import Problems
from generator.versions.register import ArticleRecord

# The files of an article's step.
_WHOLE, _RECORD, _TESTS = "whole", "record", "tests"


@immutable
class Rendered:
    context: RenderContext
    # Each value is an article without its text and sentences, which are most of it and are seldom needed.
    # Their problems are not reported yet: for `diff`, a check that fails is part of the answer.
    results: Mapping[str, Done[Article]]

    @cached_property
    def articles(self) -> dict[str, Article]:
        return {name: self.whole(name) for name, done in self.results.items() if done.value}

    def whole(self, name: str) -> Article:
        return self.results[name].read(_WHOLE, Article)

    def digest(self, name: str) -> str:
        return self.results[name].files[_WHOLE]

    def record(self, name: str) -> ArticleRecord:
        """What the register holds of an article."""
        return self.results[name].read(_RECORD, ArticleRecord)


def render_articles(context: RenderContext) -> Rendered:
    # Which studies an article reads is only known once it is rendered, so it depends on them all.
    world = key(context.shared_key, context.study_keys, sorted(context.library.unread), _is_preview(context))
    sources, cache = context.publication.articles, context.request.cache
    # Whatever an article's text, its last rendering in this world derived tests that still hold.
    last = {name: key(world, "last rendering", name) for name in sources}
    steps = {
        name: Step(
            (world, source.relpath, source.digest),
            partial(_render, context, name, source, cache.get(last[name])),
        )
        for name, source in sources.items()
    }
    results = run_steps(context.request, "article", Article, steps)
    for name, done in results.items():
        if done.files:
            cache.put(last[name], {"value": None, "files": {_TESTS: done.files[_TESTS]}, "problems": []})
    return Rendered(context, results)


def _is_preview(context: RenderContext) -> bool:
    return context.request.mode == "preview"


def _render(
    context: RenderContext,
    name: str,
    source: ArticleFile,
    last: CacheEntry | None,
    blobs: Blobs,
    problems: Problems,
) -> tuple[Article | None, Files]:
    if last:
        context.tests.load(blobs.read(last["files"][_TESTS]))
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
    files = {
        _WHOLE: to_json(article),
        _RECORD: to_json(article_record(article)),
        _TESTS: context.tests.dump(article.studies),
    }
    return replace(article, body="", sentences=(), typed=()), blobs.put_all(files.items())
