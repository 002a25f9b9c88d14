"""The verdict tables of an entities study."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from generator.answers import costs, frames, majority
from generator.answers.citing import HANDED, QUOTES, cite_answers
from generator.answers.reading import UNREADABLE, read_answers, readable
from generator.answers.runs import RUN
from generator.answers.units import verdicts
from generator.answers.vocabulary import find_language
from generator.data_classes import immutable
from generator.measures.citations import Citation
from generator.measures.declare import Findings, Verdicts
from generator.protocols.entities import annotations as gold
from generator.protocols.entities import citations
from generator.protocols.entities.answers import Enrichment
from generator.protocols.entities.comparing import repeat_pairs, state_pairs
from generator.protocols.entities.concepts import concept_occurrences, with_concepts
from generator.protocols.entities.loading import ORIGINS, Answers, load_answers, reader_of
from generator.protocols.entities.markings import marked_entities
from generator.protocols.entities.settings import BOTH, NONE, Settings
from generator.readers.context import Context

_HEADINGS = {
    "item": "Document",
    "entity": "Entité",
    "mention": "Entité",
    "name": "Nom",
    "type": "Type",
    "language": "Langue",
    "label": "Étiquette",
    "answer": "Importance",
    "other_answer": "Autre importance",
    "other_gold": "Autre étiquette",
    "speaking": "Prend la parole",
    "gold_speaking": "Prend la parole (référence)",
    "context": "Contexte",
    "passage": "Passage",
    "concepts": "Concepts",
    "copied": "Formules recopiées",
    "wording": "Concept",
    "repeats": "Répétitions",
    "entities": "Entités",
    "which": "Lesquelles",
    "reason": "Pourquoi illisible",
}
_ERRORS = {
    "unreadable": UNREADABLE,
    "unlabelled": "entité sans étiquette",
    "double": "double étiquette",
    "has_malformed": "attribut mal formé",
    "has_forbidden": "attribut interdit",
    "unanchored": "prise de parole sans citation proche",
    "echo": "contexte qui répète le nom",
    "foreign": "contexte dans une autre langue",
    "no_concepts": "document sans concepts",
    "too_long": "concepts trop longs",
    "copy": "exemple de la consigne recopié",
    "unlisted": "entité absente du corpus",
    "changed": "importance changée d'une répétition à l'autre",
    "wrong": "importance fausse",
    "unanswered": "entité annotée laissée sans réponse",
    "false_positive": "étiquette posée à tort",
    "false_negative": "étiquette omise",
    "ner_error": gold.NER_ERROR,
    "disagreed": "désaccord entre annotations",
}


@immutable(eq=False)
class Annotated:
    annotations: Verdicts
    entities: Verdicts
    labels: Verdicts
    pairs: Verdicts | None  # with two annotators or more


@immutable(eq=False)
class Judged:
    documents: Verdicts
    entities: Verdicts
    unlisted: Verdicts
    concepts: Verdicts
    state_pairs: Verdicts | None
    repeats: Verdicts | None
    excluded: Verdicts | None
    gold: Annotated | None
    findings: Findings


def judge(context: Context, settings: Settings) -> Judged:
    answers = load_answers(context, settings)
    entities, unlisted = marked_entities(context, settings, answers)
    documents = with_concepts(context, settings, answers).drop(columns=ORIGINS, errors="ignore")
    _note_unlisted(context, unlisted)
    annotated, said = (
        _annotated(context, settings, answers, entities) if settings.gold else (None, Findings())
    )
    pairs, repeats = state_pairs(context, settings, entities), repeat_pairs(entities)
    texts, occurrences = citations.document_texts(answers), concept_occurrences(context, settings, answers)
    whole = citations.whole_answers(answers, unlisted)
    return Judged(
        verdicts("documents", "documents", documents, "item", _HEADINGS | costs.HEADINGS, _ERRORS, [texts]),
        _table(
            "entities",
            "entités",
            entities,
            [*citations.whole_answers(answers, entities), texts],
            hidden="label",
        ),
        _table(
            "unlisted",
            "entités hors corpus",
            _with_silent_runs(unlisted, documents),
            [*whole, texts],
            "mention",
        ),
        _table("concepts", "concepts", occurrences, whole, "item"),
        _table("state_pairs", "croisements", pairs, [], "pair") if len(pairs) else None,
        None
        if repeats is None
        else _table("repeats", "entités", repeats, citations.both_repeats(answers, entities)),
        _excluded(context, settings, answers),
        annotated,
        answers.findings + said + _names(settings, answers),
    )


def _table(
    name: str,
    label: str,
    frame: pd.DataFrame,
    cited: Sequence[Citation],
    unit: str = "entity",
    hidden: str = "",
) -> Verdicts:
    # An entity's row holds the attributes that were read for it, and cites the whole answer.
    headings = {key: text for key, text in _HEADINGS.items() if key != hidden}
    headings |= {} if QUOTES in frame else {"raw": "Attributs lus dans la réponse"}
    return verdicts(name, label, frame, unit, headings, _ERRORS, cited)


def _annotated(
    context: Context, settings: Settings, answers: Answers, entities: pd.DataFrame
) -> tuple[Annotated, Findings]:
    annotations, said = gold.load_annotations(context, settings, answers)
    context.problems.stop_if_failed()
    scored = gold.against_gold(context, settings, entities, annotations)
    pairs = gold.annotator_pairs(annotations) if len(settings.gold) > 1 else None
    texts, labels = citations.document_texts(answers), citations.gold_labels(annotations)
    cited = [*citations.whole_answers(answers, scored), labels, *citations.votes(answers, scored), texts]
    both = [labels, citations.gold_labels(annotations, "other", "Autre annotation"), texts]
    tables = Annotated(
        _table(
            "annotations",
            "annotations",
            annotations.drop(columns=["written", "written_speaking", HANDED]),
            [labels, texts],
            hidden="label",
        ),
        _table("gold_entities", "entités annotées", scored, cited),
        _table("gold_labels", "étiquettes", gold.by_label(settings, scored), cited),
        None if pairs is None else _table("annotator_pairs", "entités annotées deux fois", pairs, both),
    )
    return tables, said + Findings(names=majority.NAMES if "extra" in scored else {})


def _note_unlisted(context: Context, unlisted: pd.DataFrame) -> None:
    if len(unlisted):
        message = (
            f"{len(unlisted):,} entities of the answers are not in their document's list, such as "
            f"{unlisted['name'].iloc[0][:60]!r} here. `unknown_entities` counts them."
        )
        context.problems.note(*frames.place_of(context, unlisted, 0), message)


def _with_silent_runs(unlisted: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """Each run keeps one row that is no mention, so that a run without fault has its cell of zero."""
    runs = documents.drop_duplicates([name for name in RUN if name in documents])
    blank = runs[[name for name in unlisted if name in runs]].assign(
        mention="aucune", name="", raw="", unlisted=False
    )
    return pd.concat([unlisted.assign(unlisted=True).astype({"mention": object}), blank], ignore_index=True)


def _excluded(context: Context, settings: Settings, answers: Answers) -> Verdicts | None:
    """What the excluded runs did, so that an article can say why. They are no column of any table."""
    frame = answers.excluded[answers.excluded["item"].isin(list(answers.documents))].reset_index(drop=True)
    if not len(frame):
        return None
    frame, outcomes = read_answers(settings, frame.assign(paired=True), reader_of(settings))
    read = readable(outcomes, Enrichment())
    entities, _ = marked_entities(context, settings, replace(answers, frame=frame, read=read))
    run = [name for name in RUN if name in entities and (name == "model" or entities[name].nunique() > 1)]
    columns = ["item", "entity", "name", "answer", "raw", "rated", "unlabelled", "file", "line", QUOTES]
    kept = entities.filter(columns).assign(run=_run_names(entities, run))
    whole = cite_answers("answer", citations.WHOLE, frame.assign(run=_run_names(frame, run)), ["run", "item"])
    kept["opens_document"] = ~kept.duplicated(["run", "item"])
    return _table("excluded", "entités", kept, [] if QUOTES in kept else [whole])


def _run_names(frame: pd.DataFrame, run: list[str]) -> list[str]:
    return [" · ".join(part for part in parts if isinstance(part, str)) for parts in frame[run].to_numpy()]


def _names(settings: Settings, answers: Answers) -> Findings:
    codes = answers.frame["language"].cat.categories
    known = {code: language.name for code in codes if (language := find_language(code, answers.languages))}
    # "pt-BR" and "pt-PT" would look alike.
    languages = known if len(set(known.values())) == len(known) else {}
    main, secondary, speaking = settings.attributes.booleans
    labels = {main: "principale", secondary: "secondaire"}
    states, golds = labels | {BOTH: "les deux", NONE: "aucune"}, labels | {settings.ner_error: "mal reconnue"}
    said = {"true": "oui", "false": "non"}
    names = {
        "language": {"": "Langue", **languages},
        "type": {"": "Type d'entité"},
        "label": labels | {speaking: "prise de parole"},
        "answer": {"": "Importance", **states},
        "other_answer": {"": "Importance chez l'autre", **states},
        "gold": golds,
        "other_gold": {"": "Étiquette de l'autre annotation", **golds},
        "concept": {"": "Concept"},
        "speaking": {"": "Prise de parole", **said},
        "gold_speaking": said,
        "mentions": {"": "Mentions", "none": "aucune", "one": "une seule", "several": "plusieurs"},
        "run": {"": "Génération écartée"},
    }
    return Findings(names=names)
