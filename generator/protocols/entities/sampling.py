"""The documents to label: in each language, a spread from the most disputed to the least."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from generator.data_classes import immutable
from generator.problems import Problem, ProblemError, plural
from generator.protocols.entities.corpus import Document
from generator.protocols.entities.loading import load_answers
from generator.protocols.entities.markings import marked_entities
from generator.protocols.entities.settings import Settings
from generator.readers.context import Context


@immutable
class Pick:
    document: Document
    percentile: int
    disagreement: Fraction


def choose_sample(context: Context, settings: Settings) -> list[Pick]:
    answers = load_answers(context, settings)
    context.problems.stop_if_failed()
    entities, _ = marked_entities(context, settings, answers)
    main = entities[entities["rated"] & entities["judged"] & entities["main_run"]]
    # Models share the entities of a document, so the share of unlike pairs is the mean over pairs of models.
    alike = main.groupby(["item", "entity", "answer"], observed=True).size()
    voters = alike.groupby(["item", "entity"], observed=True).sum()
    agreed, pairs = ((n * (n - 1)).groupby("item", observed=True).sum().to_dict() for n in (alike, voters))
    by_language: dict[str, dict[str, Fraction]] = {}
    for item in (str(item) for item in pairs if pairs[item]):
        own = by_language.setdefault(answers.documents[item].language, {})
        own[item] = 1 - Fraction(int(agreed[item]), int(pairs[item]))
    if not by_language:
        message = (
            "documents are chosen by how much models disagree, which takes two. Add another model's answers."
        )
        raise ProblemError(Problem(*context.at("source"), message))
    percentiles = settings.sample.percentiles
    for language, own in sorted(by_language.items()):
        if len(own) < len(percentiles):
            message = (
                f"only {plural(len(own), 'document')} in {language!r} can be sampled, "
                f"not {len(percentiles)}: all are taken."
            )
            context.problems.note(*context.at("corpus"), message)
    return [
        Pick(answers.documents[item], percentile, own[item])
        for _, own in sorted(by_language.items())
        for item, percentile in at_percentiles(own, percentiles).items()
    ]


def at_percentiles(scores: Mapping[str, Fraction], percentiles: Sequence[int]) -> dict[str, int]:
    """By nearest rank, with ties by id. A taken rank gives way to the nearest free one, the lower first."""
    ranked = sorted(scores, key=lambda item: (scores[item], item))
    free, chosen = set(range(1, len(ranked) + 1)), {}
    for percentile in percentiles[: len(ranked)]:
        wanted = -(-percentile * len(ranked) // 100)
        _, rank = min((abs(rank - wanted), rank) for rank in free)
        free.remove(rank)
        chosen[ranked[rank - 1]] = percentile
    return chosen
