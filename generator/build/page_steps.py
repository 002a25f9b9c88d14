"""The pages of a site, in groups that are cached and rendered apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

import orjson

from generator.build.datasets import Packed
from generator.build.history_steps import history_steps
from generator.build.output import FIGURES_OPENING, MARKER
from generator.components.addresses import MODELS
from generator.config.folder import FIGURES
from generator.pages import site as pages
from generator.pages.assets import asset_files
from generator.pages.layout import Layout
from generator.pages.model import Chrome
from generator.pages.models import model_files

Made = Iterable[tuple[str, bytes]]
# A group's name, all that it reads besides the templates and the chrome, and the function that makes it.
PageSteps = Iterator[tuple[str, object, Callable[[], Made]]]


def study_steps(packed: Packed, chrome: Chrome) -> PageSteps:
    context, citing = packed.contents.context, _citing(packed)
    cited: dict[str, dict[str, None]] = defaultdict(dict)
    for article in packed.contents.articles.values():
        for figure in article.figures:
            cited[unquote(figure.partition("/")[0])][figure] = None

    def make(name: str) -> Made:
        study, release = context.studies[name], context.plan.releases[name]
        figures, dataset = context.library.figures[name], packed.datasets([name]).get(name)
        return pages.study_files(
            context.theme,
            chrome,
            study,
            release,
            figures,
            dataset,
            citing[name],
            context.notices,
            [*cited[name]],
        )

    for name in _listed_studies(packed):
        yield name, (packed.key(name), citing[name], [*cited[name]]), partial(make, name)


def model_steps(packed: Packed, chrome: Chrome) -> PageSteps:
    context, citing = packed.contents.context, _citing(packed)
    names = [name for name in _listed_studies(packed) if not context.plan.releases[name].withdrawn]
    # A publication that used such an address before models had pages keeps it.
    static = context.request.snapshot.under(f"content/static/{MODELS}/")
    taken = [path.removeprefix("content/static/") for path in static]
    taken += [f"{MODELS}/index.html"] * (MODELS in packed.contents.articles)

    def make() -> Made:
        studies, figures = [context.studies[name] for name in names], context.library.figures
        layout, marks = Layout(context.theme, chrome), context.notices.marks
        return (file for file in model_files(layout, studies, figures, citing, marks) if file[0] not in taken)

    yield "all", ([(context.study_keys[name], citing[name]) for name in names], taken), make


def shared_steps(packed: Packed, chrome: Chrome) -> PageSteps:
    context = packed.contents.context
    # Without what they hold, so that an edit within an article leaves these pages alone.
    cards = [
        replace(a, contents=(), figures=(), citations=(), checks=(), givens=(), attachments=())
        for a in packed.contents.articles.values()
    ]
    releases = {name: context.plan.releases[name] for name in _listed_studies(packed)}

    def indexes() -> Made:
        zips = packed.datasets(releases)
        return pages.shared_files(
            context.theme, chrome, cards, context.studies, releases, zips, context.notices
        )

    def all_figures() -> Made:
        studies = (b"%b: %b" % (orjson.dumps(n), releases[n].figures.strip()) for n in packed.results)
        yield FIGURES, b'%b, "studies": {\n%b\n}}\n' % (FIGURES_OPENING, b",\n".join(studies))
        yield ".nojekyll", b""
        yield MARKER, b"Marbre wrote this folder, and replaces all of it at each build.\n"

    yield "indexes", (cards, [packed.key(name) for name in releases]), indexes
    yield "figures", [context.study_keys[name] for name in releases], all_figures
    yield "assets", (), partial(asset_files, context.theme)


def article_steps(packed: Packed, chrome: Chrome) -> PageSteps:
    contents, context = packed.contents, packed.contents.context

    def make(name: str) -> Made:
        article = contents.whole(name)
        cited = packed.datasets(article.studies)
        return pages.article_files(context.theme, chrome, article, context.library, cited, context.notices)

    for name, article in contents.articles.items():
        studies = [packed.key(study) for study in article.studies]
        yield name, (contents.rendered.digest(name), studies), partial(make, name)


def _citing(packed: Packed) -> dict[str, list[tuple[str, str]]]:
    """For each study, the name and title of the articles that read it."""
    citing = defaultdict(list)
    for article in packed.contents.articles.values():
        for study in article.studies:
            citing[study].append((article.name, article.title.text))
    return citing


def _listed_studies(packed: Packed) -> list[str]:
    releases = packed.contents.context.plan.releases
    return [name for name, release in releases.items() if name in packed.results or release.withdrawn]


# The longest first, so that no core is left waiting at the end.
GROUPS = (model_steps, study_steps, shared_steps, article_steps, history_steps)
