"""Reads every sentence of an article: its problems, its record, and the marks to put on its words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import field
from functools import cached_property

from markupsafe import Markup

from generator.articles.expressions.origin import Lead, Tested
from generator.articles.expressions.printing import plain_text
from generator.articles.expressions.values import Names
from generator.articles.line import Highlight
from generator.articles.model import ClaimRecord, Printed, SentenceRecord, TypedFigure
from generator.articles.sentences import Passage, Sentence
from generator.articles.source import MaskedText
from generator.articles.writer import Writer
from generator.claims.attribution import models_in
from generator.claims.audit import Audit
from generator.claims.binding import Binding
from generator.claims.descriptions import cells_of, compared, compared_in_french, key_of_claim
from generator.claims.findings import Findings
from generator.claims.french.discourse import Discourse
from generator.claims.lint.scan import Lint
from generator.claims.model import Group, Sense
from generator.claims.sentence import Context, Reading, read_sentence
from generator.claims.topic import Topic
from generator.claims.typed import occurrences_before
from generator.claims.verdicts import Verdict
from generator.data_classes import mutable
from generator.figures.model import Figures
from generator.french.typography import typeset
from generator.problems import Problem

_MOST_CELLS = 25  # that a claim opens onto
_CLAIM = Markup('<span class="claim" data-figure="{}" data-with="{}" data-claim="{}">')
_STATE = Markup('<span class="sentence-state" lang="en" data-state="{}" title="{}">')


@mutable
class ArticleClaims:
    writer: Writer
    source: MaskedText
    audit: Audit
    found: list[tuple[int, Findings]] = field(default_factory=list)  # each with the index of its paragraph

    def read(self) -> None:
        scope = self.writer.scope
        named = {name: alias.values for name, alias in scope.aliases.items() if isinstance(alias, Names)}
        lint = Lint([topic.figures for topic in self._topics.values() if topic.figures.study in scope.used])
        readings: dict[Passage, list[Reading]] = {}
        for paragraph, sentences in enumerate(self.audit.passages):
            passage = sentences[0].passage
            above = [reading for heading in passage.headings for reading in readings.get(heading, ())]
            done = readings[passage] = []
            opening = self._opening(passage, above)
            for sentence in filter(lambda sentence: sentence.typed, sentences):
                context = _context(opening, passage, above, done)
                done.append(read_sentence(sentence, self._topic_of(sentence, context), context))
                self.found.append((paragraph, Findings(done[-1], lint, named, scope.study)))

    @cached_property
    def _topics(self) -> dict[str, Topic]:
        """An article with no figures has one empty topic, so that its words are still linted."""
        scope = self.writer.scope
        loaded = ((name, scope.loaded(name)) for name in scope.used)
        found = {name: Topic(figures, scope.library.studies[name]) for name, figures in loaded if figures}
        return found or {"": Topic(Figures("", {}), None)}

    def _topic_of(self, sentence: Sentence, context: Context) -> Topic:
        """That of the only study that it reads or is scoped to, or else the article's own."""
        if len(self._topics) == 1:
            return next(iter(self._topics.values()))
        declared = [context.scope.selection] if context.scope and context.scope.selection else []
        studies = {cell.figures.study for cell in sentence.cells or declared}
        name = studies.pop() if len(studies) == 1 else self.writer.scope.study
        return self._topics.get(name or "") or next(iter(self._topics.values()))

    def _opening(self, passage: Passage, above: Sequence[Reading]) -> Context:
        """What a passage inherits from its card and its headings, but for their measures and values."""
        scopes = (
            *(holder.scope for holder in (passage, *reversed(passage.headings))),
            self.writer.record.scope,
        )
        titled = above[-1].mentions.models() if above and not passage.title else ()
        about = (passage.about,) if passage.about else titled if len(titled) == 1 else ()
        discourse = Discourse(Group(names=about) if about else None, about)
        return Context(discourse, about, next(filter(None, scopes), None))

    def problems(self, *, draft: bool) -> Iterator[Problem]:
        relpath = self.writer.relpath
        for _, findings in self.found:
            passage = findings.reading.sentence.passage
            for binding in findings.typed_quantities:
                words = findings.words(binding.typed)
                message = f"« {words} » is typed, so it can go stale. {_instead(binding, words)}"
                line = self._line(passage, binding.span[0], words)
                yield Problem(relpath, line, message, "warning" if draft else "error")
            for offset, message in findings.warnings():
                words = findings.words((offset, offset + 12))
                yield Problem(relpath, self._line(passage, offset, words), message, "warning")
        for topic in self._topics.values():
            yield from topic.unknown_words()

    def _line(self, passage: Passage, offset: int, words: str) -> int:
        """YAML folds a long value into one line, so there the words may stand a little further down."""
        line = passage.line_at(offset)
        lines = self.source.original.split("\n")[line - 1 : line + 11]
        if not lines or not re.match(r"\s*(?:- )?\w+:(?:\s|$)", lines[0]):
            return line
        return next((line + below for below, text in enumerate(lines) if words in text), line)

    def leads(self) -> Iterator[tuple[int, Lead | Tested]]:
        """Each verified lead of one model over another, and each pair whose test is told, with its line."""
        for _, findings in self.found:
            for verdict in findings.holding:
                line = findings.reading.sentence.passage.line_at(verdict.claim.span[0])
                claim, cells = verdict.claim, cells_of(verdict)
                if claim.relation == "significant" or "significant" in claim.flags:
                    yield from ((line, Tested(cells[0], other)) for other in cells[1:])
                yield from ((line, Lead(*pair)) for pair in verdict.evaluations[0].leads[:1])

    def highlights(self, *, states: bool) -> dict[Passage, list[Highlight]]:
        """Verified words open onto their cells. With `states`, each sentence also starts with its state."""
        marks: dict[Passage, list[Highlight]] = {}
        for _, findings in self.found:
            sentence = findings.reading.sentence
            found = marks.setdefault(sentence.passage, [])
            if states and findings.state != "no claim":
                told = [message for _, message in findings.warnings()] or [
                    line for verdict in findings.holding for line in compared(verdict.evaluations[0])
                ]
                opening = _STATE.format(findings.state.replace(" ", "-"), "\n".join([findings.state, *told]))
                found.append(Highlight(sentence.start, sentence.start, opening, "</span>"))
            # A printed figure already opens, and so needs no second mark.
            for verdict in [v for v in findings.holding if not any(a.printed for a in v.claim.amounts)]:
                cells = cells_of(verdict)[:_MOST_CELLS]
                self.writer.record.cells += cells
                first, *others = self.audit.ids(cells)
                opening = _CLAIM.format(first, " ".join(others), typeset(compared_in_french(verdict)))
                found.append(Highlight(*verdict.claim.span, opening, "</span>"))
        return marks

    def records(self) -> tuple[SentenceRecord, ...]:
        return tuple(self._record(paragraph, findings) for paragraph, findings in self.found)

    def _record(self, paragraph: int, findings: Findings) -> SentenceRecord:
        reading, sentence, ids = findings.reading, findings.reading.sentence, self.audit.ids
        settled = [verdict for verdict in reading.verdicts if verdict.truth is not None]
        cells = [*sentence.cells, *(cell for verdict in settled for cell in cells_of(verdict))]
        study, scope = reading.topic.figures.study, reading.context.scope
        discussed = [*cells, *([scope.selection] if scope and scope.selection else [])]
        measures = [(cell.figures.study, cell.measure.id) for cell in discussed]
        measures += [(study, sense.measure) for sense in reading.mentions.senses()]
        return SentenceRecord(
            line=sentence.line(),
            paragraph=paragraph,
            source=sentence.source(),
            text=sentence.read(),
            state=findings.state,
            models=self._models(reading),
            measures=tuple(dict.fromkeys(measures)),
            figures=ids(cells),
            claims=tuple([self._claim_record(findings, verdict) for verdict in settled]),
            printed=tuple(
                Printed(mark.written, text, ids(mark.origin.cells()))
                for mark in sentence.marks
                if mark.origin.computed and (text := plain_text(mark.pieces))
            ),
            quoted=sentence.passage.quoted,
            unread=tuple(
                findings.words(clause.span)
                for clause in reading.clauses
                if not clause.verdicts or any(verdict.truth is None for verdict in clause.verdicts)
            ),
        )

    def _models(self, reading: Reading) -> tuple[tuple[str, str], ...]:
        names = [*reading.mentions.models(), *reading.continued]
        for clause in reading.clauses:
            names += clause.models
        topics = dict.fromkeys((reading.topic, *self._topics.values()))
        models = [(t.figures.study, name) for name in names for t in topics if name in t.rivals]
        for mark in reading.sentence.marks:
            if len(cells := mark.origin.cells()) <= 2:
                models += [(cell.figures.study, name) for cell in cells for name in sorted(models_in([cell]))]
        return tuple(dict.fromkeys(models))

    def _claim_record(self, findings: Findings, verdict: Verdict) -> ClaimRecord:
        return ClaimRecord(
            key_of_claim(verdict),
            findings.words(verdict.claim.span),
            bool(verdict.truth),
            "\n".join(compared(verdict.evaluations[0])),
            self.audit.ids(cells_of(verdict)),
        )

    def typed_figures(self) -> Iterator[TypedFigure]:
        passages = self.writer.record.passages
        for _, findings in self.found:
            passage = findings.reading.sentence.passage
            for binding in sorted(
                (*findings.typed_quantities, *findings.typed_in_words()), key=lambda b: b.span
            ):
                yield TypedFigure(
                    passage.line_at(binding.span[0]),
                    findings.words(binding.span),
                    # The text given to a component is inside an expression, and is left to the editor.
                    None
                    if passage.card
                    else (passage.line, occurrences_before(passages, passage, binding.span)),
                    binding.expression,
                    binding.candidates,
                    binding.contradiction,
                )


