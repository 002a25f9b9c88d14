"""What is asked of a model, what comes back, and what a back end does."""

import hashlib
import json
from collections.abc import Generator, Mapping, Sequence
from dataclasses import field
from typing import Any, Protocol

from generator.data_classes import immutable

Message = dict[str, str]

# The finish reasons of a server that gave up midway. What text came is not the model's answer.
UNFINISHED = ("error", "abort", "server_interrupted", "insufficient_system_resource")


@immutable
class Call:
    """One question to one model. `labels` identify it in the archive: item, model, prompt and repeat."""

    labels: Mapping[str, str | int]
    model_id: str
    prompt_hash: str
    messages: Sequence[Message]
    parameters: Mapping[str, Any]

    @property
    def key(self) -> tuple[str, ...]:
        return key_of(self.labels)

    @property
    def input_hash(self) -> str:
        """Tells whether an archived answer still belongs to the question that its item now makes."""
        text = json.dumps(list(self.messages), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @property
    def seed(self) -> int:
        """Differs for each item and repeat, or every repeat of a seeded run would be the same."""
        text = json.dumps([self.parameters.get("seed"), *self.key])
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) >> 1


def key_of(record: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(str(record.get(name, "")) for name in KEY)


KEY = ("id", "model", "prompt", "repeat", "after_prompt", "after_repeat")


@immutable
class Answer:
    """`details` are the optional keys of an archive line, such as `reasoning` or `cost`."""

    output: str | None
    finish_reason: str | None
    latency: float
    revision: str | None = None
    error: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)


class BackendError(Exception):
    """No further call to this model can succeed. The calls left are not archived as failures."""


class Budget(Protocol):
    def allows(self, wanted: int) -> int:
        """How many of `wanted` further calls may start. Those are then counted as made."""


class Backend(Protocol):
    def answer(self, calls: Sequence[Call], budget: Budget) -> Generator[tuple[Call, Answer], None, None]:
        """Yield each answer as soon as it is known, in any order."""
