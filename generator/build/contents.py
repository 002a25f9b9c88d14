"""Fifth stage: choose the articles and studies that go on the site."""

from collections.abc import Mapping
from dataclasses import replace

from generator.articles.model import Article
from generator.build.articles import Rendered
from generator.build.render_context import RenderContext
from generator.data_classes import immutable
from generator.pages.model import Site
from generator.problems import ProblemError
from generator.versions.guards import check_wording


@immutable
class Contents:
    rendered: Rendered
    site: Site
    articles: Mapping[str, Article]  # without their text and sentences
    studies: tuple[str, ...]  # those that get a dataset

    @property
    def context(self) -> RenderContext:
        return self.rendered.context

    def whole(self, name: str) -> Article:
        return replace(self.rendered.whole(name), attachments=self.articles[name].attachments)


def select_contents(rendered: Rendered) -> Contents:
    """A draft that is left out reports its errors only."""
    context = rendered.context
    articles = {name: done.value for name, done in rendered.results.items() if done.value}
    request, problems = context.request, context.request.problems
    site = context.publication.site.value
    problems.extend(context.publication.site.problems)
    check_wording(context.plan, {name: (a.date, a.draft) for name, a in articles.items() if a.date}, problems)
    hidden = {name for name, article in articles.items() if article.draft and not request.drafts}
    for name, done in rendered.results.items():
        if name in articles and context.notices.withdrawals(articles[name].studies):
            # A notice replaces it, and the evidence that it quotes may be gone.
            articles[name] = replace(articles[name], attachments=())
            continue
        problems.extend(p for p in done.problems if name not in hidden or p.severity == "error")
        if name in hidden:
            message = "this is a draft, or cites one, and is left out. `--drafts` includes it."
            problems.note(articles[name].path, 1, message)
    if site is None:
        raise ProblemError
    studies = tuple(
        name
        for name in context.computed
        if name in context.plan.releases and (request.drafts or not context.studies[name].draft)
    )
    shown = {name: article for name, article in articles.items() if name not in hidden}
    return Contents(rendered, site, shown, studies)
