"""The documents that every model was given, each with its fixed list of entities."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from generator.answers import frames
from generator.answers.runs import item_paths
from generator.answers.text import read_json
from generator.answers.vocabulary import Language, find_language
from generator.data_classes import immutable
from generator.folding import fold
from generator.problems import suggest
from generator.protocols.entities.anchoring import Anchor, Text
from generator.protocols.entities.settings import Settings
from generator.readers.context import Context
from generator.readers.paths import MISSING, explain_missing, lookup
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.values import as_text


@immutable
class Entity:
    id: str
    name: str
    type: str
    spellings: frozenset[str]  # its name and aliases, folded
    anchor: Anchor


@immutable
class Document:
    id: str
    language: str
    text: str
    entities: tuple[Entity, ...]

    @cached_property
    def _by_spelling(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for position, entity in enumerate(self.entities):
            for spelling in entity.spellings:
                found.setdefault(spelling, []).append(position)
        return found

    def find(self, name: str, kind: str = "") -> int | None:
        """The position of the entity so named. The type only settles between namesakes."""
        name = fold(name)
        named = self._by_spelling.get(name, [])
        if len(named) > 1:
            named = [n for n in named if fold(self.entities[n].name) == name] or named
        if len(named) > 1:
            named = [n for n in named if self.entities[n].type == kind]
        return named[0] if len(named) == 1 else None


def load_corpus(
    context: Context, settings: Settings, known: Mapping[str, Language]
) -> tuple[dict[str, Document], pd.DataFrame]:
    """The documents by id, and a table of them that holds the breakdowns which the corpus has."""
    fields, described = settings.corpus.fields, item_paths(settings)
    table = frames.load_rows(
        context,
        settings.corpus,
        ("corpus",),
        item=fields.item,
        texts={**described, "language": fields.language},
        values={"the text": fields.text, "the entities": fields.entities},
        optional=described,
    )
    frames.refuse_duplicates(context, table, ["item"], "Keep one.")
    frames.refuse_empty(context, table, "language", fields.language)
    _check_languages(context, settings, table, known)
    documents = {}
    columns = (table[name].tolist() for name in ("item", "language", "the text", "the entities"))
    with RepeatedErrors(context.problems) as errors:
        for position, values in enumerate(zip(*columns, strict=True)):
            item, language, text = map(as_text, values[:3])
            try:
                if not text:
                    raise ValueError(
                        f"{fields.text!r} is empty, and mentions are looked for in it. Fill it in."
                    )
                verbs = (find_language(language, known) or Language()).speech_verbs
                entities = _entities(item, Text(text, verbs, settings.quotation_marks), values[3], settings)
                documents[item] = Document(item, language, text, entities)
            except ValueError as error:
                errors.error(str(error)[:12], *frames.place_of(context, table, position), str(error))
    return documents, table


def _check_languages(
    context: Context, settings: Settings, table: pd.DataFrame, known: Mapping[str, Language]
) -> None:
    for code in table["language"].cat.categories if settings.carrying(settings.attributes.speaking) else ():
        if not (find_language(code, known) or Language()).speech_verbs:
            message = (
                f"no speech verb is known for the language {code!r}, so only quotation marks anchor a "
                f"speaker. List some under `vocabulary`, or recode the language. {suggest(code, known)}"
            )
            first = int((table["language"] == code).argmax())
            context.problems.warning(*frames.place_of(context, table, first), message)


def _entities(item: str, text: Text, listed: Any, settings: Settings) -> tuple[Entity, ...]:
    fields = settings.corpus.fields
    # A spreadsheet holds the list as JSON in one cell.
    listed = read_json(listed) if isinstance(listed, str) else listed
    if not isinstance(listed, list):
        raise ValueError(f"{fields.entities!r} must list the document's entities. Write [] for none.")
    typed = [(_text(one, fields.name), _type(_text(one, fields.type), settings), one) for one in listed]
    namesakes = Counter(fold(name) for name, _, _ in typed)
    for (name, kind), times in Counter((fold(name), kind) for name, kind, _ in typed).items():
        if times > 1:
            raise ValueError(
                f"entities are aligned by name, and {name!r} ({kind}) is listed twice. Keep one."
            )
    entities = []
    for name, kind, one in sorted(typed, key=lambda entry: entry[:2]):
        aliases = lookup(one, fields.aliases)
        aliases = aliases if isinstance(aliases, list) else [] if aliases is MISSING else [aliases]
        names = [name, *filter(None, map(as_text, aliases))]
        key = f"{item} · {name}" + (f" ({kind})" if namesakes[fold(name)] > 1 else "")
        anchor = text.anchor(names, settings.speech_window)
        entities.append(Entity(key, name, kind, frozenset(map(fold, names)), anchor))
    return tuple(entities)


def _text(record: object, path: str) -> str:
    if not isinstance(record, dict):
        raise ValueError(
            f"each entity must be an object with a name and a type, not {as_text(record)[:60]!r}."
        )
    if (value := lookup(record, path)) is MISSING:
        raise ValueError(f"{path!r} is missing: name it under corpus.fields. {explain_missing(record, path)}")
    if not (text := as_text(value)):
        raise ValueError(f"{path!r} is empty. Give it a value.")
    return text


def _type(name: str, settings: Settings) -> str:
    if (kind := settings.type_of.get(name.lower())) is None:
        raise ValueError(
            f"the type {name!r} is not under `types` in study.yaml. {suggest(name, settings.types)}"
        )
    return kind
