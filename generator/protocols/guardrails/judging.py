"""One task's frames: every unit, and what each guardrail and each witness makes of it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.citing import QUOTES
from generator.answers.runs import RunKey
from generator.answers.units import unfolded
from generator.data_classes import immutable
from generator.measures.citations import Citation
from generator.measures.declare import Findings
from generator.protocols.guardrails import extractions, merges, rules
from generator.protocols.guardrails.checks import witnesses_tried
from generator.protocols.guardrails.citations import citations_of
from generator.protocols.guardrails.proposals import FirstPass, load_first_pass
from generator.protocols.guardrails.second_pass import SecondPass, load_second_pass
from generator.protocols.guardrails.settings import Guardrail, Settings
from generator.protocols.guardrails.units import runs_of
from generator.readers.context import Context, Keys

_FIELDS: dict[str, type] = {"unit": str, "field": str, "answer": object, "gold": object, "right": bool}
_PAIRS: dict[str, type] = {"unit": str, **merges.COLUMNS, "raw": object, "trap": bool, "merged": bool}


@immutable(eq=False)
class TaskFrames:
    frames: Mapping[str, pd.DataFrame]  # by the name of the verdict table that each joins
    citations: Mapping[str, Sequence[Citation]]
    sizes: Mapping[str, int]
    marked: frozenset[str]  # the doubt guardrails that found their field in some answer
    findings: Findings


def judge_task(context: Context, settings: Settings, key: Keys) -> TaskFrames:
    first, second = load_first_pass(context, settings, key), None
    if settings.self_check:
        place = (*key, "self_check")
        second = load_second_pass(
            context, settings, settings.self_check, place, first.answers, first.proposals
        )
    positions, cases, peers = [], [], _peers(first)
    for position, case in _cases(settings, first, second, peers):
        positions.append(position)
        cases.append(case)
    units = _units(context, settings, first, second, positions, cases)
    names = [name for name in settings.guardrails if rules.applies(name, settings)]
    flags = {name: [rules.flag(name, settings.guardrails, case) for case in cases] for name in names}
    doubts = {name: settings.guardrails[name] for name in names if settings.guardrails[name].kind == "doubt"}
    found = {"answers": first.answers.filter(regex="^(?!column )")}
    if flags:
        found["checks"] = _checked(settings, units, cases, "guardrail", settings.guardrails, flags)
    if doubts:
        doubted = np.array(
            [True in some for some in zip(*(flags[name] for name in doubts), strict=True)], bool
        )
        found["units"] = units.assign(undeclared=units["wrong"] & ~doubted)
    found.setdefault("units", units)
    if models := witnesses_tried(context, settings, first.answers["model"].cat.categories.tolist()):
        witnesses = {model: Guardrail(kind="witness", model=model) for model in models}
        seen = {model: [rules.witness(rule, case) for case in cases] for model, rule in witnesses.items()}
        found["witnesses"] = _checked(settings, units, cases, "witness", witnesses, seen)
    found |= {"self_checks": second.calls, "submitted": second.submitted} if second else {}
    marked = {
        n for n, rule in doubts.items() if rule.patterns or any(rules.declared(rule, case) for case in cases)
    }
    found |= _details(context, settings, first)
    cited = citations_of(settings, first, second, peers, found)
    found = {name: frame.drop(columns="pair", errors="ignore") for name, frame in found.items()}
    return TaskFrames(found, cited, _sizes(first), frozenset(marked), first.findings)


def _peers(first: FirstPass) -> list[rules.Peers]:
    """For each answer, the main runs; for another run, those of its prompt and repeat if they exist."""
    runs = runs_of(first.answers)
    items, judged, main = (first.answers[name].tolist() for name in ("item", "judged", "main_run"))
    # An answer that is set aside neither backs nor contradicts another.
    counted = {(runs[n], items[n]): n for n in range(len(runs)) if judged[n]}
    main_runs, every = {run.model: run for run, is_main in zip(runs, main, strict=True) if is_main}, set(runs)

    @cache
    def peers(item: str, *other_run: str) -> rules.Peers:
        chosen = [
            alike if other_run and (alike := RunKey(model, *other_run)) in every else usual
            for model, usual in main_runs.items()
        ]
        positions = {run.model: counted[run, item] for run in chosen if (run, item) in counted}
        return rules.Peers({model: first.proposals[n] for model, n in positions.items()}, positions)

    return [peers(items[n], *(() if main[n] else run[1:])) for n, run in enumerate(runs)]


def _cases(
    settings: Settings, first: FirstPass, second: SecondPass | None, peers: Sequence[rules.Peers]
) -> Iterator[tuple[int, rules.Case]]:
    answers = first.answers
    models, raw = answers["model"].tolist(), answers["raw"].tolist()
    columns = {rule.column for rule in settings.guardrails.values() if rule.column}
    archived = {name: answers[f"column {name}"].tolist() for name in columns if f"column {name}" in answers}
    for position, proposal in enumerate(first.proposals):
        own = {name: archived[name][position] if name in archived else None for name in columns}
        for unit in proposal.units:
            rejected = second.rejects(position, proposal, unit) if second else None
            yield position, rules.Case(unit, models[position], raw[position], own, peers[position], rejected)


def _units(
    context: Context,
    settings: Settings,
    first: FirstPass,
    second: SecondPass | None,
    positions: Sequence[int],
    cases: Sequence[rules.Case],
) -> pd.DataFrame:
    columns: dict[str, type] = {"unit": str, "key": str, "raw": object, "wrong": bool}
    columns |= (merges.COLUMNS if settings.merges else extractions.COLUMNS) | (
        {"check": object} if second else {}
    )
    records = [
        {
            **case.unit.columns,
            "unit": f"{case.model} · {case.unit.key}",
            "key": case.unit.key,
            "raw": case.raw,
            "pair": case.unit.claim,
        }
        | {"wrong": case.unit.wrong, "check": second.texts.get(position, "") if second else ""}
        for position, case in zip(positions, cases, strict=True)
    ]
    frame = _unfolded(context, settings, first, positions, records, columns)
    # Without a declared cluster, the models that propose one merge still make one observation, not several.
    key = frame.pop("key")
    return frame.assign(right=~frame["wrong"], cluster=frame.get("cluster", key))


def _unfolded(
    context: Context,
    settings: Settings,
    first: FirstPass,
    positions: Sequence[int],
    records: Sequence[Mapping[str, object]],
    columns: Mapping[str, type],
) -> pd.DataFrame:
    frame = unfolded(
        context, first.answers, positions, records, columns, (*settings.breakdowns, *settings.fields_shown)
    )
    return frame.assign(
        **{n: frames.categorical([record.get(n) for record in records]) for n in first.of_units}
    )


def _checked(
    settings: Settings,
    units: pd.DataFrame,
    cases: Sequence[rules.Case],
    dimension: str,
    guardrails: Mapping[str, Guardrail],
    flags: Mapping[str, Sequence[rules.Flag]],
) -> pd.DataFrame:
    """A row for each unit and each guardrail or witness."""
    base, parts = units[units["judged"]], []
    names = {id: model.name for id, model in settings.models.items() if model.name}
    for name, every in flags.items():
        own = [(every[n], cases[n]) for n in base.index]
        why = [
            rules.why_unjudged(guardrails[name], case, guardrails) if flag is None else ""
            for flag, case in own
        ]
        part = base.assign(set_aside=why, flagged=np.array([flag is True for flag, _ in own], dtype=bool))
        part = part.assign(judged=part["set_aside"] == "", **{dimension: name})
        kinds = {guardrails[member].kind for member in rules.members(name, guardrails)}
        if "agreement" in kinds:
            part["dissent"] = [rules.dissenters(case, names) for _, case in own]
        parts.append(part if "self_check" in kinds else part.drop(columns="check", errors="ignore"))
    frame = pd.concat(parts, ignore_index=True)
    judged, flagged, wrong = frame["judged"], frame["flagged"], frame["wrong"]
    return frame.assign(
        caught=flagged & wrong,
        missed=judged & ~flagged & wrong,
        false_alarm=flagged & ~wrong,
        judged_wrong=judged & wrong,
        judged_right=judged & ~wrong,
        unjudged=~judged,
        unjudged_wrong=~judged & wrong,
    )


def _details(context: Context, settings: Settings, first: FirstPass) -> dict[str, pd.DataFrame]:
    """For merges, the traps and true duplicates; for extractions, each field."""
    corpus, positions, records = first.corpus, [], []
    answers = zip(first.answers["item"].tolist(), first.answers["raw"].tolist(), first.proposals, strict=True)
    if isinstance(corpus, extractions.ExtractionCorpus):
        for position, (item, _, proposal) in enumerate(answers):
            records += corpus.by_field(item, proposal.units[0])
            positions += [position] * len(corpus.settings.fields)
        frame = _unfolded(context, settings, first, positions, records, _FIELDS)
        frame["raw"] = frames.objects(first.answers["raw"].to_numpy()[positions].tolist())
        if QUOTES in frame:
            # Where an analysis asked one question for each field, only that answer decided.
            own = zip(frame["field"].tolist(), frame[QUOTES].tolist(), strict=True)
            frame[QUOTES] = frames.objects(
                [tuple(q for q in some if q.about == name) or some for name, some in own]
            )
        frame["field"] = frame["field"].cat.set_categories(list(corpus.settings.fields))
        return {"fields": frame.assign(wrong_field=frame["judged"] & ~frame["right"])}
    telling = {item: corpus.telling_pairs(item) for item in first.answers["item"].cat.categories}
    for position, (item, raw, proposal) in enumerate(answers):
        for unit, is_trap in telling[item]:
            positions.append(position)
            records.append(
                {
                    **unit.columns,
                    "unit": unit.key,
                    "raw": raw,
                    "pair": unit.claim,
                    "trap": is_trap,
                    "merged": unit.claim in proposal.claims,
                }
            )
    frame = _unfolded(context, settings, first, positions, records, _PAIRS)
    trap, merged = frame["trap"], frame["merged"]
    frame = frame.assign(
        duplicate=~trap, trap_merged=trap & merged, left_apart=frame["judged"] & ~trap & ~merged
    )
    return {"pairs": frame}


def _sizes(first: FirstPass) -> dict[str, int]:
    corpus, shared = first.corpus, first.answers[first.answers["paired"]]
    rows = {"rows": sum(map(len, corpus.sets.values()))} if isinstance(corpus, merges.MergeCorpus) else {}
    return rows | ({"clusters": shared["cluster"].nunique()} if "cluster" in shared else {})
