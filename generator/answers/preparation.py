"""What every kind does before it judges: pair the runs, describe the items, read, and set aside."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from generator.answers import costs, frames, majority
from generator.answers.gold import GoldSettings
from generator.answers.items import describe_items
from generator.answers.labellings import cite_gold, load_labellings
from generator.answers.lookalikes import warn_lookalikes
from generator.answers.pairing import pair, set_aside
from generator.answers.reading import (
    UNREADABLE,
    Outcomes,
    Reader,
    check_conditions,
    note_unreadable,
    read_answers,
    readable,
)
from generator.answers.runs import Runs, load_runs
from generator.answers.units import of_first_model, verdicts
from generator.config.source import Source
from generator.config.study_settings import GradedSettings, ItemSettings, RunSettings
from generator.data_classes import immutable
from generator.figures.model import Disclosure
from generator.measures.citations import Citation
from generator.measures.declare import Findings, Verdicts
from generator.problems import Problem, ProblemError, plural
from generator.readers.context import Context

NO_GOLD = "sans étiquette de référence"


class Corpus(NamedTuple):
    """What is known of the items, beside the answers."""

    tables: Sequence[pd.DataFrame] = ()  # a row for each item, with some of the fields that describe it
    sources: Sequence[Source] = ()  # their files
    items: Collection[str] = ()  # those that should have an answer
    noun: str = ""  # with one, an answer about any other item is an error


@immutable(eq=False)
class Prepared:
    """`frame` is that of `Runs`, with the fields that describe each item and these flags.

    `paired`: the item is one on which models are compared. `judged`: this answer is also in its model's
    denominator; if not, `set_aside` says why. `unreadable` has its `reason`. `first` counts each item once.
    """

    settings: RunSettings
    frame: pd.DataFrame
    outcomes: Outcomes  # what the reader made of each row
    findings: Findings
    labellings: Mapping[str, pd.DataFrame] = field(default_factory=dict)

    @property
    def gold_citations(self) -> list[Citation]:
        """The reference's row for each item, where there is one."""
        return [cite_gold(table) for table in islice(self.labellings.values(), 1)]

    def readings(self, default: Any = None) -> list[Any]:
        return readable(self.outcomes, default)

    def verdicts(
        self, frame: pd.DataFrame, errors: Mapping[str, str], headings: Mapping[str, str] = {}
    ) -> Verdicts:
        """The table of answers, from `frame` with the kind's own columns."""
        shown = self.settings.headings if isinstance(self.settings, ItemSettings) else {}
        why = {"reason": "Pourquoi illisible"} if frame["reason"].notna().any() else {}
        headings = {**shown, **headings, **why, **costs.HEADINGS}
        errors, cited = {**errors, "unreadable": UNREADABLE}, [*self.gold_citations, *majority.votes(frame)]
        return verdicts("answers", "réponses", frame, "item", headings, errors, cited)


def prepare(
    context: Context,
    settings: RunSettings,
    runs: Runs,
    reader: Reader | None = None,
    corpus: Corpus | None = None,
    table: str = "answers",
) -> Prepared:
    """`table` names the verdict table to be. With no `reader`, rows are only paired and described."""
    frame, items, corpus = runs.frame, runs.frame["item"], corpus or Corpus()
    if corpus.noun:
        context.problems.stop_if_failed()
        frames.refuse_unknown(context, frame, corpus.items, f"the corpus has no {corpus.noun}")
        context.problems.stop_if_failed()
    unanswered = len(set(corpus.items).difference(items.cat.categories.tolist()))
    reasons = {NO_GOLD: frame["gold"].isna()} if isinstance(settings, GoldSettings) else {}
    own = settings.pairing == "own" if isinstance(settings, GradedSettings) else None
    paired = pair(context, frame, table, reasons=reasons, unanswered=unanswered, own=own)
    frame = describe_items(context, settings, paired.frame, corpus.tables, corpus.sources)
    context.problems.stop_if_failed()
    warn_lookalikes(context, settings, frame)
    frame, outcomes = frame.assign(first=of_first_model(frame)), Outcomes([], np.empty(0, dtype=np.intp))
    if reader:
        frame, outcomes = read_answers(settings, costs.with_mishaps(frame), reader)
        note_unreadable(context, frame, reader.advice)
        excluded = frame["unreadable"].to_numpy() & (settings.unreadable.policy == "excluded")
        frame = set_aside(frame, excluded, UNREADABLE)
        for name in reader.conditions:
            del frame[name]
    return Prepared(settings, frame, outcomes, runs.findings + paired.findings)


