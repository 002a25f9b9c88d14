"""What a study calls its models, its breakdowns and its measures."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import field
from functools import cached_property
from itertools import chain

from generator.claims.french.parser import known_words
from generator.claims.french.tokens import Phrases
from generator.claims.french.words import lexicon, stem
from generator.claims.model import Sense
from generator.claims.rows import Row
from generator.config.study import Study, Wording
from generator.data_classes import immutable
from generator.figures.model import DIMENSION_NAMES, Figures, Measure
from generator.figures.selection import Selection
from generator.figures.stored import outlines
from generator.problems import Problem, suggest

# Their values are only ever the second half of a pair, or a cell of a matrix.
_NOT_BREAKDOWNS = frozenset({"other", "gold", "answer", "other_gold", "other_answer", "concept"})


def headline(figures: Figures, study: Study | None, dimension: str | None = None) -> Measure | None:
    """The measure of a claim that names none: the declared one, else the first that ranks `dimension`."""
    declared = figures.measures.get(_words(study).headline)
    for measure in chain([declared] if declared else [], figures.measures.values()):
        ranks = measure.compared and measure.better != "none" and dimension in (None, measure.compared)
        if ranks and (measure is declared or any(len(cell.at) == 1 for cell in measure.cells)):
            return measure
    return None


def _words(study: Study | None) -> Wording:
    return study.words if study else Wording()


@immutable(eq=False)
class Topic:
    figures: Figures
    study: Study | None
    # Many sentences are about the same few cells, so each of these is worked out once.
    _headlines: dict[str | None, Measure | None] = field(default_factory=dict)
    _rows: dict[Hashable, Row] = field(default_factory=dict)
    _missing: dict[Hashable, list[str]] = field(default_factory=dict)

    def headline(self, dimension: str | None) -> Measure | None:
        if dimension not in self._headlines:
            self._headlines[dimension] = headline(self.figures, self.study, dimension)
        return self._headlines[dimension]

    def row(self, selection: Selection, dimension: str, sense: Sense) -> Row:
        key = (id(selection.measure), *selection.at.items(), dimension, sense)
        return self._rows.setdefault(key, Row(selection, dimension, sense))

    def missing(self, selection: Selection) -> list[str]:
        key = (id(selection.measure), *selection.at.items())
        if key not in self._missing:
            self._missing[key] = selection.missing()
        return self._missing[key]

    @cached_property
    def words(self) -> Wording:
        return _words(self.study)

    @cached_property
    def dimensions(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {"model": dict.fromkeys(self.figures.models)}
        for measure in outlines(self.figures):
            for dimension, values in measure.dimensions.items():
                found.setdefault(dimension, {}).update(dict.fromkeys(values))
        return found

    @cached_property
    def rivals(self) -> dict[str, str]:
        """The dimension of each model, and of whatever else is ranked, such as a guardrail."""
        ranked = dict.fromkeys(
            m.compared for m in outlines(self.figures) if m.compared and m.better != "none"
        )
        return {name: d for d in (*ranked, "model") for name in self.dimensions.get(d, ())}

    @cached_property
    def phrases(self) -> Phrases:
        phrases = Phrases()
        self._add_rivals(phrases)
        self._add_breakdowns(phrases)
        self._add_measures(phrases)
        for attributes in self.figures.attributes.values():
            for name, value in attributes.items():
                named = [value, self.figures.name(name, value)] if isinstance(value, str) else []
                for text in (*named, *lexicon()["traits"].get(name, {}).get(str(value), ())):
                    phrases.add("trait", text, (name, str(value)))
        return phrases

    def _names(self, dimension: str, value: str) -> Iterator[str]:
        yield from (value, self.figures.name(dimension, value), *self.words.names.get(value, ()))

    def _add_rivals(self, phrases: Phrases) -> None:
        short: dict[str, set[str]] = {}
        for name, dimension in self.rivals.items():
            for text in self._names(dimension, name):
                # A guardrail's id, such as « accord », is an everyday word: only its display name is read.
                if dimension == "model" or text != name or text == self.figures.name(dimension, name):
                    phrases.add("model", text, name, exact=True)
                    if dimension != "model" or name not in self.figures.models:
                        phrases.add("model", f"le {text}", name)
                    elif text := text.rpartition("/")[2]:
                        short.setdefault(name, set()).update(
                            {text.lower(), re.split(r"[\s_:-]", text.lower())[0]}
                        )
        # « Mistral » will do for « Mistral 7B » while no other model is called so.
        uses = Counter(text for texts in short.values() for text in texts)
        for name, texts in short.items():
            for text in sorted(texts):
                if uses[text] == 1 and len(text) > 2 and stem(text) not in known_words():
                    phrases.add("model", text, name, exact=True, weak=True)

    def _add_breakdowns(self, phrases: Phrases) -> None:
        ranked = set(self.rivals.values())
        for dimension, values in self.dimensions.items():
            if dimension in _NOT_BREAKDOWNS or dimension in ranked - {"model"} or ranked == {dimension}:
                continue
            called = (dimension, self.figures.name(dimension), DIMENSION_NAMES.get(dimension, ""))
            for text in (*called, *lexicon()["dimensions"].get(dimension, ())):
                phrases.add("dimension", text.replace("_", " "), dimension)
            languages = lexicon()["languages"] if dimension.startswith("lang") else {}
            for value in values:
                for text in (*self._names(dimension, value), languages.get(value, "")):
                    if not text.isdigit() or text != value:
                        phrases.add("value", text, (dimension, value))
                    else:
                        phrases.add("value", f"{self.figures.name(dimension)} {text}", (dimension, value))

    def _add_measures(self, phrases: Phrases) -> None:
        """Declared words come first, then labels, then the words that come with Marbre."""
        measures = {measure.id: measure for measure in outlines(self.figures)}
        for name, words in self.words.measures.items():
            if name in measures:
                _add_words(phrases, vars(words), Sense(name), weak=False)
        for measure in measures.values():
            phrases.add("noun", measure.label, Sense(measure.id), weak=True)
        entries = [
            (entry, name) for entry in lexicon()["measures"] for name in entry["ids"] if name in measures
        ]
        for entry, name in entries:
            # « précis » may be said of an accuracy as of a precision, so adjectives keep every sense.
            _add_words(phrases, {key: entry.get(key, ()) for key in ("high", "low")}, Sense(name), weak=False)
            _add_words(
                phrases, {key: entry.get(key, ()) for key in ("nouns", "verbs")}, Sense(name), weak=True
            )
        for entry, name in entries:
            _add_words(phrases, entry.get("inverse", {}), Sense(name, -1), weak=True)
            if measures[name].unit == "percent":
                _add_words(phrases, entry.get("opposite", {}), Sense(name, -1, opposite=True), weak=True)

    def unknown_words(self) -> Iterator[Problem]:
        if self.study is None:
            return
        values = {value for held in self.dimensions.values() for value in held}
        measures = [*self.words.measures, *filter(None, [self.words.headline])]
        for what, names, valid in (
            ("measure", measures, self.figures.measures),
            ("model or value", self.words.names, values),
        ):
            for name in (name for name in names if name not in valid):
                message = f"`words` names {name!r}, but the study has no such {what}. {suggest(name, valid)}"
                yield Problem(*self.study.place("words"), message, "warning")


def _add_words(phrases: Phrases, words: Mapping[str, list[str]], sense: Sense, *, weak: bool) -> None:
    for key, kind, sign in (
        ("nouns", "noun", 1),
        ("verbs", "verb", 1),
        ("high", "adjective", 1),
        ("low", "adjective", -1),
    ):
        for text in words.get(key, ()):
            phrases.add(kind, text, sense._replace(sign=sense.sign * sign), weak=weak)
