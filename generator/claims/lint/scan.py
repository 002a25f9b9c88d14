"""Runs the lint over a sentence: its typed quantities, and the words that sound like a result."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from generator.articles.sentences import FIGURE, Sentence
from generator.claims.french.words import cardinals
from generator.claims.lint.claims import Claim, Subjects, find_claims, read_words
from generator.claims.lint.patterns import vocabulary
from generator.claims.lint.quantities import Typed, find_quantities
from generator.data_classes import immutable
from generator.figures.model import Figures
from generator.figures.stored import outlines
from generator.french.typography import ADDRESS

_MOST_IN_A_SENTENCE = 50  # beyond that it is pasted data, and more messages would not help
_DIGIT = re.compile(r"\d")
_DEFINES = re.compile(
    r"\b(?:[Uu]ne?|[ÀA]) [^,;:]{0,50}\b"
    r"(?:signifie|veut dire|correspond|équivaut|indique|désigne|traduit|[a-z]+rait\b)"
    r"|\b(?:va|varie|notée?|échelle) (?:de 0 à (?:1|10|100)|entre 0 et (?:1|10|100))\b(?!,\d)"
)
_QUOTATION = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"')


@immutable(eq=False)
class Lint:
    studies: Sequence[Figures]

    def quantities(self, sentence: Sentence) -> list[Typed]:
        """In « un taux de 50 % signifie… », the number is an example."""
        if not _DIGIT.search(sentence.typed):
            return []
        text = self._readable(sentence)
        found = list(islice(find_quantities(text), _MOST_IN_A_SENTENCE))
        if (
            found
            and _DEFINES.search(text)
            and "<model>" not in read_words(sentence, text, self._subjects).shapes
        ):
            return []
        return found

    def claims(self, sentence: Sentence, quantities: Iterable[Typed], *, about_models: bool) -> list[Claim]:
        """Those that no computed value of the same kind stands behind, in order."""
        text = self._readable(sentence)
        for typed in quantities:
            text = text[: typed.start] + FIGURE.ljust(typed.length) + text[typed.start + typed.length :]
        words = read_words(sentence, text, self._subjects)
        passage = sentence.passage
        about_models = about_models or (
            text.startswith("Les ") and self._counts_models(" ".join(text.split()[1:3]))
        )
        title = passage.title or (passage.card and not passage.typed.rstrip().endswith("."))
        found = find_claims(words, self._subjects, about_models=about_models, title=title)
        kept = (
            c for c in found if not is_stated(sentence, c) and not self._counts_models(text[c.start : c.end])
        )
        return sorted(kept, key=lambda claim: claim.start)

    def _counts_models(self, words: str) -> bool:
        """« Les huit modèles » raises no alarm for as long as there are eight."""
        number, _, noun = words.lower().partition(" ")
        return noun in ("modèles", "llm") and any(
            cardinals().get(number) == len(f.models) for f in self.studies
        )

    @cached_property
    def _models(self) -> set[str]:
        names = {name for f in self.studies for model in f.models for name in (model, f.name("model", model))}
        return {variant.lower() for name in names for variant in (name, name.rpartition("/")[2]) if variant}

    @cached_property
    def _subjects(self) -> Subjects:
        measures = [measure for figures in self.studies for measure in outlines(figures)]
        families = {found[0] for name in self._models if (found := re.match(r"[^\W\d_]{3,}", name))}
        # A one-letter name, or one that is also a small French word, would make every sentence about models.
        names = {n for n in self._models | families if len(n) > 1 and not vocabulary().has("function", n)}
        return Subjects(names, {m.label.lower() for m in measures if m.better != "none"})

    @cached_property
    def _spaced_names(self) -> re.Pattern[str] | None:
        """Names such as « Gemma 3 12B », whose digits are no quantity."""
        values = {name for f in self.studies for names in f.names.values() for name in names.values()}
        names = sorted(n for n in self._models | values if re.search(r"\s\d|\d\s", n) and n[0].isalpha())
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)(?:{choices})(?![\w]|,\d)", re.IGNORECASE) if names else None

    def _readable(self, sentence: Sentence) -> str:
        """The same length, without quotations and addresses, and with each name as one word."""
        text = sentence.typed
        may_have_address = ":" in text or "@" in text or "www." in text
        for pattern in (ADDRESS, _QUOTATION) if may_have_address else (_QUOTATION,):
            text = pattern.sub(lambda found: "·".ljust(len(found[0])), text)
        if self._spaced_names:
            text = self._spaced_names.sub(lambda found: re.sub(r"\W", "_", found[0]), text)
        return text


def is_stated(sentence: Sentence, claim: Claim) -> bool:
    """« {{ best(accuracy) }} arrive premier » follows the figures; a « troisième » beside it does not.

    A computed value stands only behind the claims of its own clause.
    """
    start, end = sentence.start + claim.start, sentence.start + claim.end
    stated: set[str] = set()
    for mark in sentence.marks:
        between = sentence.passage.typed[min(mark.span[1], end) : max(mark.span[0], start)]
        if not re.search(r";|, et\b|\b(?:mais|tandis|alors que)\b", between):
            stated |= mark.origin.states
    if "superlative" in stated:
        stated.add("comparison")
    extreme = re.search(r"premi[eè]r|derni[eè]r", sentence.typed[claim.start : claim.end], re.IGNORECASE)
    return claim.kind in stated or (claim.kind == "rank" and "superlative" in stated and bool(extreme))
