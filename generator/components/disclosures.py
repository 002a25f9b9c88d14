"""A study's automatic caveats, in French: who labelled, what was set aside, what holds by construction."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from generator.components.facts import where
from generator.figures.model import Figures, Measure
from generator.figures.stored import outlines
from generator.french.numbers import format_exact
from generator.french.words import agree, counted, join_list

Facts = Mapping[str, Any]


class Statement(NamedTuple):
    """In `text`, backquotes mark code, and French typography is not yet applied."""

    lead: str
    text: str
    grave: bool = False  # to be read before any figure is quoted


def statements(figures: Figures) -> list[Statement]:
    made = [_WORDING[d.kind](figures, d.facts) for d in figures.disclosures if d.kind in _WORDING]
    made += [_one_repeat(figures), _ambiguous(figures)]
    return sorted(dict.fromkeys(filter(None, made)), key=lambda statement: not statement.grave)


def exclusions(figures: Figures, measure: Measure) -> list[str]:
    """What was left out before this measure was computed."""
    table = measure.trace.table if measure.trace else None
    found = (d for d in figures.disclosures if d.kind == "set_aside" and d.facts.get("table") == table)
    return [statement.text for d in found if (statement := _set_aside(figures, d.facts))]


def _ambiguous(figures: Figures) -> Statement | None:
    def total(id: str) -> int:
        cells = figures.measures[id].cells if id in figures.measures else ()
        return sum(int(cell.value or 0) for cell in cells if cell.at.keys() == {"model"})

    if not (count := total("ambiguous_answers")):
        return None
    text = f"{figures.measures['ambiguous_answers'].definition} On en compte {format_exact(count)}"
    if differing := total("first_last_differ"):
        text += f", dont {format_exact(differing)} où la première réponse trouvée n’est pas la dernière"
    return Statement("Réponses ambiguës.", f"{text}.")


def _labelled_by(figures: Figures, facts: Facts) -> Statement:
    several = sum(disclosure.kind == "labelled_by" for disclosure in figures.disclosures) > 1
    labels = "Les étiquettes de référence"
    if several:
        labels += f" « {figures.name('annotator', facts['gold'])} »"
    who = f" ({facts['who']})" if facts.get("who") else ""
    if facts["by"] == "model":
        text = f"{labels} ont été posées par un modèle{who}, et non par des personnes."
        text += " S’accorder avec elles ne prouve pas que l’on a raison."
        return Statement("Référence produite par un modèle.", text, grave=True)
    origins = {
        "people": f"{labels} ont été posées par des personnes{who}.",
        "construction": f"{labels} découlent de la façon dont le corpus a été construit{who}.",
    }
    return Statement("Référence.", origins.get(facts["by"], f"{labels} sont d’origine non précisée."))


def _set_aside(figures: Figures, facts: Facts) -> Statement | None:
    aside = facts["total"] - facts["judged"]
    if not aside:
        return None
    reasons = " ; ".join(f"{reason} : {format_exact(n)}" for reason, n in facts["reasons"].items() if n)
    gold = facts.get("gold")
    opening = f"Avec la référence « {figures.name('annotator', gold)} », sur" if gold else "Sur"
    text = f"{opening} {counted(facts['total'], 'ligne')}, {format_exact(aside)}"
    text += f" {agree(aside, 'a été écartée', 'ont été écartées')} ({reasons})."
    return Statement("Lignes écartées.", f"{text} Il en reste {format_exact(facts['judged'])}.")


def _excluded_run(figures: Figures, facts: Facts) -> Statement:
    run = where(figures, {key: facts[key] for key in ("model", "prompt", "repeat") if facts.get(key)})
    return Statement("Passe exclue.", f"Les réponses de {run} ne comptent pas. Motif : {_sentence(facts)}")


def _unreadable(figures: Figures, facts: Facts) -> Statement:
    fates = {
        "wrong": "compte comme une erreur",
        "excluded": "sort du dénominateur du modèle qui l’a rendue",
        "label": f"compte comme « {figures.name('label', facts.get('label') or '')} »",
    }
    text = f"Une réponse que l’on ne sait pas lire n’est pas réparée : elle {fates[facts['policy']]}."
    return Statement("Réponses illisibles.", text)


def _by_construction(figures: Figures, facts: Facts) -> Statement:
    measure = figures.measures.get(facts["measure"])
    subject = f"« {measure.label if measure else facts['measure']} »"
    if facts.get("at"):
        subject += f" ({where(figures, facts['at'])})"
    return Statement(
        "Vrai par construction.", f"{subject} ne doit rien au mérite. Motif : {_sentence(facts)}"
    )


def _small_sample(figures: Figures, facts: Facts) -> Statement:
    noun = "groupe indépendant" if facts.get("of") == "clusters" else "cas"
    text = f"Certains chiffres ne reposent que sur {counted(facts['units'], noun)}."
    return Statement(
        "Petit échantillon.", f"{text} Ce sont des ordres de grandeur : lisez leurs intervalles."
    )


def _prompts(figures: Figures, facts: Facts) -> Statement:
    users: dict[str, dict[str, None]] = {}
    for run in facts["runs"]:
        prompt = run.get("prompt") or str(run.get("hash") or "inconnu")[:8]
        users.setdefault(prompt, {})[figures.name("model", run["model"])] = None
    listed = " ; ".join(f"`{prompt}` pour {join_list(models)}" for prompt, models in users.items())
    return Statement(
        "Consignes différentes.", f"Toutes les passes n’ont pas reçu la même consigne : {listed}."
    )


def _repeats(figures: Figures, facts: Facts) -> Statement:
    times = (
        f"{facts['most']}" if facts["fewest"] == facts["most"] else f"de {facts['fewest']} à {facts['most']}"
    )
    text = (
        f"Les modèles ont répondu {times} fois à chaque élément. Les chiffres réunissent toutes ces réponses,"
    )
    return Statement(
        "Répétitions.", f"{text} et les intervalles traitent d’un bloc celles d’un même élément."
    )


def _one_repeat(figures: Figures) -> Statement | None:
    """Told from the cells, so that figures frozen without such a disclosure say it too."""
    ranked = [measure for measure in outlines(figures) if measure.compared == "model"]
    repeated = [measure for measure in ranked if "repeat" in measure.dimensions]
    if not repeated or any(disclosure.kind == "repeats" for disclosure in figures.disclosures):
        return None
    cells = (cell.at for cell in figures.measures[repeated[0].id].cells if "repeat" in cell.at)
    runs = {(at.get("model"), at.get("prompt"), at["repeat"]) for at in cells}
    if (most := max(Counter(run[:2] for run in runs).values(), default=0)) < 2:
        return None
    subject = (
        "chaque chiffre" if repeated[0] is ranked[0] else join_list([f"« {m.label} »" for m in repeated])
    )
    verb = "repose" if repeated[0] is ranked[0] else agree(len(repeated), "repose", "reposent")
    text = (
        f"Un modèle a répondu jusqu’à {most} fois aux mêmes éléments. "
        f"Sauf mention d’une répétition, {subject}"
    )
    return Statement("Une seule répétition.", f"{text} {verb} sur une seule de ces passes.")


def _sentence(facts: Facts) -> str:
    reason = str(facts["reason"]).strip()
    return reason if reason.endswith((".", "!", "?", "…")) else f"{reason}."


_WORDING: dict[str, Callable[[Figures, Facts], Statement | None]] = {
    "labelled_by": _labelled_by,
    "set_aside": _set_aside,
    "excluded_run": _excluded_run,
    "unreadable": _unreadable,
    "by_construction": _by_construction,
    "small_sample": _small_sample,
    "prompts": _prompts,
    "repeats": _repeats,
    "remark": lambda figures, facts: Statement("Remarque.", facts["text"]),
}
