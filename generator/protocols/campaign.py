"""The calls behind a study: how many, when, and what they cost."""

from collections.abc import Iterator
from datetime import date

import pandas as pd

from generator.figures.model import Measure, Term
from generator.protocols.calls import USAGE
from generator.protocols.declare import (
    Aggregate,
    Findings,
    Options,
    Verdicts,
    count,
    derived,
    fact,
    mean,
    median,
)
from generator.protocols.runs import RUN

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
    "cost": ("Coût total", "Somme facturée pour tous les appels, ceux qui ont échoué compris."),
    "input_tokens": ("Jetons lus", "Jetons envoyés aux modèles, sur tous les appels."),
    "output_tokens": ("Jetons écrits", "Jetons produits par les modèles, sur tous les appels."),
}


def with_mishaps(frame: pd.DataFrame) -> pd.DataFrame:
    """Add the flags that `campaign` counts: a column for each status other than ok."""
    return frame.assign(**{f"call_{status}": (frame["status"] == status).to_numpy() for status in _MISHAPS})


def calls_table(frame: pd.DataFrame, name: str = "calls") -> Verdicts:
    """A table for `campaign`, from `Runs.frame`, where verdicts are not one to a call."""
    kept = ("item", *RUN, "main_run", "cluster", "status", "collected_at", "file", "line", *USAGE)
    frame = with_mishaps(frame[[column for column in kept if column in frame]])
    cluster = "cluster" if "cluster" in frame else None
    return Verdicts(name, "appels", frame, cluster=cluster, headings=headings(frame))


def headings(frame: pd.DataFrame) -> dict[str, str]:
    return {name: heading for name, heading in HEADINGS.items() if name in frame}


def campaign(calls: Verdicts, prefix: str = "", title: str = "", among: str | None = None) -> Findings:
    """Counts, dates and costs. A second pass gives a `prefix` to the ids and a French `title` to the labels.

    `among` flags the rows that are calls, where some are not.
    """
    suffix = f" ({title})" if title else ""
    measures = [*_totals(calls, prefix, suffix, among), *_rates(calls, prefix, suffix, among)]
    return Findings([*measures, *_dates(calls.frame, prefix, suffix)])


def _totals(calls: Verdicts, prefix: str, suffix: str, among: str | None) -> Iterator[Aggregate]:
    def total(id: str, of: str | None, label: str, definition: str) -> Aggregate:
        options = Options(label=label + suffix, definition=definition, by=(), breakdowns=["model"], main={})
        if of == "cost":
            options |= {"unit": "usd", "precision": 2}
        return count(prefix + id, calls, of, among, **options)

    yield total(
        "call_count", None, "Appels", "Appels aux modèles, toutes consignes et répétitions confondues."
    )
    for status, (id, label, definition) in _MISHAPS.items():
        yield total(id, f"call_{status}", label, definition)
    for name, (label, definition) in _TOTALS.items():
        if name in calls.frame:
            yield total(name, name, label, definition)


def _rates(calls: Verdicts, prefix: str, suffix: str, among: str | None) -> Iterator[Aggregate]:
    if "cost" in calls.frame:
        yield mean(
            f"{prefix}cost_per_1000",
            calls,
            "cost",
            among,
            label=f"Coût pour mille appels{suffix}",
            definition="Coût moyen de mille appels, parmi ceux dont le coût est connu, échecs compris.",
            better="lower",
            unit="usd",
            scale=1000,
        )
    if "latency" in calls.frame:
        yield median(
            f"{prefix}latency",
            calls,
            "latency",
            among,
            label=f"Durée médiane{suffix}",
            definition="La moitié des appels ont pris moins de temps que cette durée.",
            better="lower",
            unit="seconds",
        )
        yield derived(
            f"{prefix}items_per_hour",
            calls,
            [Term("latency", among)],
            lambda time: 3600 / time.rate,
            label=f"Appels à l'heure{suffix}",
            definition="Appels qu'une heure permet de faire l'un après l'autre, à leur durée moyenne.",
            better="higher",
            precision=0,
        )


def _dates(frame: pd.DataFrame, prefix: str, suffix: str) -> Iterator[Measure]:
    days = frame["collected_at"].dropna().unique().tolist() if "collected_at" in frame else []
    for id, pick, rank in (("first_date", min, "premier"), ("last_date", max, "dernier")) if days else ():
        label, definition = f"{rank.capitalize()} appel{suffix}", f"Jour du {rank} appel archivé."
        yield fact(prefix + id, date.fromisoformat(pick(days)), label=label, definition=definition)
