"""Works out where the right answers are, and what kind of study they make."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

from generator.answers.numbers import whole_number
from generator.config.folder import StudyFolder
from generator.data_classes import immutable
from generator.protocols.exact import accepted
from generator.scaffold import roles
from generator.scaffold.draft import Draft
from generator.scaffold.globs import common_glob
from generator.scaffold.reading import Target, exact_target, label_target, labels_of
from generator.scaffold.samples import Rows, Sample, cannot_tell, column, is_numeric, paths_of, whole_columns
from generator.scaffold.sorting import Sorted

_MOST_LABELS = 200
_MOST_CLASSES = 30  # with more, a score that the rows already have is the likelier measure
_LONGEST_SHORT_TEXT = 80


@immutable
class Gold:
    sample: Sample
    path: str
    values: list[str]  # one for each item
    is_given: bool  # the editor named it, or gave it a file


def find_gold(
    draft: Draft, folder: StudyFolder, files: Sorted, rows: Rows, fields: Mapping[str, str]
) -> Gold | None:
    if files.gold:
        source, path = _gold_files(draft, files.gold, fields)
    else:
        paths = [path for path in paths_of(rows) if path != fields.get("answer")]
        source, path = draft.settings["source"], fields.get("gold") or _gold_field(paths, "answer" in fields)
    if not path:
        return None
    sample = (files.gold or files.answers)[0]
    item = fields.get("item") or next(iter(roles.named("item", sample.paths)), "")
    columns = whole_columns(folder, source, {"gold": path} | ({"item": item} if item in sample.paths else {}))
    items = columns.get("item") or range(len(columns["gold"]))
    values = [gold for _, gold in dict.fromkeys(zip(items, columns["gold"], strict=True)) if gold]
    if "item" not in columns and not files.gold:
        # Each file lists the same items, so a value counts once for all of them.
        shares = Counter(values).items()
        values = [value for value, count in shares for _ in range(max(1, count // len(files.answers)))]
    return Gold(sample, path, values, bool(files.gold) or "gold" in fields)


def _gold_field(paths: Sequence[str], has_answer: bool) -> str:
    # Beside a model's output, a field called `answer` is the right answer.
    spare = [
        path
        for path in roles.named("answer", paths)[not has_answer :]
        if roles.plain(path) in ("answer", "reponse")
    ]
    return next(iter([*roles.named("gold", roles.as_wholes(paths)), *spare]), "")


def guess_target(draft: Draft, gold: Gold, rows: Rows, kind: str) -> Target | None:
    """Settle on `classification` or `exact`, unless the rows' own scores are the likelier measure."""
    labels = labels_of(gold.values)
    if not kind and not gold.is_given and _better_as_scores(rows, labels):
        return None
    texts = {text for value in set(gold.values) for text in accepted(value, object)}
    numeric = all(whole_number(text.rpartition("####")[2]) and not re.match(r"0\d", text) for text in texts)
    if kind == "exact" or (not kind and _is_open(gold, labels, numeric=numeric)):
        if not kind and not numeric and median(map(len, texts)) > _LONGEST_SHORT_TEXT:
            advice = "Name a field of scores with --field score=NAME, or insist with --kind exact."
            raise cannot_tell(
                gold.sample, f"how to judge against {gold.path!r}, which holds long texts", advice
            )
        match = "number" if numeric else "text"
        draft.guess(
            "kind",
            "exact",
            f"each item has its own right {match} in {gold.path!r} (else, use --kind classification)",
        )
        draft.guess("match", match)
        return exact_target(match, sorted(texts))
    if not 2 <= len(labels) <= _MOST_LABELS:
        count = "too many values" if labels[1:] else "a single value"
        advice = "Name another field with --field gold=NAME, or use --kind exact."
        raise cannot_tell(gold.sample, f"the labels, since {gold.path!r} takes {count}", advice)
    draft.guess("kind", "classification", "each item has a right label")
    draft.guess("labels", labels, f"the labels are the values of {gold.path!r}")
    return label_target(labels)


def _is_open(gold: Gold, labels: Sequence[str], *, numeric: bool) -> bool:
    """Labels come back again and again, while open answers differ from item to item."""
    if any(accepted(value, object) != [value] for value in gold.values[:100]):
        return True
    if len(labels) < 3 or all(len(label) == 1 and label.isalpha() for label in labels):
        return False
    most = 12 if numeric else _MOST_LABELS
    return len(labels) > min(most, len(gold.values) * (0.5 if numeric or len(labels) > 12 else 0.75))


def _better_as_scores(rows: Rows, labels: Sequence[str]) -> bool:
    """Whether rows have a score, and gold that is free text or that their answers do not spell."""
    paths = paths_of(rows)
    if not any(is_numeric(column(rows, path)) for path in roles.named("score", paths)):
        return False
    answers = roles.named("answer", paths) if 2 <= len(labels) <= _MOST_CLASSES else []
    return not any(label_target(labels).best_way(column(rows, path)).share >= 0.5 for path in answers)


def _gold_files(
    draft: Draft, samples: Sequence[Sample], fields: Mapping[str, str]
) -> tuple[dict[str, Any], str]:
    entries = []
    for sample in samples:
        chosen = [path for path in sample.paths if path == fields.get("item")]
        item = next(iter([*chosen, *roles.named("item", sample.paths), *sample.paths]), "")
        rest = [path for path in roles.as_wholes(sample.paths) if path != item]
        likely = [_gold_field(rest, False), *roles.named("answer", rest), *rest * (len(rest) == 1)]
        if not (gold := fields.get("gold") or next(filter(None, likely), "")):
            raise cannot_tell(sample, "which field holds the right label", "Name it with --field gold=NAME.")
        source = {"files": common_glob([sample.file.name]).written({}), **sample.options}
        entries.append((source, {"item": item, "gold": gold}))
        draft.say("gold", f"the right labels are in {gold!r} of {sample.file.name}, joined on {item!r}")
    written = [{**source, "fields": names} for source, names in entries]
    if len(written) == 1:
        draft.guess("gold", written[0])
    else:
        names = [sample.file.name.partition("/")[2].rsplit(".", 1)[0] for sample in samples]
        named = [{"name": name, **entry} for name, entry in zip(names, written, strict=True)]
        draft.guess("gold", named, "each file is a labelling of its own, and the first is the reference")
    return entries[0][0], entries[0][1]["gold"]
