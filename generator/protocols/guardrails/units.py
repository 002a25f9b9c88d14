"""What a guardrail looks at: the units that each answer proposes."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from typing import Any

import pandas as pd

from generator.answers.labels import Reading, read_label
from generator.answers.runs import RUN, RunKey
from generator.answers.text import Unreadable
from generator.data_classes import immutable
from generator.protocols.guardrails.settings import YesOrNo
from generator.readers.values import as_text


@immutable
class Unit:
    """A proposed merge, or an extraction."""

    key: str  # the same for every model that proposes it
    wrong: bool
    claim: Hashable  # equal for two models that agree; None for an extraction that could not be read
    columns: Mapping[str, str]  # for the verdict tables
    said: Sequence[Any] = ()  # the JSON objects in which the model may have declared a doubt, nearest first
    rows: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # a merge's two rows, by id
    amounts: Mapping[str, Fraction] = field(default_factory=dict)


@immutable
class Proposal:
    """What one answer proposes."""

    units: Sequence[Unit] = ()
    groups: Sequence[frozenset[str]] = ()  # as the model wrote them
    unknown_rows: Sequence[str] = ()

    @cached_property
    def claims(self) -> frozenset[Hashable]:
        return frozenset(unit.claim for unit in self.units) - {None}


def runs_of(answers: pd.DataFrame) -> list[RunKey]:
    columns = (
        map(as_text, answers[name].tolist()) if name in answers else [""] * len(answers) for name in RUN
    )
    return list(map(RunKey, *columns))


def read_yes(answer: object, section: YesOrNo, rule: Reading) -> bool | Unreadable:
    label = read_label(answer, section.labels, rule)
    return label if isinstance(label, Unreadable) else label == section.labels[0]
