"""The corpus and every run's answers, read and paired: what both the measures and the sample start from."""

from collections.abc import Mapping, Sequence

import pandas as pd

from generator.answers import frames
from generator.answers.preparation import Corpus, prepare, refuse_default_label, unreadable_policy
from generator.answers.reading import Reader
from generator.answers.runs import load_runs
from generator.answers.vocabulary import Language, find_language, languages
from generator.data_classes import immutable
from generator.measures.declare import Findings
from generator.problems import suggest
from generator.protocols.entities.answers import Enrichment, read_enrichment
from generator.protocols.entities.corpus import Document, load_corpus
from generator.protocols.entities.settings import Settings
from generator.readers.context import Context

ORIGINS = "origins"


@immutable(eq=False)
class Answers:
    documents: Mapping[str, Document]
    corpus: pd.DataFrame  # a row for each document
    languages: Mapping[str, Language]
    frame: pd.DataFrame  # a row for each run and document
    read: Sequence[Enrichment]  # one for each row, empty where it is unreadable
    excluded: pd.DataFrame  # the rows of excluded runs
    findings: Findings


def load_answers(context: Context, settings: Settings) -> Answers:
    known = languages(settings.vocabulary)
    _check_settings(context, settings, known)
    documents, table = load_corpus(context, settings, known)
    runs = load_runs(
        context, settings, values={ORIGINS: ORIGINS} if context.handed else {}, optional=[ORIGINS]
    )
    corpus = Corpus([table], [settings.corpus], documents, "document")
    prepared = prepare(context, settings, runs, reader_of(settings), corpus, "documents")
    frame = prepared.frame.assign(language=frames.looked_up(runs.frame["item"], table, "language"))
    said = prepared.findings + unreadable_policy(settings)
    return Answers(documents, table, known, frame, prepared.readings(Enrichment()), runs.excluded, said)


def reader_of(settings: Settings) -> Reader:
    advice = "In study.yaml, `types` names the tags and `attributes` the keys of JSON."
    return Reader(lambda text: read_enrichment(text, settings), advice)


def _check_settings(context: Context, settings: Settings, known: Mapping[str, Language]) -> None:
    refuse_default_label(context, settings)
    names = settings.attributes
    if not settings.rated:
        message = (
            f"no type may carry both {names.main!r} and {names.secondary!r}, so no entity has an importance. "
            "List them for a type, or give their names under `attributes`."
        )
        context.problems.error(*context.at("types"), message)
    roles = (*names.booleans, names.context)
    for name, kind in settings.types.items():
        for attribute in (attribute for attribute in kind.attributes if attribute not in roles):
            if (hint := suggest(attribute, roles)).startswith("Did you mean"):
                message = (
                    f"no measure reads the attribute {attribute!r}. {hint} If the prompt has this name for "
                    "it, say so under `attributes`."
                )
                context.problems.warning(*context.at("types", name), message)
    if not (find_language(settings.context_language, known) or Language()).function_words:
        message = (
            f"no function word is known for {settings.context_language!r}. List them under `vocabulary`."
        )
        context.problems.error(
            *context.at("context_language"), f"{message} {suggest(settings.context_language, known)}"
        )
    if settings.by.get("language", settings.corpus.fields.language) != settings.corpus.fields.language:
        message = (
            "`language` is the corpus's own breakdown. Name its field under corpus.fields, or rename this "
            "one."
        )
        context.problems.error(*context.at("by"), message)
