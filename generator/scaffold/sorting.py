"""Which of the files are answers, gold or notes, and where each goes in the study."""

import posixpath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from generator.data_classes import immutable
from generator.scaffold import roles
from generator.scaffold.samples import Sample


@immutable
class Sorted:
    """Each sample's file now has its name in the study."""

    answers: list[Sample]
    gold: list[Sample]
    notes: list[Sample]


def sort_files(samples: Sequence[Sample], gold_paths: Collection[Path], fields: Mapping[str, str]) -> Sorted:
    data = [sample for sample in samples if sample.is_log or sample.is_batch or len(sample.paths) > 0]
    known = [sample for sample in data if sample.is_log or sample.is_batch]
    if gold_paths:
        named = {path.resolve() for path in gold_paths}
        gold = [sample for sample in samples if sample.file.path.resolve() in named]
    else:
        gold = [sample for sample in data if sample not in known and _is_gold(sample, data)]
    # One model's file may be named as the gold, when the files disagree on it.
    shapes = {frozenset(sample.paths) for sample in data if sample not in gold}
    both = [sample for sample in gold if frozenset(sample.paths) in shapes and _has_answer_and_gold(sample)]
    others = [sample for sample in data if sample not in gold or sample in both]
    answers = (
        [sample for sample in others if sample in known or _has_answers(sample, fields)]
        or [sample for sample in others if roles.named("item" if gold else "gold", sample.paths)]
        or others
        or list(samples[:1])
    )
    if any(sample.is_log for sample in answers):
        answers, gold = [sample for sample in answers if sample.is_log], []
    notes = [sample for sample in samples if sample not in answers and sample not in gold]
    placed = _placed(answers, "raw")
    shared = [new for old, new in zip(answers, placed, strict=True) if old in gold]
    return Sorted(
        placed, shared + _placed([s for s in gold if s not in answers], "gold"), _placed(notes, "notes")
    )


def _has_answer_and_gold(sample: Sample) -> bool:
    answers = roles.named("answer", sample.paths)
    return bool(answers and (answers[1:] or roles.named("gold", sample.paths)))


def _has_answers(sample: Sample, fields: Mapping[str, str]) -> bool:
    if chosen := fields.get("answer") or fields.get("score"):
        return roles.several(chosen, sample.paths)[0] in (*sample.paths, *roles.as_wholes(sample.paths))
    return bool(
        roles.named("answer", [*sample.paths, *roles.as_wholes(sample.paths)])
        or roles.named("score", sample.paths)
    )


def _is_gold(sample: Sample, data: Sequence[Sample]) -> bool:
    """A file of ids and labels, beside answers that have ids and lack their gold."""
    if len(sample.paths) < 2 or not roles.named("item", sample.paths) or roles.named("model", sample.paths):
        return False
    others = [other for other in data if other is not sample and not roles.names_gold(_leaf(other))]
    if roles.names_gold(_leaf(sample)) or all(other.is_batch for other in others):
        return bool(others)
    lacking = [
        other for other in others if roles.named("item", other.paths) and not roles.named("gold", other.paths)
    ]
    return bool(
        lacking
        and roles.named("gold", roles.as_wholes(sample.paths))
        and not roles.named("answer", sample.paths)
    )


def _leaf(sample: Sample) -> str:
    return posixpath.basename(sample.file.name)


def _placed(samples: Sequence[Sample], folder: str) -> list[Sample]:
    """Under `folder`, with as much of their paths as tells them apart."""
    parents = [sample.file.name.split("/")[:-1] for sample in samples]
    shared = next(
        (depth for depth, names in enumerate(zip(*parents, strict=False)) if len(set(names)) > 1),
        min(map(len, parents), default=0),
    )
    names = ["/".join(map(_visible, [folder, *sample.file.name.split("/")[shared:]])) for sample in samples]
    return [replace(s, file=replace(s.file, name=name)) for s, name in zip(samples, names, strict=True)]


def _visible(name: str) -> str:
    """A study skips hidden files, and a drive's colon cannot be in a folder's name."""
    return name.replace(":", "-") if not name.startswith((".", "~$")) else f"_{name}"
