"""The calls behind a study: how many, when, and what they cost."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import pandas as pd

from generator.answers.calls import USAGE
from generator.answers.citing import QUOTES
from generator.answers.runs import RUN
from generator.figures.model import Measure, Term
from generator.measures.declare import (
    Aggregate,
    Findings,
    Verdicts,
    count,
    derived,
    fact,
    mean,
    median,
)

HEADINGS = {
    "cost": "Coût ($)",
    "latency": "Durée (s)",
    "input_tokens": "Jetons lus",
    "output_tokens": "Jetons écrits",
}
_MISHAPS = {
    "failed": ("failed_calls", "Appels en échec", "Appels auxquels le service n'a pas répondu."),
    "refused": ("refused_calls", "Refus", "Appels auxquels le modèle ou son filtre a refusé de répondre."),
    "cut_off": ("cut_off_calls", "Réponses coupées", "Réponses arrêtées par la limite de longueur."),
}
_TOTALS = {
    "cost": (
        "Coût total",
        "Somme facturée pour les appels dont le coût est connu, ceux qui ont échoué compris.",
    ),
    "input_tokens": ("Jetons lus", "Jetons envoyés aux modèles, sur tous les appels."),
    "output_tokens": ("Jetons écrits", "Jetons produits par les modèles, sur tous les appels."),
}

_OTHERS = ("call_count", "cost_per_1000", "latency", "items_per_hour", "first_date", "last_date")
IDS = frozenset({*_OTHERS, *_TOTALS, *(id for id, _, _ in _MISHAPS.values())})


def with_mishaps(frame: pd.DataFrame) -> pd.DataFrame:
    """Add the flags that `call_measures` counts. Rows added later, such as votes, are not calls."""
    statuses = frame["status"].array
    flags = {f"call_{status}": statuses == status for status in _MISHAPS}
    return frame.assign(is_call=True, **flags)


def calls_table(frame: pd.DataFrame, name: str = "calls") -> Verdicts:
    """A table for `call_measures`, from `Runs.frame`, where verdicts are not one to a call."""
    kept = ("item", *RUN, "main_run", "cluster", "status", "collected_at", "file", "line", *USAGE, QUOTES)
    stopped = frame["status"] != "ok"
    # Only a call that went wrong is judged on its text. The others have theirs in the verdicts.
    frame = with_mishaps(
        frame.filter(kept).assign(**{"raw": frame["raw"].where(stopped)} if stopped.any() else {})
    )
    cluster = "cluster" if "cluster" in frame else None
    return Verdicts(name, "appels", frame, cluster=cluster, headings=headings(frame))


def headings(frame: pd.DataFrame) -> dict[str, str]:
    return {name: heading for name, heading in HEADINGS.items() if name in frame}


def call_measures(calls: Verdicts, prefix: str = "", title: str = "") -> Findings:
    """Counts, dates and costs. A second pass gives its ids a `prefix`, and its labels a French `title`."""
    suffix = f" ({title})" if title else ""
    measures: list[Aggregate | Measure] = [*_totals(calls), *_rates(calls), *_dates(calls.frame)]
    return Findings([replace(found, id=prefix + found.id, label=found.label + suffix) for found in measures])


def _totals(calls: Verdicts) -> Iterator[Aggregate]:
    def total(id: str, of: str | None, label: str, definition: str) -> Aggregate:
        main = {"is_call": ()}
        return count(
            id, calls, of, label=label, definition=definition, by=(), breakdowns=["model"], main=main
        )

    yield total(
        "call_count", None, "Appels", "Appels aux modèles, toutes consignes et répétitions confondues."
    )
    for status, (id, label, definition) in _MISHAPS.items():
        yield total(id, f"call_{status}", label, definition)
    for name in (name for name in _TOTALS if name in calls.frame):
        found = total(name, name, *_TOTALS[name])
        yield replace(found, unit="usd", precision=_decimals(calls, "sum")) if name == "cost" else found


def _decimals(calls: Verdicts, statistic: str, scale: int = 1) -> int:
    """Enough for the cheapest model not to look free."""
    costs = calls.frame.groupby("model")["cost"].agg(statistic) * scale
    return 4 if ((costs > 0) & (costs < 0.1)).any() else 2


def _rates(calls: Verdicts) -> Iterator[Aggregate]:
    main = {"main_run": ("prompt", "repeat"), "is_call": ()}
    if "cost" in calls.frame:
        yield mean(
            "cost_per_1000",
            calls,
            "cost",
            label="Coût pour mille appels",
            definition="Coût moyen de mille appels, parmi ceux dont le coût est connu, échecs compris.",
            better="lower",
            unit="usd",
            precision=_decimals(calls, "mean", 1000),
            scale=1000,
            main=main,
        )
    if "latency" in calls.frame:
        yield median(
            "latency",
            calls,
            "latency",
            label="Durée médiane",
            definition="La moitié des appels ont pris moins de temps que cette durée.",
            better="lower",
            unit="seconds",
            main=main,
        )
        yield derived(
            "items_per_hour",
            calls,
            [Term("latency")],
            lambda time: 3600 / time.rate,
            label="Appels à l'heure",
            definition="Appels qu'une heure permet de faire l'un après l'autre, à leur durée moyenne.",
            better="higher",
            precision=0,
            main=main,
        )


def _dates(frame: pd.DataFrame) -> Iterator[Measure]:
    days = frame["collected_at"].dropna().unique().tolist() if "collected_at" in frame else []
    for id, pick, rank in (("first_date", min, "premier"), ("last_date", max, "dernier")) if days else ():
        label, definition = f"{rank.capitalize()} appel", f"Jour du {rank} appel archivé."
        yield fact(id, date.fromisoformat(pick(days)), label=label, definition=definition)
