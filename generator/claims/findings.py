"""The state of a sentence that has been read, and what to tell the editor about it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from generator.articles.expressions.values import Waiver
from generator.articles.model import State
from generator.claims.attribution import Aliases, misplaced_values, stray_checks, vouches
from generator.claims.binding import Binding, Figure, bind, bind_rank
from generator.claims.descriptions import compared
from generator.claims.french.parser import known_words
from generator.claims.lint.claims import Claim as Suspect
from generator.claims.lint.quantities import Typed
from generator.claims.lint.scan import Lint, is_stated
from generator.claims.model import Number, Span
from generator.claims.sentence import Clause, Reading, checks_of
from generator.claims.verdicts import Verdict
from generator.data_classes import immutable
from generator.french.words import join_list

_KINDS = {
    "rank": "a rank",
    "superlative": "a superlative",
    "comparison": "a comparison or a judgement",
    "multiple": "a multiple",
    "proportion": "a proportion",
    "universal": "a claim about all, none or one only",
    "count": "a count",
}
_MOST_UNKNOWN = 6


@immutable(eq=False)
class Findings:
    reading: Reading
    lint: Lint
    aliases: Aliases
    own: str | None  # the article's study

    def words(self, span: Span) -> str:
        sentence = self.reading.sentence
        return sentence.read(span[0] - sentence.start, span[1] - sentence.start)

    @cached_property
    def _waived(self) -> bool:
        """What failed to evaluate may well be the sentence's check, and has an error of its own."""
        marks = self.reading.sentence.marks
        return any(mark.failed or any(isinstance(p, Waiver) for p in mark.pieces) for mark in marks)

    @cached_property
    def _check_fails(self) -> bool:
        return not all(check.holds for check in checks_of(self.reading.sentence.marks))

    @cached_property
    def state(self) -> State:
        if self._check_fails or self._contradictions:
            return "false"
        if self._unchecked or (
            any(not binding.expression for binding in self.typed_quantities) and not self._verified
        ):
            return "unchecked"
        if self._verified:
            return "verified"
        stated = any(mark.origin.states for mark in self.reading.sentence.marks)
        if self._waived or stated or checks_of(self.reading.sentence.marks):
            return "vouched for"
        if self.typed_quantities:
            return "unchecked"
        return "partly verified" if any(verdict.truth for verdict in self.reading.verdicts) else "no claim"

    @property
    def _verified(self) -> bool:
        return self.reading.whole and all(verdict.truth for verdict in self.reading.verdicts)

    @cached_property
    def holding(self) -> list[Verdict]:
        """Those that are true, unless the sentence is false."""
        return [] if self.state == "false" else [v for v in self.reading.verdicts if v.truth]

    def warnings(self) -> list[tuple[int, str]]:
        """Each with its offset. A failed check is reported by the audit."""
        return [] if self._check_fails else self._contradictions or self._unchecked

    @cached_property
    def _contradictions(self) -> list[tuple[int, str]]:
        reading, sentence = self.reading, self.reading.sentence
        if self._waived or sentence.passage.quoted:
            return []
        if false := [verdict for verdict in reading.verdicts if verdict.truth is False]:
            lines = [f"this sentence is false: « {sentence.read()} »"]
            for verdict in false:
                lines += [
                    f"« {self.words(verdict.claim.span)} » does not hold",
                    *compared(verdict.evaluations[0]),
                ]
                printed = (a.printed.origin.cells() for a in verdict.claim.amounts if a.printed)
                lines += [f"what it prints comes from {cells[0].id}" for cells in printed if len(cells) == 1]
            advice = (
                "Rewrite it to match these figures. If it is about others, name them in it or with scope()."
            )
            return [(false[0].claim.span[0], "\n    ".join([*dict.fromkeys(lines), advice]))]
        if reading.whole:
            return []
        found = [
            *misplaced_values(reading),
            *((sentence.start, text) for text in stray_checks(reading, self.aliases)),
        ]
        return [
            (offset, f"{text}: « {sentence.read()} »\n    Mend the words or the expression.")
            for offset, text in found
        ]

    @cached_property
    def _unchecked(self) -> list[tuple[int, str]]:
        reading, sentence = self.reading, self.reading.sentence
        if reading.whole or self._waived or sentence.passage.quoted:
            return []
        subject = reading.context.discourse.subject
        goes_on = bool(subject and reading.mentions.has_pronoun(range(2)))
        about_models = bool(reading.mentions.models() or sentence.passage.about or goes_on)
        suspects = self.lint.claims(sentence, self._quantities, about_models=about_models)
        for clause in reading.clauses:
            if (found := self._unsettled(clause, suspects)) and not vouches(
                reading, clause.models, self.aliases
            ):
                offset, head, why = found
                names = join_list(clause.models, "and") or "its figures"
                advice = f'Reword it, add a check() that reads {names}, or add {{{{ not_a_result("why") }}}}.'
                return [(offset, "\n    ".join([f"{head}: « {sentence.read()} »", *why, advice]))]
        return []

    def _unsettled(self, clause: Clause, suspects: list[Suspect]) -> tuple[int, str, list[str]] | None:
        sentence = self.reading.sentence
        for verdict in clause.verdicts:
            if verdict.truth is None and not self._follows_figures(verdict):
                span = verdict.claim.span
                why = [line for evaluation in verdict.evaluations[:2] for line in compared(evaluation)]
                since = f", since {verdict.doubt}" if verdict.doubt else ""
                head = f"« {self.words(span)} » cannot be verified{since}"
                return span[0], head, list(dict.fromkeys(why))
        if clause.verdicts:
            return None
        spans = ((_KINDS[s.kind], (sentence.start + s.start, sentence.start + s.end)) for s in suspects)
        found = [
            (kind, span) for kind, span in spans if span[0] < clause.span[1] and span[1] > clause.span[0]
        ]
        if clause.almost and not any(mark.origin.states for mark in sentence.marks):
            found.append(("a claim", clause.almost))
        if not found:
            return None
        (kind, span), unknown = found[0], self._unknown_words(clause)
        why = [f"Not understood: {', '.join(unknown)}."] if 0 < len(unknown) <= _MOST_UNKNOWN else []
        return span[0], f"« {self.words(span)} » is {kind} that nothing verifies", why

    def _follows_figures(self, verdict: Verdict) -> bool:
        claim, sentence = verdict.claim, self.reading.sentence
        if claim.amounts and all(amount.printed for amount in claim.amounts) and claim.relation != "ahead":
            return claim.amounts[0].bound == "exact" and not claim.degree
        kind = {"rank": "superlative" if abs(claim.place) == 1 else "rank", "ahead": "comparison"}.get(
            claim.relation
        )
        start, end = (offset - sentence.start for offset in claim.span)
        plain = not (claim.degree or claim.where or claim.senses or "significant" in claim.flags)
        return bool(kind and plain and is_stated(sentence, Suspect(kind, start, end)))

    def _unknown_words(self, clause: Clause) -> list[str]:
        tokens = self.reading.mentions.tokens
        tagged = {
            place for start, t in enumerate(tokens) for tag in t.tags for place in range(start, tag.end)
        }
        unknown = (p for p in clause.tokens if p not in tagged and tokens[p].forms.isdisjoint(known_words()))
        return [self.words((tokens[p].start, tokens[p].end)) for p in unknown if tokens[p].word[0].isalpha()]

    @cached_property
    def _quantities(self) -> list[Typed]:
        return self.lint.quantities(self.reading.sentence)

    @cached_property
    def typed_quantities(self) -> list[Binding]:
        """Numbers in digits that could go stale: not a threshold that is verified or checked."""
        sentence = self.reading.sentence
        if sentence.passage.quoted or not self._quantities:
            return []
        checked = {number for mark in sentence.marks for number in mark.numbers}
        claims = [verdict.claim for verdict in self.reading.verdicts if verdict.truth]
        amounts = [(c, a) for c in claims for a in (*c.amounts, c.times, c.subject.count) if a]
        bounds = {
            s[0]
            for c, a in amounts
            if a.bound != "exact" or c.negated or not c.subject.names
            for s in a.spans
        }
        found = []
        for typed in self._quantities:
            start = sentence.start + typed.start
            if float(typed.value) not in checked and start not in bounds:
                span = (start, start + len(sentence.typed[typed.start : typed.start + typed.length]))
                figure = Figure(span, sentence.start + typed.end, typed.value, typed.decimals, typed.unit)
                found.append(replace(bind(self.reading, figure, self.own), typed=(start, figure.end)))
        return found

    def typed_in_words(self) -> Iterator[Binding]:
        """Ranks, gaps and multiples that are spelt out."""
        tokens = self.reading.mentions.tokens if not self.reading.sentence.passage.quoted else []
        yield from filter(
            None, (bind_rank(self.reading, verdict, self.own) for verdict in self.reading.verdicts)
        )
        for token, following in pairwise(tokens):
            if following.word not in ("points", "fois") or token.computed:
                continue
            for number in (tag.meaning for tag in token.tags if tag.kind == "number"):
                if isinstance(number, Number) and number.spelt and number.value > 1:
                    figure = Figure(number.span, following.end, number.value, 0, following.word, spelt=True)
                    binding = bind(self.reading, figure, self.own)
                    if binding.expression or binding.contradiction:
                        yield binding
