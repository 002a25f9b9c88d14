"""The stage that names each sentence that a new version of a study may have made false."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from generator.articles.model import Article
from generator.build.cache import Blobs, Files
from generator.build.contents import Contents
from generator.build.render_context import RenderContext
from generator.build.steps import Step, run_step
from generator.claims.topic import headline
from generator.config.folder import FIGURES
from generator.data_classes import immutable
from generator.figures.stored import load
from generator.problems import Problems
from generator.review.moves import Moves, moves_between
from generator.review.questions import Question, questions
from generator.review.records import Review, new_review, read_review, review_path, sentence_key
from generator.versions.model import Release, Version

_MOVES_SHOWN = 3


@immutable
class Asked:
    """A question about one version, and the correction that its answer is recorded with."""

    question: Question
    moves: Moves
    version: int
    correction: str

    def what_moved(self, most: int = _MOVES_SHOWN) -> list[str]:
        moves = self.question.moves
        more = [f"and {len(moves) - most} more"] if len(moves) > most else []
        return [*(move.said for move in moves[:most]), *more]


@immutable
class OpenReview:
    sentences: Sequence[Sequence[Asked]]  # each sentence's questions, the likeliest to be false first
    records: Mapping[str, Review]  # by correction
    unsaved: tuple[str, ...]  # the corrections that have no review file yet


def review_sentences(contents: Contents) -> Contents:
    """Warn of each open question. A build that freezes a version records the sentences that predate it."""
    context, plan = contents.context, contents.context.plan
    review = open_review(context, list(map(contents.whole, contents.articles)))
    for first, *_ in review.sentences:
        sentence = first.question.sentence
        lines = (
            f"version {first.version} of {first.moves.study} moved what this sentence is about: "
            f"« {sentence.text} »",
            *first.what_moved(),
            "Run `marbre review`, then edit it or confirm it."
            if first.correction in review.unsaved
            else "Edit it, or confirm it with `marbre review`.",
        )
        context.request.problems.warning(first.question.article, sentence.line, "\n    ".join(lines))
    if not plan.writes:
        return contents
    records = {review_path(name): review.records[name].dump() for name in review.unsaved}
    context = replace(context, plan=replace(plan, writes=records | dict(plan.writes)))
    return replace(contents, rendered=replace(contents.rendered, context=context))


def open_review(context: RenderContext, articles: Sequence[Article]) -> OpenReview:
    """A correction that was applied without a review file asks nothing: nobody knows what predates it."""
    request, plan = context.request, context.plan
    stored = {c.name: read_review(request.snapshot.root, c.name, request.problems) for c in plan.corrections}
    fresh = new_review(articles)
    records = {name: found or fresh for name, found in stored.items() if found or name in plan.pending}
    asked: dict[tuple[str, int, str], list[Asked]] = {}
    for release in plan.releases.values():
        citing = [article for article in articles if release.study in article.studies and not article.draft]
        for version in release.versions[1:] if citing and not release.withdrawn else ():
            for found in _asked(context, release, version, citing, records):
                sentence = found.question.sentence
                asked.setdefault((found.question.article, sentence.line, sentence.source), []).append(found)
    ordered = [sorted(found, key=lambda one: -one.question.risk) for _, found in sorted(asked.items())]
    ordered.sort(key=lambda found: -found[0].question.risk)
    needed = {one.correction for found in ordered for one in found}
    return OpenReview(
        ordered, records, tuple(name for name in records if name in needed and not stored[name])
    )


def _asked(
    context: RenderContext,
    release: Release,
    version: Version,
    articles: Sequence[Article],
    records: Mapping[str, Review],
) -> Iterator[Asked]:
    names = [name for name in version.corrections if name in records]
    if not names:
        return
    step = Step(
        (context.study_keys[release.study], version.number), partial(_moves, context, release, version)
    )
    done = run_step(context.request, "moves", Moves, step)
    context.request.problems.extend(done.problems)
    if (moves := done.value) is None:
        return
    older = {key for name in names for key in records[name].written_before.split()}
    answers = (answer for name in names for answer in records[name].confirmed)
    confirmed = {a.sentence for a in answers if (a.study, a.figures) == (release.study, moves.digest)}
    for article in articles:
        for question in questions(article, moves):
            if sentence_key(question.sentence) in older and question.sentence.source not in confirmed:
                yield Asked(question, moves, version.number, names[0])


def _moves(
    context: RenderContext, release: Release, version: Version, blobs: Blobs, problems: Problems
) -> tuple[Moves, Files]:
    old, new = (
        load(release.history.get(number, release.figures), f"data/{release.study}/{FIGURES}")
        for number in (version.number - 1, version.number)
    )
    main = headline(new, context.studies[release.study])
    return moves_between(old, new, main.id if main else ""), {}
