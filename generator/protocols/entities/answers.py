"""What one answer says of a document: attributes by entity, as tags or as JSON, and concepts."""

import re
from collections.abc import Mapping
from typing import Any

from generator.answers.tags import read_tags
from generator.answers.text import Unreadable, final_text, read_json
from generator.data_classes import immutable
from generator.protocols.entities.settings import Settings
from generator.readers.paths import MISSING, lookup
from generator.readers.values import as_text

_SEPARATORS = re.compile("[,;\n،؛]")
_LISTS_ENTITIES = re.compile(r"[\[:]\s*\{")


@immutable
class Mention:
    """One tag, or one object of the answer's list."""

    name: str
    type: str
    attributes: Mapping[str, Any]


@immutable
class Enrichment:
    mentions: tuple[Mention, ...] = ()
    concepts: tuple[str, ...] = ()


def read_enrichment(answer: str, settings: Settings) -> Enrichment | Unreadable:
    if settings.format != "auto":
        return (_from_tags if settings.format == "tags" else _from_json)(answer, settings)
    # JSON may quote the tagged text, and tagged text may end with its concepts in JSON.
    if _LISTS_ENTITIES.search(answer):
        as_json = _from_json(answer, settings)
        if isinstance(as_json, Enrichment) and as_json.mentions:
            return as_json
    tagged = _from_tags(answer, settings)
    return _from_json(answer, settings) if tagged == Unreadable("no_tags") else tagged


def split_concepts(value: object) -> tuple[str, ...]:
    parts = value if isinstance(value, list) else _SEPARATORS.split(value) if isinstance(value, str) else []
    found = (" ".join(as_text(part).split()).strip(" .") for part in parts)
    return tuple(concept for concept in found if concept)


def _from_tags(answer: str, settings: Settings) -> Enrichment | Unreadable:
    names, text = settings.attributes, final_text(answer)
    if isinstance(text, Unreadable):
        return text
    # A tag of an unforeseen name still counts when it carries an attribute of ours.
    known = "|".join(map(re.escape, (*names.booleans, names.context)))
    others = re.findall(rf"<([\w.:-]++)\s(?:[^<>]*?\s)?(?:{known})\s*=", text, re.IGNORECASE)
    tags = read_tags(text, {*settings.type_of, names.concepts, *others})
    if isinstance(tags, Unreadable):
        return tags
    listed = [tag.text for tag in tags if tag.name == names.concepts]
    mentions = tuple(
        Mention(tag.attributes.get(names.name) or tag.text, tag.name, _own(tag.attributes, settings))
        for tag in tags
        if tag.name != names.concepts
    )
    return Enrichment(mentions, split_concepts("\n".join(listed) or read_json(text, names.concepts)))


def _from_json(answer: str, settings: Settings) -> Enrichment | Unreadable:
    names, value = settings.attributes, read_json(answer)
    if isinstance(value, Unreadable):
        return value
    entities, concepts = value, MISSING
    if not isinstance(value, list):
        entities, concepts = lookup(value, names.entities), lookup(value, names.concepts)
    if isinstance(entities, dict):
        entities = [
            {names.name: name, **own} if isinstance(own, dict) else name for name, own in entities.items()
        ]
    if entities is None or (entities is MISSING and concepts is not MISSING):
        entities = []
    # A list of numbers is a footnote or a score, not a list of entities.
    if (
        value is None
        or not isinstance(entities, list)
        or not all(isinstance(e, dict | str) for e in entities)
    ):
        return Unreadable("no_field")
    return Enrichment(tuple(_mention(entity, settings) for entity in entities), split_concepts(concepts))


def _mention(entity: object, settings: Settings) -> Mention:
    if not isinstance(entity, dict):
        return Mention(as_text(entity), "", {})
    given = {str(key).lower(): value for key, value in entity.items()}
    name, kind = given.get(settings.attributes.name), given.get(settings.attributes.type)
    return Mention(as_text(name), as_text(kind).lower(), _own(given, settings))


def _own(given: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    """The attributes proper: not those that say which entity this is, nor those set to null."""
    identity = (settings.attributes.name, settings.attributes.type)
    return {key: value for key, value in given.items() if key not in identity and value is not None}
