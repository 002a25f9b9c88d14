"""Which candidate of a judge reports which canary."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from generator.answers.phrases import includes, words
from generator.data_classes import immutable
from generator.folding import fold
from generator.protocols.canaries.assignment import best_assignment

_EDGE_PUNCTUATION = " .,;:!?…\"'«»“”„*`"


@immutable
class Match:
    excerpt: str
    inclusion: bool
    share: Fraction  # of the excerpt's significant words, those that the candidate holds


@immutable
class Matcher:
    function_words: frozenset[str]
    overlap: Fraction

    def significant(self, text: str) -> set[str]:
        return set(words(text)) - self.function_words

    def match(self, candidate: str, excerpts: Sequence[str]) -> Match | None:
        """The excerpt that the candidate matches best, if it matches any."""
        held, text = self.significant(candidate), fold(candidate).strip(_EDGE_PUNCTUATION)
        if not held:
            return None
        found = []
        for excerpt in sorted(excerpts):
            wanted, reference = self.significant(excerpt), fold(excerpt).strip(_EDGE_PUNCTUATION)
            share = Fraction(len(held & wanted), len(wanted) or 1)
            inclusion = includes(text, reference) or includes(reference, text)
            if inclusion or share > self.overlap:
                found.append(Match(excerpt, inclusion, share))
        return max(found, key=lambda match: (match.inclusion, match.share), default=None)

    def assign(
        self, canaries: Mapping[str, Sequence[str]], candidates: Sequence[str]
    ) -> dict[str, tuple[int, Match]]:
        """For each canary found, the position of its candidate and how it matches.

        The assignment has the most inclusions, then the most matches, then the closest wording. Both sides
        are sorted first, so that the ties that remain do not depend on the order of a file or an answer.
        """
        names = sorted(canaries)
        order = sorted(range(len(candidates)), key=candidates.__getitem__)
        matches = {
            (row, column): match
            for row, name in enumerate(names)
            for column, position in enumerate(order)
            if (match := self.match(candidates[position], canaries[name]))
        }
        # Each criterion weighs more than all that the following ones can add up to.
        per_match = 1000 * len(names) + 1
        per_inclusion = (per_match + 1000) * len(names) + 1
        weights = {
            edge: match.inclusion * per_inclusion + per_match + int(1000 * match.share)
            for edge, match in matches.items()
        }
        return {names[row]: (order[column], matches[row, column]) for row, column in best_assignment(weights)}
