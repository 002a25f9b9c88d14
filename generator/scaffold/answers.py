"""Works out which fields hold the answers or the scores."""

from collections.abc import Mapping, Sequence
from typing import Any

from generator.scaffold import roles
from generator.scaffold.draft import Draft
from generator.scaffold.reading import Found, best_reading
from generator.scaffold.runs import Rows
from generator.scaffold.samples import Sample, cannot_tell, column, is_numeric, paths_of

VARIANT = "variante"
_READ_HINT = """\
How to find the label in raw text. The first entry whose `when` holds is used.
read:
  - when: {{model: alpha}}
    patterns: {{{!r}: 'first one', {!r}: 'second one'}}"""


def guess_answers(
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
        if not roles.is_nested(p) and (way.share >= 0.5 or (strict and way.share >= 0.2 and not way.setting))
    ]


def guess_scores(draft: Draft, sample: Sample, rows: Rows, fields: dict[str, str]) -> list[str]:
    paths = [path for path in paths_of(rows) if path not in fields.values()]
    numeric = [path for path in paths if is_numeric(column(rows, path))]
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


def _lay_out(draft: Draft, paths: Sequence[str], role: str, fields: dict[str, str]) -> None:
    value = "output" if role == "answer" else role
    if len(paths) == 1:
        draft.guess(f"fields.{role}", paths[0])
        return
    draft.guess(f"fields.{role}", value)
    if not roles.is_nested(paths[0]):
        wide: dict[str, Any] = {"columns": list(paths), "name": "model", "value": value}
        draft.guess("source.wide", wide, f"each of these columns is a model: {', '.join(paths)}")
        fields["model"] = "model"
        return
    steps = [path.split(".") for path in paths]
    names = [".".join(step for step in own if not all(step in other for other in steps)) for own in steps]
    field = "model" if roles.name_models(names) else VARIANT
    wide = {"columns": {path: {field: name} for path, name in zip(paths, names, strict=True)}, "value": value}
    draft.guess(
        "source.wide", wide, f"a record holds several answers, one for each {field}: {', '.join(names)}"
    )
    fields[field] = field
