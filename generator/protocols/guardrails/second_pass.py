"""The self-check: what each model said, in a second call, of its own units."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from generator.answers import frames
from generator.answers.citing import QUOTES
from generator.answers.labels import Reading, match_label
from generator.answers.reading import Reader, note_unreadable, read_answers, readable
from generator.answers.runs import RUN, RunKey, load_runs
from generator.answers.text import Unreadable
from generator.answers.units import read_list, unfolded
from generator.data_classes import immutable
from generator.protocols.guardrails.merges import members_of
from generator.protocols.guardrails.settings import SelfCheck, Settings
from generator.protocols.guardrails.units import Proposal, Unit, read_yes, runs_of
from generator.readers.context import Context, Keys
from generator.readers.paths import lookup
from generator.readers.values import as_text

Group = frozenset[str]
Said = Mapping[Group, bool]  # whether each group is confirmed
WHOLE: Group = frozenset()  # stands for the one unit of an answer that has no groups

_AFTER = {"after_prompt": "after_prompt", "after_repeat": "after_repeat"}
_COLUMNS: dict[str, type] = {"unit": str, "raw": object, "check": object, "verdict": str, "missing": bool}


@immutable(eq=False)
class SecondPass:
    calls: pd.DataFrame
    submitted: pd.DataFrame  # a row for each group, or each unit where there are no groups
    said: Mapping[int, Said]  # by position in the first pass
    texts: Mapping[int, str]
    used: pd.DataFrame  # the calls that gave the verdicts, each under the run that it checks

    def rejects(self, position: int, proposal: Proposal, unit: Unit) -> bool | None:
        said = self.said.get(position, {})
        groups = [group for group in proposal.groups if unit.rows.keys() <= group] or [WHOLE]
        verdicts = [said[group] for group in groups if group in said]
        return not all(verdicts) if verdicts else None


def load_second_pass(
    context: Context,
    settings: Settings,
    check: SelfCheck,
    key: Keys,
    answers: pd.DataFrame,
    proposals: Sequence[Proposal],
) -> SecondPass:
    own = settings.model_copy(update={"by": {}, "show": {}, "cluster": None})
    runs = load_runs(
        context, own, check.source, check.fields, key, texts=_AFTER, optional=_AFTER, within=list(_AFTER)
    )
    context.problems.stop_if_failed()
    grouped = bool(settings.merges and settings.merges.groups)
    advice = "In study.yaml, `self_check` says how to read a verdict."
    reader = Reader(lambda text, rule: _read(text, check, rule, grouped=grouped), advice, rules=check.read)
    calls, outcomes = read_answers(settings, runs.frame, reader)
    note_unreadable(context, calls, advice)
    raw, read, main = calls["raw"].tolist(), readable(outcomes, {}), calls["main_run"].tolist()
    if QUOTES in calls:
        raw = [quotes[0].text if len(quotes) == 1 else "" for quotes in calls[QUOTES]]
    said: dict[int, Said] = {}
    texts: dict[int, str] = {}
    strays, rows = [], {}
    for row, position in enumerate(_first_passes(context, calls, answers)):
        asked = _submitted(proposals[position], grouped=grouped) if position is not None else []
        strays.append(len(read[row].keys() - set(asked)))
        if position is not None and main[row]:
            said[position], texts[position], rows[position] = read[row], raw[row], row
    calls = calls.assign(strays=strays, has_strays=[bool(count) for count in strays])
    positions, records = [], []
    for position, (item, answer) in enumerate(zip(answers["item"], answers["raw"], strict=True)):
        for group in _submitted(proposals[position], grouped=grouped):
            verdict = said.get(position, {}).get(group)
            record: dict[str, Any] = {"unit": f"{item} · {' + '.join(sorted(group))}" if group else item}
            record |= {
                "verdict": {True: "confirmé", False: "rejeté", None: ""}[verdict],
                "missing": verdict is None,
            }
            positions.append(position)
            records.append(record | {"raw": answer, "check": texts.get(position, "")})
    checked = answers.filter(RUN).take(list(rows)).reset_index(drop=True)
    used = calls.drop(columns=list(RUN), errors="ignore").take(list(rows.values())).reset_index(drop=True)
    submitted = unfolded(context, answers, positions, records, _COLUMNS)
    return SecondPass(calls, submitted, said, texts, used.join(checked))


def _submitted(proposal: Proposal, *, grouped: bool) -> Sequence[Group]:
    return proposal.groups if grouped else [WHOLE] * len(proposal.units)


def _read(answer: str, check: SelfCheck, rule: Reading, *, grouped: bool) -> Said | Unreadable:
    if not grouped:
        confirmed = read_yes(answer, check, rule)
        return confirmed if isinstance(confirmed, Unreadable) else {WHOLE: confirmed}
    listed = read_list(answer, check.verdicts)
    if isinstance(listed, Unreadable):
        return listed
    found: dict[Group, set[bool]] = {}
    for one in (one for one in listed if isinstance(one, dict)):
        group, value = members_of(one, check.members), lookup(one, check.verdict)
        label = check.labels[not value] if isinstance(value, bool) else match_label(value, check.labels)
        if group and label:
            found.setdefault(group, set()).add(label == check.labels[0])
    if listed and not found:
        return Unreadable("no_field")
    # A group that is both confirmed and rejected has no verdict.
    return {group: True in verdicts for group, verdicts in found.items() if len(verdicts) == 1}


def _first_passes(context: Context, calls: pd.DataFrame, answers: pd.DataFrame) -> list[int | None]:
    """The answer that each call checks: that of the run which it names, or else of the model's main run."""
    runs, candidates = runs_of(answers), dict[tuple[str, str], list[int]]()
    items = answers["item"].tolist()
    for position in answers.sort_values("main_run", ascending=False, kind="stable").index.tolist():
        candidates.setdefault((runs[position].model, items[position]), []).append(position)
    after = (map(as_text, calls[name].tolist()) if name in calls else [""] * len(calls) for name in _AFTER)
    main, found = answers["main_run"].tolist(), []
    for model, item, prompt, repeat in zip(calls["model"], calls["item"], *after, strict=True):
        own = (
            n for n in candidates.get((model, item), []) if _is_named(runs[n], prompt, repeat, main=main[n])
        )
        found.append(next(own, None))
    if None in found:
        row, everyone = found.index(None), all(position is None for position in found)
        message = (
            f"{found.count(None):,} of these self-checks follow no answer of the first pass, such as this "
            "one of "
            f"{calls['model'].iloc[row]!r} on {calls['item'].iloc[row]!r}."
        )
        report = context.problems.error if everyone else context.problems.note
        advice = "Give both passes the same ids." if everyone else "Their verdicts count as stray."
        report(*frames.place_of(context, calls, row), f"{message} {advice}")
    return found


def _is_named(run: RunKey, prompt: str, repeat: str, *, main: bool) -> bool:
    named = [
        (mine, wanted) for mine, wanted in ((run.prompt, prompt), (run.repeat, repeat)) if mine and wanted
    ]
    return all(mine == wanted for mine, wanted in named) if named else main
