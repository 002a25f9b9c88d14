"""Gold labels, from the answers' own rows or from separate files."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.citing import HANDED, cite_values
from generator.answers.gold import GoldSettings, Relabel, gold_names, who_labelled
from generator.answers.labels import match_label
from generator.answers.runs import item_paths
from generator.measures.citations import Citation
from generator.measures.declare import Findings
from generator.problems import suggest
from generator.readers.context import Context


def load_labellings(
    context: Context, settings: GoldSettings, answers: pd.DataFrame, labels: Sequence[str]
) -> tuple[dict[str, pd.DataFrame], Findings]:
    """Each labelling by name, the reference first: every item's `gold`, as `written` at `file` and `line`."""
    tables, findings = {}, Findings()
    if "gold" in answers:
        labelled = _labelled(context, answers, labels)
        frames.refuse_conflicts(context, labelled, "gold", "gold label")
        firsts = frames.distinct(frames.codes_of(answers["item"]))[0]
        tables["gold"] = labelled.filter(["item", "gold", "written", "file", "line", HANDED]).take(firsts)
        findings += who_labelled(context, settings, key=("labelled_by",))
    for place, (name, gold) in enumerate(zip(gold_names(context, settings.gold), settings.gold, strict=True)):
        key, described = ("gold", place), item_paths(settings)
        texts = {**described, "gold": gold.fields.gold}
        texts |= {"annotator": gold.fields.annotator} if gold.fields.annotator else {}
        table = frames.load_rows(context, gold, key, item=gold.fields.item, texts=texts, optional=described)
        table = _labelled(context, table, labels)
        frames.refuse_duplicates(
            context, table, [n for n in ("annotator", "item") if n in table], "Keep one."
        )
        if tables and len(table) and len(answers) and not table["item"].isin(answers["item"].unique()).any():
            message = (
                f"these labels match no answer: they have ids such as {table['item'].iloc[0]!r}, and answers "
                f"have {answers['item'].iloc[0]!r}. Check `fields.item` on both sides."
            )
            context.problems.warning(*context.at(*key), message)
        parts = {name: table}
        if gold.fields.annotator:
            frames.refuse_empty(context, table, "annotator", gold.fields.annotator)
            parts = {who: table[table["annotator"] == who] for who in table["annotator"].cat.categories}
        for annotator, part in parts.items():
            if annotator in tables:
                message = f"two labellings are called {annotator!r}. Give each its own `name`."
                context.problems.error(*context.at(*key), message)
            tables[annotator] = part
            findings += who_labelled(context, settings, annotator, gold, key)
    if settings.relabel and tables:
        reference = next(iter(tables))
        tables[reference] = _relabelled(context, settings.relabel, tables[reference], labels)
    return tables, findings


def _relabelled(
    context: Context, source: Relabel, table: pd.DataFrame, labels: Sequence[str]
) -> pd.DataFrame:
    """The table with each new label, and the place where that label is written."""
    texts = {"gold": source.fields.gold}
    new = frames.load_rows(context, source, ("relabel",), item=source.fields.item, texts=texts)
    new = _labelled(context, new, labels)
    frames.refuse_duplicates(context, new, ["item"], "Keep one.")
    frames.refuse_unknown(context, new, table["item"].tolist(), "the gold has no item")
    context.problems.stop_if_failed()

    def merged(column: str) -> list[Any]:
        replaced = dict(zip(new["item"].tolist(), new[column].tolist(), strict=True))
        return list(map(replaced.get, table["item"].tolist(), table[column].tolist()))

    table, new = (some if HANDED in some else some.assign(**{HANDED: None}) for some in (table, new))
    table[HANDED] = frames.objects(merged(HANDED)).to_numpy()
    gold, files = frames.categorical(merged("written")), frames.categorical(merged("file"))
    return _labelled(context, table.assign(gold=gold, file=files, line=np.array(merged("line"))), labels)


def cite_gold(table: pd.DataFrame, on: Sequence[str] = ("item",)) -> Citation:
    return cite_values("gold", "Référence", table, on, {"written": ""})


def _labelled(context: Context, frame: pd.DataFrame, labels: Sequence[str]) -> pd.DataFrame:
    """The frame with its gold as one of `labels`, and as it was `written`."""
    frame = frame.assign(written=frame["gold"])
    if not labels:
        return frame
    written, codes = frame["gold"].cat.categories.tolist(), frames.codes_of(frame["gold"])
    gold = frames.from_codes(codes, [match_label(text, labels) for text in written], labels)

    def message(row: int) -> str:
        text = written[codes[row]]
        return f"the gold {text[:60]!r} is not one of `labels`. {suggest(text, labels)}"

    frames.refuse(context, frame, (codes >= 0) & (gold.codes < 0), message)
    return frame.assign(gold=gold)
