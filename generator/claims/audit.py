"""Goes over the sentences once all are written: which failed their checks, and which figures each read."""

import re
from collections.abc import Iterable, Iterator, Sequence

from generator.articles.expressions.origin import Lead, Tested, Tie, cell_key
from generator.articles.expressions.values import Checked, Waiver, Word
from generator.articles.model import Check, Citation, Given, SentenceRecord
from generator.articles.sentences import Mark, Sentence
from generator.articles.writer import Record
from generator.figures.selection import Selection, written_as
from generator.figures.standing import comparison
from generator.problems import Problems

_ADMITS_TIE = re.compile(r"ex[\s-][aæ]e?quo|égal|partag|à la même|autant|aussi b", re.IGNORECASE)


class Audit:
    def __init__(self, relpath: str, record: Record, problems: Problems) -> None:
        self._relpath, self._record, self._problems = relpath, record, problems
        self._ids: dict[tuple[int, int], str] = {}
        self.passages = [passage.sentences() for passage in record.passages]
        self._marked = [sentence for sentences in self.passages for sentence in sentences if sentence.marks]

    def ids(self, cells: Iterable[Selection]) -> tuple[str, ...]:
        if not (keyed := {cell_key(selection): selection for selection in cells}):
            return ()
        self._ids |= {key: selection.id for key, selection in keyed.items() if key not in self._ids}
        return tuple({self._ids[key]: None for key in keyed})

    def citations(self, sentences: Iterable[SentenceRecord]) -> tuple[Citation, ...]:
        found = [Citation(s.text, s.line, s.figures) for s in sentences if s.figures or s.printed]
        for span, cells in self._record.components:
            found.append(Citation(" ".join(span.written.split()), span.line, self.ids(cells), block=True))
        return tuple(sorted(dict.fromkeys(found), key=lambda citation: citation.line))

    def checks(self) -> tuple[Check, ...]:
        """Every check. One that fails is reported as an error."""
        found = []
        for sentence in self._marked:
            for mark in sentence.marks:
                for check in (piece for piece in mark.pieces if isinstance(piece, Checked)):
                    figures = self.ids(check.origin.cells())
                    found.append(Check(sentence.read(), mark.line, check.holds, check.condition, figures))
                    if not check.holds:
                        self._problems.error(self._relpath, mark.line, _failure(sentence.read(), check))
        return tuple(dict.fromkeys(found))

    def givens(self) -> tuple[Given, ...]:
        """What the author declared not to be a result. Each is reported as a note."""
        found = dict(entry for sentence in self._marked for entry in _givens(sentence))
        for given, verdict in found.items():
            self._problems.note(self._relpath, given.line, f"« {given.text} » is {verdict}: {given.reason}")
        return tuple(found)

    def report_doubts(self, in_words: Iterable[tuple[int, Lead | Tested]]) -> None:
        """Note each lead that could be chance, once for each pair, and each rank that is shared."""
        facts = [
            (s, m, fact) for s in self._marked for m in s.marks if _holds(m) for fact in m.origin.all_facts
        ]
        pairs = [*((mark.line, f) for _, mark, f in facts if isinstance(f, Lead | Tested)), *in_words]
        seen = {_pair(fact) for _, fact in pairs if isinstance(fact, Tested)}
        for line, fact in pairs:
            if isinstance(fact, Lead) and _pair(fact) not in seen:
                seen.add(_pair(fact))
                if doubt := _doubt(fact):
                    self._problems.note(self._relpath, line, doubt)
        for sentence, mark, found in facts:
            if isinstance(found, Tie):
                self._tie(sentence, mark, found)

    def _tie(self, sentence: Sentence, mark: Mark, tie: Tie) -> None:
        ranked = {f.name for m in sentence.marks for f in m.origin.all_facts if isinstance(f, Tie)}
        if _ADMITS_TIE.search(sentence.typed) or ranked.issuperset(tie.others):
            return
        message = f"{tie.name} shares rank {tie.rank} with {', '.join(tie.others)}: « {sentence.read()} »"
        if tie.rank == 1:
            self._problems.warning(
                self._relpath, mark.line, f"{message} Say « ex æquo », or name them all with best()."
            )
        else:
            self._problems.note(self._relpath, mark.line, message)


def _failure(sentence: str, check: Checked) -> str:
    head = f"this sentence is false: « {sentence} »" if sentence else "this check fails."
    lines: Sequence[str] = (f"check({check.condition})", *check.readings)
    return "\n    ".join([head, *lines, "Rewrite the sentence and its check to match these figures."])


def _givens(sentence: Sentence) -> Iterator[tuple[Given, str]]:
    for mark in sentence.marks:
        for piece in mark.pieces:
            if isinstance(piece, Waiver):
                yield Given(sentence.read(), piece.reason, mark.line), "declared not to be a result"
            elif isinstance(piece, Word) and piece.style == "given":
                yield Given(piece.text, piece.reason, mark.line), "given, not measured"


def _holds(mark: Mark) -> bool:
    return all(piece.holds for piece in mark.pieces if isinstance(piece, Checked))


def _pair(fact: Lead | Tested) -> frozenset[tuple[int, int]]:
    return frozenset((cell_key(fact.first), cell_key(fact.second)))


def _doubt(lead: Lead) -> str:
    measure, first, second = lead.first.measure, lead.first.cell, lead.second.cell
    if first is None or second is None or measure is not lead.second.measure:
        return ""
    names = f"{written_as(measure.id, first.at)} and {written_as(measure.id, second.at)}"
    if (test := comparison(measure, first, second)) is None:
        rivals = {**first.at, "model": ""} == {**second.at, "model": ""}
        return (
            f"{names} were made with different prompts."
            if rivals and first.comparable != second.comparable
            else ""
        )
    if test.significant:
        return ""
    return (
        f"the gap between {names} is within chance: the paired test gives p = {test.p_used:.2g} "
        f"on {test.units} units, after Holm's correction. Tell the reader, or claim less."
    )
