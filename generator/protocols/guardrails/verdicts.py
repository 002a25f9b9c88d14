"""The verdict tables of a guardrails study: those of each task, end to end."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from generator.answers import costs
from generator.answers.reading import REASONS, UNREADABLE
from generator.answers.units import refuse_clashes, verdicts
from generator.data_classes import immutable
from generator.measures.citations import Citation
from generator.measures.declare import Findings, Verdicts
from generator.measures.table import natural
from generator.protocols.guardrails.checks import check_guardrails, check_models
from generator.protocols.guardrails.judging import TaskFrames, judge_task
from generator.protocols.guardrails.settings import Guardrail, Settings
from generator.readers.context import Context

_BROKEN_JSON = [REASONS["no_json"], REASONS["cut_off"]]
_KINDS = {
    "keys": "Règle des clés",
    "arithmetic": "Contrôle arithmétique",
    "doubt": "Doute déclaré",
    "self_check": "Auto-vérification",
    "agreement": "Accord entre modèles",
}
_LABELS = {
    **{"answers": "réponses", "pairs": "paires", "fields": "champs", "self_checks": "auto-vérifications"},
    **{"submitted": "demandes de verdict", "checks": "contrôles", "witnesses": "contrôles"},
}
_HEADINGS = {
    "unit": "Cas",
    "task": "Tâche",
    "guardrail": "Garde-fou",
    "witness": "Témoin",
    "first_row": "Première ligne",
    "second_row": "Seconde ligne",
    "field": "Champ",
    "wrong_fields": "Champs faux",
    "flagged": "Signalée",
    "merged": "Fusionnée",
    "check": "Réponse à l'auto-vérification",
    "verdict": "Verdict",
    "dissent": "Modèles en désaccord",
    "unknown": "Lignes inconnues",
    "reason": "Pourquoi illisible",
}
_ERRORS = {
    "unreadable": UNREADABLE,
    "names_unknown": "groupe qui cite une ligne inconnue",
    "undeclared": "erreur sans doute déclaré",
    "missed": "erreur que le garde-fou laisse passer",
    "false_alarm": "fausse alerte",
    "trap_merged": "piège fusionné",
    "left_apart": "doublon non fusionné",
    "wrong_field": "champ faux",
    "missing": "verdict manquant",
    "has_strays": "verdict sur ce qui n'a pas été proposé",
}


@immutable(eq=False)
class Judged:
    tables: Mapping[str, Verdicts]
    noun: str  # what a unit is, in French: a feminine noun
    sizes: Mapping[str, int]  # of the study's own task
    findings: Findings  # with the costs of every pass


def judge(context: Context, settings: Settings) -> Judged:
    check_guardrails(context, settings)
    refuse_clashes(
        context, settings.breakdowns, {*_HEADINGS, *_ERRORS, "caught", "trap", "duplicate", "proposed"}
    )
    tasks = {settings.task: judge_task(context, settings, ())}
    for name in settings.other_tasks:
        tasks[name] = judge_task(context, settings.of_task(name), ("other_tasks", name))
    check_models(
        context, settings, {model for task in tasks.values() for model in task.frames["answers"]["model"]}
    )
    _note_silent_doubts(context, settings, tasks)
    kinds = {bool(settings.of_task(name).merges) for name in tasks}
    noun = "proposition" if len(kinds) > 1 else "fusion" if settings.merges else "extraction"
    joined = _joined(settings, tasks)
    said = sum((task.findings for task in tasks.values()), _names(settings))
    for name, task in tasks.items():
        said += _costs(task, *(("", "") if name == settings.task else (f"{name}_", name)))
    labels = _LABELS | {"units": f"{noun}s"}
    tables = {}
    for name, frame in joined.items():
        cited = [
            _in_task(settings, one, task, frame)
            for task, own in tasks.items()
            for one in own.citations.get(name, ())
        ]
        errors = _ERRORS | ({"wrong": f"{noun} fausse"} if name == "units" else {})
        tables[name] = verdicts(
            name,
            labels[name],
            frame,
            "unit" if "unit" in frame else "item",
            settings.headings | _HEADINGS,
            errors,
            cited,
        )
    return Judged(tables, noun, tasks[settings.task].sizes, said)


def _joined(settings: Settings, tasks: Mapping[str, TaskFrames]) -> dict[str, pd.DataFrame]:
    parts: dict[str, list[pd.DataFrame]] = {}
    for task, own in tasks.items():
        for name, frame in own.frames.items():
            if name in ("answers", "self_checks"):
                frame = frame.assign(
                    invalid_json=frame["reason"].isin(_BROKEN_JSON)
                    & _expects_json(settings.of_task(task), name)
                )
            parts.setdefault(name, []).append(
                _of_task(settings, frame, task) if settings.other_tasks else frame
            )
    models = sorted({model for frame in parts["answers"] for model in frame["model"].unique()}, key=natural)
    orders = {
        "guardrail": list(settings.guardrails),
        "witness": list(dict.fromkeys([*settings.models, *models])),
    }
    joined = {}
    for name, some in parts.items():
        flags = {str(column): False for frame in some for column in frame if frame[column].dtype == bool}
        frame = pd.concat(
            [one.assign(**{k: v for k, v in flags.items() if k not in one}) for one in some],
            ignore_index=True,
        )
        ordered = {
            key: pd.Categorical(frame[key], order)
            for key, order in (orders | {"task": list(tasks)}).items()
            if key in frame
        }
        joined[name] = frame.assign(**ordered)
    return joined


def _expects_json(settings: Settings, table: str) -> bool:
    section = settings.self_check if table == "self_checks" else settings.merges
    grouped = bool(settings.merges and settings.merges.groups)
    return section is None or grouped or any(reading.path for reading in section.read)


def _of_task(settings: Settings, frame: pd.DataFrame, task: str) -> pd.DataFrame:
    """Two tasks may number their items alike."""
    apart = [name for name in ("unit" if "unit" in frame else "item", "cluster") if name in frame]
    renamed = {
        name: frame[name].astype("category").cat.rename_categories(f"{task} · {{}}".format) for name in apart
    }
    return frame.assign(task=task, main_task=task == settings.task, **renamed)


def _in_task(settings: Settings, citation: Citation, task: str, table: pd.DataFrame) -> Citation:
    """With the ids that `_of_task` gave to the table."""
    if not settings.other_tasks:
        return citation
    unit, rows = "unit" if "unit" in table else "item", citation.rows
    if unit in rows:
        rows = rows.assign(**{unit: f"{task} · " + rows[unit].astype(str)})
    return replace(citation, rows=rows, when={**citation.when, "task": [task]})


def _costs(task: TaskFrames, prefix: str, title: str) -> Findings:
    found = costs.call_measures(costs.calls_table(task.frames["answers"], f"{prefix}calls"), prefix, title)
    if "self_checks" in task.frames:
        calls = costs.calls_table(task.frames["self_checks"], f"{prefix}self_check_calls")
        found += costs.call_measures(
            calls, f"{prefix}self_check_", ", ".join(filter(None, (title, "auto-vérification")))
        )
    return found


def _note_silent_doubts(context: Context, settings: Settings, tasks: Mapping[str, TaskFrames]) -> None:
    marked = {name for task in tasks.values() for name in task.marked}
    for name, guardrail in settings.guardrails.items():
        if guardrail.kind == "doubt" and name not in marked:
            message = (
                f"no proposed unit has the field {guardrail.field or guardrail.column!r}, so none is "
                "flagged. Check its name."
            )
            report = context.problems.error if guardrail.column else context.problems.note
            report(*context.at("guardrails", name), message)


def _names(settings: Settings) -> Findings:
    models = {id: model.name for id, model in settings.models.items() if model.name}
    labels = {name: _label(guardrail, settings, models) for name, guardrail in settings.guardrails.items()}
    # Two guardrails of one kind would look alike.
    shown = {
        n: label if list(labels.values()).count(label) == 1 else f"{label} ({n})"
        for n, label in labels.items()
    }
    return Findings(
        names={
            "guardrail": {"": "Garde-fou", **shown},
            "witness": {"": "Témoin", **models},
            "field": {"": "Champ"},
        }
    )


def _label(guardrail: Guardrail, settings: Settings, models: Mapping[str, str]) -> str:
    if guardrail.label:
        return guardrail.label
    if guardrail.kind == "combination":
        return " + ".join(_label(settings.guardrails[member], settings, models) for member in guardrail.of)
    if guardrail.kind == "witness":
        return f"Témoin : {models.get(guardrail.model, guardrail.model)}"
    return "Accord de la majorité" if guardrail.rule == "majority" else _KINDS[guardrail.kind]