def prepare_with_gold(
    context: Context, settings: GoldSettings, reader: Reader, labels: Sequence[str] = ()
) -> Prepared:
    """The study's own runs, each answer with its item's `gold`: one of `labels`, or any text without them."""
    within = ["repeat"] * (settings.repeats == "average")
    runs = load_runs(context, settings, texts=reader.conditions | settings.gold_in_rows, within=within)
    runs = _with_all_repeats(context, runs) if within else runs
    labellings, said = load_labellings(context, settings, runs.frame, labels)
    check_conditions(context, runs.frame, reader.rules or ())
    if not labellings:
        context.problems.stop_if_failed()
        raise ProblemError(Problem(*context.at("gold"), "these files hold no label. Add the gold."))
    tables = list(labellings.values())
    frame = runs.frame.assign(gold=frames.looked_up(runs.frame["item"], tables[0], "gold"))
    runs = replace(runs, frame=frame, findings=runs.findings + said)
    prepared = prepare(
        context, settings, runs, reader, Corpus(tables, settings.gold, tables[0]["item"].tolist())
    )
    _check_gold(context, prepared.frame, tables[0])
    return replace(prepared, findings=prepared.findings + unreadable_policy(settings), labellings=labellings)


def _with_all_repeats(context: Context, runs: Runs) -> Runs:
    """Add `main_repeat`, which flags one answer for each item, for what cannot be averaged."""
    frame = runs.frame
    if "repeat" not in frame or frame["repeat"].nunique() < 2:
        context.problems.note(
            *context.at("repeats"), "no model has two repeats. `fields.repeat` names their field."
        )
        return runs
    run = [name for name in ("model", "prompt") if name in frame]
    firsts = frames.first_alike(frames.identities(frame, [*run, "item"]))
    sizes = pd.Series(np.bincount(firsts)[firsts])
    uneven = sizes < sizes.groupby(frames.identities(frame, run)).transform("max")
    if uneven.any():
        row = int(uneven.argmax())
        message = (
            f"{frame['model'].iloc[row]!r} has fewer repeats of {frame['item'].iloc[row]!r} than of other "
            "items. Every answer weighs the same, so this item weighs less."
        )
        context.problems.note(*frames.place_of(context, frame, row), message)
    said = Findings(
        disclosures=[Disclosure("repeats", {"fewest": int(sizes.min()), "most": int(sizes.max())})]
    )
    frame = frame.assign(main_repeat=firsts == np.arange(len(frame)))
    return replace(runs, frame=frame, findings=runs.findings + said)


def _check_gold(context: Context, frame: pd.DataFrame, reference: pd.DataFrame) -> None:
    lacking = frame["gold"].isna().to_numpy()
    if not lacking.any():
        return
    row = int(lacking.argmax())
    item, place = frame["item"].iloc[row], frames.place_of(context, frame, row)
    if not frame["paired"].any():
        labelled = reference.dropna(subset="gold")["item"]
        ids = f"the gold has ids such as {labelled.iloc[0]!r}" if len(labelled) else "the gold is empty"
        message = f"no item that all models answered has a gold label: this one is {item!r}, and {ids}."
        raise ProblemError(Problem(*place, f"{message} Check `fields` on both sides."))
    count = frame.loc[lacking, "item"].nunique()
    context.problems.note(*place, f"{plural(count, 'item')} set aside with no gold label, such as {item!r}.")


def unreadable_policy(settings: RunSettings) -> Findings:
    facts = settings.unreadable.model_dump(exclude_none=True)
    return Findings(disclosures=[Disclosure("unreadable", facts)])


def refuse_default_label(context: Context, settings: RunSettings) -> None:
    if settings.unreadable.label is not None:
        message = (
            f"a {settings.kind} study has no default label for an unreadable answer. Write wrong or excluded."
        )
        context.problems.error(*context.at("unreadable"), message)