def _context(
    opening: Context, passage: Passage, above: Sequence[Reading], done: Sequence[Reading]
) -> Context:
    near = [*above[-1:], *done[:1], *done[-1:]]
    senses = [sense for reading in near for sense in reading.mentions.senses()]
    values = [value for reading in (*above, *near) for value in reading.mentions.values()]
    values += [value for reading in above for value in reading.mentions.bare_values()]
    if cells := [*passage.exhibit, *(done[-1].sentence.cells if done else ())]:
        senses += [Sense(measure) for measure in dict.fromkeys(cell.measure.id for cell in cells)]
        values += [(pair,) for pair in cells[0].at.items() if all(pair in c.at.items() for c in cells)]
    return Context(
        done[-1].after if done else opening.discourse, opening.about, opening.scope, senses, values
    )


def _instead(binding: Binding, words: str) -> str:
    declared = f'{{{{ given("{words}", "why") }}}}'
    if binding.contradiction:
        return f"The figures contradict it: {binding.contradiction}."
    if binding.expression:
        write = f"Write {{{{ {binding.expression} }}}}, or let `marbre adopt` do it."
        return f"{write} If it is not a result, write {declared}."
    same = " or ".join(f"{{{{ {text} }}}}" for text in binding.candidates)
    hint = f"It may be {same}." if same else "Its words name no figure that has this value."
    return f"{hint} Use an expression or, if it is not a result, write {declared}."
