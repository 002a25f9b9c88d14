"""The verdict tables of a canaries study."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from generator.answers import frames
from generator.answers.citing import cite_answers, cite_values
from generator.answers.gold import who_labelled
from generator.answers.pairing import UNSHARED
from generator.answers.phrases import length
from generator.answers.preparation import Corpus, prepare, refuse_default_label, unreadable_policy
from generator.answers.reading import Reader
from generator.answers.runs import RUN, load_runs
from generator.answers.units import (
    of_first_model,
    unfolded,
    verdicts,
)
from generator.data_classes import immutable
from generator.figures.model import Disclosure
from generator.folding import fold
from generator.measures.citations import Citation
from generator.measures.declare import Findings, Verdicts
from generator.problems import plural, suggest
from generator.protocols.canaries.candidates import Candidate, read_candidates
from generator.protocols.canaries.matching import Match, Matcher
from generator.protocols.canaries.planted import load_canaries, matcher_of
from generator.protocols.canaries.settings import Settings
from generator.readers.context import Context

Found = Mapping[str, tuple[int, Match]]

_CANARY = {"canary": str, "gold": object, "answer": object, "found": bool, "included": bool, "match": str}
_CANDIDATE = {
    **{"candidate": str, "answer": object, "score": float, "words": int, "emitted": bool},
    **{"dropped": bool, "why_dropped": str, "matched": str, "unmatched": bool},
}
_HEADINGS = {
    "canary": "Canari",
    "gold": "Extraits de référence",
    "candidate": "Candidat",
    "answer": "Passage signalé",
    "found": "Signalé",
    "match": "Rapprochement",
    "score": "Score",
    "matched": "Canari validé",
    "why_dropped": "Pourquoi écarté",
}
_ERRORS = {
    "missed": "canari manqué",
    "regressed": "canari manqué, que le juge de référence signale",
    "unmatched": "candidat sans canari",
    "dropped": "candidat écarté",
}


@immutable(eq=False)
class Judged:
    answers: Verdicts
    canaries: Verdicts
    candidates: Verdicts
    breakdowns: tuple[str, ...]  # those that describe a text rather than a canary
    findings: Findings


def judge(context: Context, settings: Settings) -> Judged:
    refuse_default_label(context, settings)
    matcher, runs = matcher_of(context, settings), load_runs(context, settings)
    _check_reference(context, settings, runs.frame)
    planted = load_canaries(context, settings, matcher, runs.frame["item"].cat.categories.tolist())
    of_texts, advice = (
        _of_texts(settings, planted),
        "In study.yaml, `candidates` says how a judge lists them.",
    )
    reader = Reader(lambda text: read_candidates(text, settings), advice)
    prepared = prepare(context, of_texts, runs, reader, Corpus(sources=[settings.canaries]))
    frame, listed, by_item = prepared.frame, prepared.readings([]), _by_item(planted)
    found = [
        _assign(matcher, by_item.get(item, {}), some)
        for item, some in zip(frame["item"], listed, strict=True)
    ]
    canaries = _canaries(context, settings, frame, planted, listed, found)
    candidates = _candidates(context, of_texts, frame, listed, found)
    headings = settings.headings | _HEADINGS
    cited, of_candidates = _citations(settings, frame, planted)
    said = prepared.findings + who_labelled(context, settings, key=("labelled_by",))
    return Judged(
        prepared.verdicts(frame, {}),
        verdicts("canaries", "canaris", canaries, "canary", headings, _ERRORS, cited),
        verdicts("candidates", "candidats", candidates, "candidate", headings, _ERRORS, of_candidates),
        of_texts.breakdowns,
        said + unreadable_policy(settings) + _unjudged(context, planted, canaries),
    )


def _citations(
    settings: Settings, answers: pd.DataFrame, planted: pd.DataFrame
) -> tuple[list[Citation], list[Citation]]:
    """Those of the canaries, and those of the candidates."""
    excerpts = planted.explode("excerpts", ignore_index=True)
    reference = answers[(answers["model"] == settings.reference) & answers["main_run"]]
    of_canaries = [cite_values("gold", "Extraits de référence", excerpts, ["canary"], {"excerpts": ""})]
    if len(reference):
        others = {"model": set(answers["model"].cat.categories) - {settings.reference}}
        of_canaries.append(
            cite_answers("witness", "Réponse du juge de référence", reference, ["item"], others)
        )
    return of_canaries, [
        cite_answers("answer", "Réponse entière", answers, [*RUN, "item"]),
        cite_values("gold", "Canaris de ce texte", excerpts, ["item"], {"excerpts": ""}),
    ]


def _check_reference(context: Context, settings: Settings, answers: pd.DataFrame) -> None:
    judges = {model for model, _, _ in context.met} if context.models else set(answers["model"])
    if settings.reference and settings.reference not in judges:
        message = (
            f"no judge of this study is called {settings.reference!r}. {suggest(settings.reference, judges)}"
        )
        context.problems.error(*context.at("reference"), message)


def _of_texts(settings: Settings, planted: pd.DataFrame) -> Settings:
    """The settings without the breakdowns, shown fields and cluster that the canaries' own file gives."""
    by = {name: path for name, path in settings.by.items() if name not in planted}
    cluster = settings.cluster and settings.by.get(settings.cluster, settings.cluster)
    show = {path: settings.show[path] for name, path in settings.fields_shown.items() if name not in planted}
    cluster = None if "cluster" in planted else cluster
    return settings.model_copy(update={"by": by, "show": show, "cluster": cluster})


