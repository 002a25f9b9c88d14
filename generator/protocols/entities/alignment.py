"""A model's mentions, aligned by name on a document's entities, and the state that each is left in."""

import json
from collections.abc import Sequence

from generator.data_classes import immutable
from generator.protocols.entities.answers import Mention
from generator.protocols.entities.corpus import Document
from generator.protocols.entities.settings import BOTH, NONE, Attributes, Settings
from generator.readers.values import as_text, well_formed


@immutable
class Marking:
    """All that a model said of one entity, over all its mentions."""

    state: str = NONE
    speaking: bool = False
    context: str = ""
    malformed: int = 0
    forbidden: int = 0
    written: str = ""


def align(
    mentions: Sequence[Mention], document: Document, settings: Settings
) -> tuple[list[list[Mention]], list[Mention]]:
    """The mentions of each of the document's entities, and those that name none of them."""
    aligned: list[list[Mention]] = [[] for _ in document.entities]
    unknown: list[Mention] = []
    for mention in mentions:
        position = document.find(mention.name, settings.type_of.get(mention.type, ""))
        (unknown if position is None else aligned[position]).append(mention)
    return aligned, unknown


def mark(mentions: Sequence[Mention], allowed: Sequence[str], names: Attributes) -> Marking:
    """An attribute counts once for an entity, however many of its mentions repeat it."""
    if not mentions:
        return Marking()
    true, malformed, carried, contexts = set(), set(), set(), []
    for mention in mentions:
        for name, value in mention.attributes.items():
            if name in names.booleans:
                if value is True or value == "true":
                    true.add(name)
                elif value is not False and value != "false":
                    malformed.add(name)
            elif name == names.context:
                if isinstance(value, str):
                    contexts.append(as_text(value))
                else:
                    malformed.add(name)
            if value != "" or name != names.context:
                carried.add(name)
    labels = [name for name in (names.main, names.secondary) if name in true]
    return Marking(
        state=BOTH if len(labels) == 2 else labels[0] if labels else NONE,
        speaking=names.speaking in true,
        context=next(filter(None, contexts), ""),
        malformed=len(malformed),
        forbidden=len(carried.difference(allowed)),
        written=written(mentions),
    )


def written(mentions: Sequence[Mention]) -> str:
    """The attributes as the model gave them: `main="secondary" · context="a beach"`."""
    pairs = (
        f"{name}={json.dumps(value, ensure_ascii=False, default=str)}"
        for mention in mentions
        for name, value in mention.attributes.items()
    )
    return well_formed(" · ".join(dict.fromkeys(pairs)))
