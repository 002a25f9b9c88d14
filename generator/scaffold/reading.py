"""Works out how to find the answer in a model's text, by rules that cannot turn it into another."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from generator.answers.labels import match_label, read_label
from generator.answers.rules import Reading
from generator.answers.text import Unreadable, read_json
from generator.data_classes import immutable
from generator.folding import fold
from generator.protocols import exact
from generator.readers.paths import leaves
from generator.readers.values import as_boolean, as_text
from generator.scaffold import roles

_MOST_TRIED = 400
_ANNOUNCED = r"(?i:answer(?: is|\W*:)|réponse(?: finale)?(?: est|\W*:))[\s*:]*"
# Only at the start or once announced, and before punctuation: "no doubt" and "not true" say something else.
_YES_OR_NO = {
    truth: rf"(?:\A\W*|{_ANNOUNCED})(?:{words})\b(?![ -]?[\w?])"
    for truth, words in ((True, "yes|oui|true|vrai"), (False, "no|non|false|faux"))
}
_STRICT = "an answer is read only if it is all that the text says"


@immutable
class Way:
    """A way to read answers: its `read` setting, and the share of those tried that it reads."""

    setting: dict[str, Any]
    share: float
    how: str
    rival: str = ""  # another JSON path that would do as well


@immutable
class Target:
    """What answers are expected to hold: a label, or one of the values of an `exact` study's gold."""

    reads: Callable[[str, Reading], bool]
    labels: Sequence[str] = ()
    any_number: bool = False

    def best_way(self, answers: Sequence[str]) -> Way:
        """The strictest way, unless another reads clearly more answers."""
        answers = answers[:: len(answers) // _MOST_TRIED + 1]
        ways = list(self._ways(answers))
        best = max(way.share for way in ways)
        return next(way for way in ways if way.share >= best - 0.1 and 2 * way.share >= best)

    def _tried(self, answers: Sequence[str], setting: dict[str, Any], how: str, rival: str = "") -> Way:
        reading = Reading.model_validate(setting)
        read = {answer: self.reads(answer, reading) for answer in set(answers)}
        return Way(setting, sum(map(read.__getitem__, answers)) / max(len(answers), 1), how, rival)

    def _ways(self, answers: Sequence[str]) -> Iterator[Way]:
        paths = Counter(
            path
            for answer in answers
            for path, value in leaves(read_json(answer))
            if path and "{" in answer and self.reads(as_text(value), Reading())
        )
        likely = [path for path, count in paths.most_common() if 2 * count > max(paths.values())]
        likely = roles.named("answer", likely)[:1] or likely
        # A number found anywhere in JSON may be a confidence, so a path comes before it.
        if not self.labels and 2 * sum(paths.values()) > len(answers):
            yield self._at_path(answers, likely)
            return
        yield self._tried(answers, {}, _STRICT)
        if likely:
            yield self._at_path(answers, likely)
        if (truths := _truths(self.labels)) is not None:
            patterns = {label: _YES_OR_NO[truth] for label, truth in truths.items()}
            yes, no = sorted(truths, key=truths.__getitem__, reverse=True)
            yield self._tried(
                answers,
                {"patterns": patterns},
                f"an answer starts with, or announces, yes, for {yes!r}, or no, for {no!r}",
            )
        # A letter or a digit turns up in any sentence, so finding one proves nothing.
        if self.labels and all(len(label) > 1 for label in self.labels):
            how = "an answer names one label, in whole words, with no negation or doubt in its sentence"
            yield self._tried(answers, {"search": True}, how)
        else:
            yield self._captured(answers)

    def _at_path(self, answers: Sequence[str], paths: Sequence[str]) -> Way:
        how = f"the text holds JSON, with the answer at {paths[0]!r}"
        return self._tried(answers, {"path": paths[0]}, how, *paths[1:2])

    def _captured(self, answers: Sequence[str]) -> Way:
        """Models have their own habits: each form is kept if it makes more answers readable."""
        best, kept = Way({}, 0, _STRICT), dict[str, str]()
        for example, form in self._forms().items():
            forms = kept | {example: form}
            setting = {"capture": "|".join(forms.values()), "ignore_case": False}
            way = self._tried(answers, setting, f"the answer is written as in {' or '.join(forms)}")
            if way.share > best.share + 0.01:
                best, kept = way, forms
        return best

    def _forms(self) -> dict[str, str]:
        if not self.labels:
            return {
                '"The answer is 12"': _ANNOUNCED + r"(.+?)(?:\.\s|$)",
                '"#### 12"': r"^#### *(\W?\d.*)",
                '"A: 12" on the last line': r"^\w+ ?: *(\W?\d.*)\s*\Z",
            }
        one = f"[{''.join(map(re.escape, self.labels))}]" if max(map(len, self.labels)) == 1 else r"\w+"
        alone = rf"\b(?![.,]\d|\)?(?:,| or| ou| and| et) \(?{one}\b| priori|'m| think)"
        announced, some = rf"{_ANNOUNCED}(?:(?:la |l')?option |la )?", self.labels[0]
        return {
            f'"The answer is ({some})" or « Réponse : {some} »': rf"{announced}\(?({one}){alone}",
            f'"\\boxed{{{some}}}"': rf"\\boxed\{{(?:\\text\w*\{{)?\(?({one})\)?\}}",
            f'"{some}" alone': rf"\A\W*({one})\W*\Z",
            f'"{some}. …" at the start of a line': rf"^[ *(]*({one})[).:]\**\s",
        }


def label_target(labels: Sequence[str]) -> Target:
    return Target(lambda text, rule: not isinstance(read_label(text, labels, rule), Unreadable), labels)


def exact_target(match: str, golds: Sequence[str]) -> Target:
    """Any text can be read as a text: what shows a good rule is that it finds the gold of some item."""
    settings = exact.Settings.model_construct(match=match)
    known = {exact.find_answer(gold, Reading(), settings).answer for gold in golds if match == "text"}

    def reads(text: str, rule: Reading) -> bool:
        answer = exact.find_answer(text, rule, settings).answer
        return not isinstance(answer, Unreadable) and (match == "number" or answer in known)

    return Target(reads, any_number=match == "number")


def labels_of(gold: Sequence[str]) -> list[str]:
    """Each label once, in its commonest spelling."""
    labels: list[str] = []
    for text, _ in Counter(filter(None, gold)).most_common(300):
        text = {"vrai": "true", "faux": "false"}.get(fold(text), text) if text.isupper() else text
        if match_label(text, labels) is None:
            labels.append(re.sub(r"(?<=\d)[.,]0$", "", text))
    return sorted(labels, key=lambda label: (len(label) * label.isdigit(), fold(label)))


def _truths(labels: Sequence[str]) -> dict[str, bool] | None:
    try:
        truths = {label: bool(as_boolean(label)) for label in labels}
    except ValueError:
        return None
    return truths if sorted(truths.values()) == [False, True] else None
