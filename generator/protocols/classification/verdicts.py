"""The verdict tables of a classification study."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from generator.answers import frames, majority
from generator.answers.ambiguity import ERRORS, ambiguity
from generator.answers.citing import QUOTES
from generator.answers.labellings import cite_gold
from generator.answers.labels import find_label
from generator.answers.pairing import set_aside
from generator.answers.preparation import NO_GOLD, prepare_with_gold
from generator.answers.reading import UNREADABLE, Reader
from generator.answers.runs import RUN
from generator.answers.units import verdicts
from generator.data_classes import immutable
from generator.measures.declare import Findings, Verdicts
from generator.problems import suggest
from generator.protocols.classification.settings import Settings
from generator.readers.context import Context, Keys


@immutable(eq=False)
class Judged:
    answers: Verdicts
    labellings: Mapping[str, pd.DataFrame]
    no_answer: str  # what the confusion matrix calls the lack of a label
    findings: Findings


def judge(context: Context, settings: Settings) -> Judged:
    _check_labels(context, settings)
    labels, advice = settings.labels, "In study.yaml, `read` can say where the label is."
    reader = Reader(lambda text, rule: find_label(text, labels, rule), advice, rules=settings.read)
    prepared = prepare_with_gold(context, settings, reader, labels)
    outcomes = prepared.outcomes
    frame = prepared.frame.assign(answer=frames.from_codes(outcomes.codes, outcomes.distinct(), labels))
    no_answer = "unreadable" + "_" * sum(label.startswith("unreadable") for label in labels)
    names = {"answer": {no_answer: "illisible"}}
    if majority.wanted(context, settings.majority, frame):
        frame, names = _with_majority(settings, frame), majority.NAMES | names
    answers = prepared.verdicts(_marked(settings, frame, no_answer), {"wrong": "réponse fausse", **ERRORS})
    findings = prepared.findings + Findings(names=names) + ambiguity(context, answers, settings.read)
    return Judged(answers, prepared.labellings, no_answer, findings)


def _check_labels(context: Context, settings: Settings) -> None:
    def check(label: str | None, key: Keys, *others: str) -> None:
        if label is not None and label not in settings.labels:
            hint = suggest(label, {*settings.labels, *others} - {label})
            context.problems.error(*context.at(*key), f"{label!r} is not one of `labels`. {hint}")

    check(settings.unreadable.label, ("unreadable",), "wrong", "excluded")
    for place, reading in enumerate(settings.read):
        for label in reading.patterns:
            check(label, ("read", place, "patterns", label))


def _with_majority(settings: Settings, frame: pd.DataFrame) -> pd.DataFrame:
    # A field that describes the answer rather than the item means nothing for a vote.
    firsts = frames.first_alike(frames.codes_of(frame["item"]))
    codes = {name: frames.codes_of(frame[name]) for name in (*settings.breakdowns, *settings.fields_shown)}
    keep = ["gold", "cluster", *(name for name, some in codes.items() if (some == some[firsts]).all())]
    frame = majority.with_majority(frame, ["answer"], keep)
    frame["unreadable"] = frame["answer"].isna()
    # A tied vote is treated like any unreadable answer.
    return set_aside(
        frame, frame["unreadable"].to_numpy() & (settings.unreadable.policy == "excluded"), UNREADABLE
    )


def _marked(settings: Settings, frame: pd.DataFrame, no_answer: str) -> pd.DataFrame:
    labels = [*settings.labels, no_answer]
    unreadable, judged = frame["unreadable"].to_numpy(), frame["judged"].to_numpy()
    # A tied vote abstains: it is never given the default label.
    default = np.where(
        frame.get("extra", False), len(labels) - 1, labels.index(settings.unreadable.label or no_answer)
    )
    answers = np.where(unreadable, default, frames.codes_of(frame["answer"]))
    right = answers == frames.codes_of(frame["gold"])
    return frame.assign(
        answer=frames.from_codes(answers, labels, labels),
        right=right & judged,
        wrong=~right & judged & ~unreadable,
        answered=frame["paired"].to_numpy() & ~unreadable,
    )


def annotator_tables(settings: Settings, judged: Judged) -> tuple[Verdicts, Verdicts]:
    """Each labelling's labels, and the answers judged against each labelling."""
    answers, names = judged.answers.frame, list(judged.labellings)
    described = [name for name in ("cluster", *settings.breakdowns) if name in answers]
    items = answers.drop_duplicates("item")
    kept = ("item", *RUN, "prompt_hash", "main_run", "extra", "raw", "answer", "file", "line", QUOTES)
    labels, against, cited = [], [], []
    for name, table in judged.labellings.items():
        own = table.filter(["item", "gold", "file", "line"])
        own = own.assign(
            **{n: frames.looked_up(own["item"], table if n in table else items, n) for n in described}
        )
        labels.append(own.assign(annotator=pd.Categorical([name] * len(own), names)))
        gold = frames.looked_up(answers["item"], table, "gold")
        rows = answers.filter([*kept, *described, "set_aside"]).assign(paired=answers["judged"], gold=gold)
        rows = set_aside(rows, gold.codes < 0, NO_GOLD).drop(columns="paired")
        right = rows["judged"] & (gold.codes == frames.codes_of(answers["answer"]))
        against.append(rows.assign(annotator=pd.Categorical([name] * len(rows), names), right=right))
        cited.append(replace(cite_gold(table), when={"annotator": [name]}))
    return (
        verdicts("labels", "étiquettes", pd.concat(labels, ignore_index=True)),
        verdicts(
            "answers_by_annotator", "réponses", pd.concat(against, ignore_index=True),
            citations=[*cited, *majority.votes(answers)],
        ),
    )  # fmt: skip
