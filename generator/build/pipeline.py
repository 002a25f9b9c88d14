"""From a publication's files to its site. Nothing here writes outside the cache.

Each stage takes what the one before it gave, and goes on past its errors where it can, so that one run
reports them all.
"""

from generator.build.articles import Rendered, render_articles
from generator.build.computing import compute_studies
from generator.build.contents import select_contents
from generator.build.datasets import pack_datasets
from generator.build.publication import read_publication
from generator.build.render_context import plan_releases
from generator.build.request import Outcome, Request
from generator.build.site import assemble_site


def render_publication(request: Request) -> Rendered:
    """The first half of a build, which is all that `marbre diff` runs."""
    publication = read_publication(request)
    computed = compute_studies(publication)
    context = plan_releases(computed)
    return render_articles(context)


def make_site(request: Request) -> Outcome:
    rendered = render_publication(request)
    contents = select_contents(rendered)
    if contents.context.plan.corrections:
        from generator.build.sentence_review import review_sentences  # pydantic, which is slow to import

        contents = review_sentences(contents)
    packed = pack_datasets(contents)
    return assemble_site(packed)