def _by_item(planted: pd.DataFrame) -> dict[str, dict[str, Sequence[str]]]:
    found: dict[str, dict[str, Sequence[str]]] = {}
    for item, canary, excerpts in zip(planted["item"], planted["canary"], planted["excerpts"], strict=True):
        found.setdefault(item, {})[canary] = excerpts
    return found


def _assign(matcher: Matcher, canaries: Mapping[str, Sequence[str]], listed: Sequence[Candidate]) -> Found:
    # A judge that repeats one sentence has reported it once.
    distinct = {
        fold(candidate.text): place for place, candidate in enumerate(listed) if not candidate.dropped
    }
    places = list(distinct.values())
    assigned = matcher.assign(canaries, list(distinct))
    return {canary: (places[position], match) for canary, (position, match) in assigned.items()}


def _canaries(
    context: Context,
    settings: Settings,
    answers: pd.DataFrame,
    planted: pd.DataFrame,
    listed: Sequence[Sequence[Candidate]],
    found: Sequence[Found],
) -> pd.DataFrame:
    by_item, positions, records = _by_item(planted), [], []
    described = (*settings.breakdowns, *settings.fields_shown)
    for position, item in enumerate(answers["item"].tolist()):
        for canary, excerpts in sorted(by_item.get(item, {}).items()):
            record: dict[str, Any] = {"canary": canary, "gold": " | ".join(excerpts)}
            if canary in found[position]:
                place, match = found[position][canary]
                how = "inclusion" if match.inclusion else "mots en commun"
                text = listed[position][place].text
                record |= {"answer": text, "found": True, "included": match.inclusion, "match": how}
            positions.append(position)
            records.append(record)
    frame = unfolded(context, answers, positions, records, _CANARY, described)
    own = planted.assign(item=planted["canary"])
    for name in (name for name in (*described, "cluster") if name in planted):
        frame[name] = frames.looked_up(frame["canary"], own, name)
    frame["raw"] = frames.objects(answers["raw"].to_numpy()[positions].tolist())
    frame = frame.assign(missed=frame["judged"] & ~frame["found"], first=of_first_model(frame))
    reference = frame[(frame["model"] == settings.reference) & frame["main_run"]]
    if settings.reference in answers["model"].cat.categories:
        known = frame["canary"].isin(reference.loc[reference["found"], "canary"])
        missed = frame["canary"].isin(reference.loc[reference["missed"], "canary"])
        frame = frame.assign(
            reference_found=known,
            reference_missed=missed,
            regressed=known & frame["missed"],
            gained=missed & frame["found"],
        )
    return frame


def _candidates(
    context: Context,
    settings: Settings,
    answers: pd.DataFrame,
    listed: Sequence[Sequence[Candidate]],
    found: Sequence[Found],
) -> pd.DataFrame:
    positions, records = [], []
    for position, item in enumerate(answers["item"].tolist()):
        matched = {place: canary for canary, (place, _) in found[position].items()}
        for place, candidate in enumerate(listed[position] or [None]):
            # An answer with no candidate keeps a row, so that its judge has a cell of zero.
            record: dict[str, Any] = {"candidate": f"{item} · {place + 1}"}
            if candidate:
                record |= {
                    "answer": candidate.text,
                    "score": candidate.score,
                    "words": length(candidate.text),
                }
                record |= {"dropped": bool(candidate.dropped), "why_dropped": candidate.dropped}
                record |= {"emitted": not candidate.dropped, "matched": matched.get(place, "")}
                record["unmatched"] = not candidate.dropped and place not in matched
            positions.append(position)
            records.append(record)
    frame = unfolded(
        context, answers, positions, records, _CANDIDATE, (*settings.breakdowns, *settings.fields_shown)
    )
    return frame.assign(listed=frame["emitted"] | frame["dropped"])


def _unjudged(context: Context, planted: pd.DataFrame, canaries: pd.DataFrame) -> Findings:
    left = ~planted["canary"].isin(canaries.loc[canaries["paired"], "canary"]).to_numpy()
    if not left.any():
        return Findings()
    first, count = int(left.argmax()), int(left.sum())
    message = (
        f"{plural(count, 'canary')} set aside: some judge has no answer on the text, here "
        f"{planted['item'].iloc[first]!r}."
    )
    context.problems.note(*frames.place_of(context, planted, first), message)
    facts = {
        "table": "canaries",
        "total": len(left),
        "judged": len(left) - count,
        "reasons": {UNSHARED: count},
    }
    return Findings(disclosures=[Disclosure("set_aside", facts)])
