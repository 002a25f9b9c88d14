"""Works out a study's settings from its files."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from generator.problems import Problem, ProblemError, Problems, suggest
from generator.protocols.settings import RESERVED
from generator.readers.columns import read_columns
from generator.readers.folder import StudyFolder
from generator.readers.rows import read_rows
from generator.readers.source import Source
from generator.readers.values import as_number
from generator.scaffold import roles
from generator.scaffold.draft import Draft
from generator.scaffold.globs import common_glob
from generator.scaffold.reading import Found, best_reading, labels_of
from generator.scaffold.runs import Rows, guess_runs
from generator.scaffold.samples import Sample, cannot_tell, column, flattened, paths_of
from generator.scaffold.sorting import Sorted

_MOST_LABELS = 200
_VARIANT = "variante"
_READ_HINT = """\
How to find the label in raw text. The first entry whose `when` holds is used.
read:
  - when: {{model: alpha}}
    patterns: {{{!r}: 'first one', {!r}: 'second one'}}"""
_FORMATS = {
    "inspect": "Inspect logs",
    "lm-eval": "lm-evaluation-harness runs",
    "promptfoo": "promptfoo outputs",
    "openai-batch": "OpenAI batch results",
    "anthropic-batch": "Anthropic batch results",
}


def guess_study(draft: Draft, folder: StudyFolder, files: Sorted, chosen: Mapping[str, str]) -> None:
    """`chosen` gives the fields that the editor named, by role."""
    first = files.answers[0]
    draft.guess("source.files", common_glob([sample.file.name for sample in files.answers]).written({}))
    if formats := sorted({_FORMATS[s.format] for s in files.answers if s.format in _FORMATS}):
        draft.say("source", f"these are {' and '.join(formats)}, whose fields are known")
    if first.is_log:
        draft.guess("source.files", "raw/**")
        draft.guess("kind", "scores", "the harness has already scored each item")
        return
    for option, value in _options(files.answers).items():
        draft.guess(f"source.{option}", value, _explained(option, value))
    rows = _batch_rows(draft, folder) if first.is_batch else [row for s in files.answers for row in s.rows]
    _check_chosen(chosen, first, {*paths_of(rows), *(path for s in files.gold for path in s.paths)})
    fields = dict(chosen)
    labels = [] if "score" in chosen else _labels(draft, folder, files, rows, fields)
    answers = _answers(draft, first, rows, fields, labels) if labels else _scores(draft, first, rows, fields)
    if first.is_batch:
        draft.settings.pop("fields")
    else:
        guess_runs(draft, files.answers, fields, answers)
        _finish_fields(draft, fields, has_gold_file=bool(files.gold))
    described = files.gold[0].rows if files.gold else rows
    _breakdowns(draft, described, {*answers, *fields.values()})


def _options(samples: Sequence[Sample]) -> dict[str, str]:
    return dict(Counter(tuple(sample.options.items()) for sample in samples).most_common(1)[0][0])


def _explained(option: str, value: str) -> str:
    if option == "path":
        return f"the rows are in the list {value!r}"
    return (
        f"each sheet's name gives its {value[1:-1]}" if "{" in value else f"only the sheet {value!r} is read"
    )


def _batch_rows(draft: Draft, folder: StudyFolder) -> Rows:
    rows = read_rows(folder, Source.model_validate(draft.settings["source"]), Problems())
    return [flattened({"output": row.get("output")}) for row in rows]


def _check_chosen(chosen: Mapping[str, str], sample: Sample, paths: set[str]) -> None:
    for path in (path for path in chosen.values() if path not in paths):
        raise ProblemError(
            Problem(sample.file.shown, 1, f"there is no field {path!r}. {suggest(path, paths)}")
        )


def _labels(
    draft: Draft, folder: StudyFolder, files: Sorted, rows: Rows, fields: dict[str, str]
) -> list[str]:
    """The labels of the gold, wherever it is. None if there is no gold, or if it is free text."""
    if files.gold:
        source, gold = _gold_files(draft, files.gold, fields)
    else:
        paths = [path for path in paths_of(rows) if path != fields.get("answer")]
        # Beside a model's output, a field called `answer` is the right answer.
        spare = [path for path in roles.named("answer", paths)[1:] if path == "answer"]
        source, gold = (
            draft.settings["source"],
            fields.get("gold") or next(iter([*roles.named("gold", paths), *spare]), ""),
        )
    if not gold:
        return []
    values = read_columns(folder, Source.model_validate(source), {"gold": gold}, Problems()).texts("gold")
    labels = labels_of(values)
    if not 2 <= len(labels) <= _MOST_LABELS and not files.gold and roles.named("score", paths_of(rows)):
        return []
    if not 2 <= len(labels) <= _MOST_LABELS:
        what = f"the labels, since {gold!r} takes {'too many values' if labels[1:] else 'a single value'}"
        raise cannot_tell(
            (files.gold or files.answers)[0], what, "Name another field with --field gold=NAME."
        )
    fields["gold"] = gold
    draft.guess("kind", "classification", "each item has a right label")
    draft.guess("labels", labels, f"the labels are the values of {gold!r}")
    return labels


def _gold_files(
    draft: Draft, samples: Sequence[Sample], fields: Mapping[str, str]
) -> tuple[dict[str, Any], str]:
    entries = []
    for sample in samples:
        item = next(
            iter(
                [
                    *(p for p in sample.paths if p == fields.get("item")),
                    *roles.named("item", sample.paths),
                    *sample.paths,
                ]
            ),
            "",
        )
        rest = [path for path in sample.paths if path != item]
        likely = [*roles.named("gold", rest), *roles.named("answer", rest), *rest * (len(rest) == 1)]
        if not (gold := fields.get("gold") or next(iter(likely), "")):
            raise cannot_tell(sample, "which field holds the right label", "Name it with --field gold=NAME.")
        source = {"files": common_glob([sample.file.name]).written({}), **sample.options}
        entries.append((source, {"item": item, "gold": gold}))
        draft.say("gold", f"the right labels are in {gold!r} of {sample.file.name}, joined on {item!r}")
    written = [{**source, "fields": names} for source, names in entries]
    draft.guess("gold", written if written[1:] else written[0])
    return entries[0][0], entries[0][1]["gold"]


def _answers(
    draft: Draft, sample: Sample, rows: Rows, fields: dict[str, str], labels: list[str]
) -> list[str]:
    """The paths that hold answers: by their name, or else by holding labels."""
    taken = {
        path
        for role, path in fields.items()
        if role != "answer" and not (role == "gold" and "gold" in draft.settings)
    }
    paths = [path for path in paths_of(rows) if path not in taken]
    named = [fields["answer"]] if "answer" in fields else roles.named("answer", paths)
    others = [path for path in paths if not roles.has_a_role(path) or path in roles.named("gold", paths)]
    found: dict[str, Found] = {}
    for path in [*named, *([] if "answer" in fields else others)]:
        found.setdefault(path, best_reading(column(rows, path), labels))
    readable = [
        path for path, way in found.items() if way.share >= 0.5 and (path in named or not way.setting)
    ]
    readable = readable or [path for path, way in found.items() if way.share >= 0.5]
    if not readable and not named:
        raise cannot_tell(sample, "which field holds the answers", "Name it with --field answer=NAME.")
    best = (readable or named)[0]
    if named and best not in named:
        why = (
            f"no label could be read in {named[0]!r}, so the answers are those already extracted in {best!r}"
        )
        draft.say("fields", f"{why}. To read the raw text instead, point there and add `read`")
        draft.hints["read"] = _READ_HINT.format(*labels)
    alike = (
        [best]
        if "answer" in fields
        else _alike(best, found, named, has_model=bool(roles.named("model", paths)))
    )
    _lay_out(draft, alike, "answer", fields)
    way = best_reading([text for path in alike for text in column(rows, path)], labels)
    why = f"{way.how}: {int(100 * way.share)}% of those tried can be read so"
    if way.setting:
        draft.guess("read", way.setting, why)
    else:
        draft.say("labels", why)
    return [*alike, *named]


def _alike(best: str, found: Mapping[str, Found], named: Sequence[str], *, has_model: bool) -> list[str]:
    """The answers beside `best` in one record: the same field under other keys, or a column a model."""
    if roles.is_nested(best):
        depth, key = best.count("."), roles.last_key(best)
        return [p for p in found if (p.count("."), roles.last_key(p)) == (depth, key) and "[1]" not in p]
    if best in named or has_model:
        return [best]
    strict = not found[best].setting
    return [
        p
        for p, way in found.items()
        if not roles.is_nested(p) and (way.share >= 0.5 or (strict and way.share > 0 and not way.setting))
    ]


def _scores(draft: Draft, sample: Sample, rows: Rows, fields: dict[str, str]) -> list[str]:
    paths = [path for path in paths_of(rows) if path not in fields.values()]
    numeric = [path for path in paths if _is_numeric(column(rows, path))]
    scores = [fields["score"]] if "score" in fields else roles.named("score", numeric)[:1]
    answer = fields.get("answer") or next(iter(roles.named("answer", paths)), None)
    if not scores and not answer and not roles.named("model", paths):
        scores = [
            path for path in numeric if not roles.has_a_role(path) and roles.last_key(path) != "column_1"
        ]
        scores = scores if len(scores) > 1 else []
    if not scores:
        advice = "Give the right labels with --gold FILE or --field gold=NAME, or use --field score=NAME."
        raise cannot_tell(sample, "what to judge these answers against", advice)
    draft.guess("kind", "scores", "each row already has its score")
    _lay_out(draft, scores, "score", fields)
    if answer:
        draft.guess("fields.answer", answer)
    return [*scores, *filter(None, [answer])]


def _is_numeric(texts: Sequence[str]) -> bool:
    try:
        return any([as_number(text, decimal_comma=True) is not None for text in set(texts)])  # noqa: C419 (all must be read)
    except ValueError:
        return False


def _lay_out(draft: Draft, paths: Sequence[str], role: str, fields: dict[str, str]) -> None:
    value = "output" if role == "answer" else role
    if len(paths) == 1:
        draft.guess(f"fields.{role}", paths[0])
        return
    draft.guess(f"fields.{role}", value)
    if not roles.is_nested(paths[0]):
        wide = {"columns": list(paths), "name": "model", "value": value}
        draft.guess("source.wide", wide, f"each of these columns is a model: {', '.join(paths)}")
        return
    steps = [path.split(".") for path in paths]
    names = [".".join(step for step in own if not all(step in other for other in steps)) for own in steps]
    field = "model" if roles.name_models(names) else _VARIANT
    wide = {"columns": {path: {field: name} for path, name in zip(paths, names, strict=True)}, "value": value}
    draft.guess(
        "source.wide", wide, f"a record holds several answers, one for each {field}: {', '.join(names)}"
    )
    fields[field] = field


def _finish_fields(draft: Draft, fields: Mapping[str, str], *, has_gold_file: bool) -> None:
    written = draft.settings["fields"]
    item = written["item"]
    by = item[:-1]
    if _VARIANT in fields and not has_gold_file:
        if len(item) == 1:
            draft.guess("cluster", item[0], "the answers of one record are not independent")
        item, by = [*item, _VARIANT], [*by, _VARIANT]
    elif _VARIANT in fields:
        written["prompt"] = _VARIANT
    written["item"] = item if item[1:] else item[0]
    if "gold" in fields and not has_gold_file:
        written["gold"] = fields["gold"]
    draft.settings["fields"] = written = {role: written[role] for role in roles.ROLES if role in written}
    said = (
        f"{role} = {' + '.join(path) if isinstance(path, list) else path}" for role, path in written.items()
    )
    draft.say("fields", f"the fields are {', '.join(said)}")
    if by:
        draft.guess("by", by)


def _breakdowns(draft: Draft, rows: Rows, taken: set[str]) -> None:
    """Fields with a few short values, which are the same in every row of an item."""
    item = next(iter(roles.named("item", paths_of(rows))), None)
    found = list(draft.settings.get("by", ()))
    for path in paths_of(rows):
        if (
            path in taken
            or path in found
            or roles.has_a_role(path)
            or path in RESERVED
            or not path.isidentifier()
        ):
            continue
        values = column(rows, path)
        items = column(rows, item) if item else list(map(str, range(len(rows))))
        few = 2 <= len(set(values)) <= min(12, len(set(items)) // 2)
        worded = all(0 < len(value) <= 30 and re.search(r"[^\W\d]", value) for value in set(values))
        if few and worded and len(set(zip(items, values, strict=True))) == len(set(items)):
            found.append(path)
    if found:
        draft.guess("by", found[:3], f"the figures are also given by {', '.join(found[:3])}")
