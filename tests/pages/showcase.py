"""A publication with invented answers whose article uses every component."""

import json
import random

from tests.publications import Publication

SKILLS = {
    "acme/gemma_4_12b_it": 0.9,
    "qwen3_next_80b_a3b": 0.88,
    "ministral_3_14b_2512": 0.78,
    "SmolLM2-135M-Instruct": 0.62,
    "flan-t5-base": 0.7,
    "glm_4_7_flash": 0.5,
}
TEXTS = {
    "fr": "Ma facture de mars compte deux fois le même abonnement, merci de corriger.",
    "en": "The application closes as soon as I open the settings page.",
    "de": "Mein Paket ist seit zwei Wochen unterwegs.",
    "ar": "لم يصل الطرد رقم 12 حتى الآن",
}
ODD = ["<img src=x onerror=alert(1)>", "=1+1", "لا أعرف", "Je ne sais pas. " * 40, ""]
SITE = """\
title: Banc d'essai
url: https://banc.example/essais/
description: Des tests de modèles de langage, publiés avec leurs réponses brutes.
byline: La rédaction
menu: [regles]
report: {email: redaction@banc.example}
"""
STUDY = """\
title: {title}
description: Des tickets fictifs, en quatre langues, à classer comme urgents ou non.
published: 2026-12-01
kind: classification
source: {{files: raw/*.jsonl}}
fields: {{item: id, model: model, answer: output, gold: gold}}
labels: [oui, non]
by: [langue]
"""
PROMPT = "Voici un ticket.\nRéponds par oui ou non.\nN'ajoute <rien> d'autre.\n"
ARTICLE = """\
---
title: Quel modèle trie le mieux les tickets urgents ?
kicker: Banc d'essai · Service client
summary: "{{ best(accuracy) }} classe {{ accuracy(model=best(accuracy)) }} des tickets, selon leur langue."
date: 2026-12-01
study: tickets
key_figures:
  - {value: "{{ count(models) }}", label: modèles}
  - {value: "{{ accuracy.glm_4_7_flash.denominator }}", label: tickets par modèle}
  - {value: "{{ accuracy.qwen3_next_80b_a3b }}", label: d'exactitude pour qwen3}
  - {value: "{{ unreadable.glm_4_7_flash }}", label: réponses illisibles pour glm}
---
## Verdict

Le modèle qwen3 atteint {{ accuracy.qwen3_next_80b_a3b }} et glm {{ accuracy.glm_4_7_flash }},
soit un écart de
{{ accuracy.qwen3_next_80b_a3b - accuracy.glm_4_7_flash }}. La méthode suit nos [règles](../regles/), et la
[dernière partie](#erreurs) montre des réponses réelles.[^1]

{{ ranking(accuracy, row(macro_f1, "F1 moyen"), comments={
     "qwen3_next_80b_a3b": "Régulier d'une langue à l'autre, avec des réponses que l'on sait lire.",
     "glm_4_7_flash": "Rend {{ unreadable.glm_4_7_flash }} réponses illisibles."}) }}

{{ chart(accuracy, title="Part des tickets bien classés") }}

## Méthode

{{ pipeline("Tickets", ("Modèles", "une question par ticket"), ("Lecture", "`oui` ou `non`"), "Verdicts") }}

{{ prompt("prompts/v1.txt") }}

```python
def lire(reponse):  # sans réparer
    return reponse.strip().lower() in {"oui", "non"}
```

{{ disclosures() }}

## Résultats

{{ table(section("Justesse"), accuracy, macro_f1, f1, section("Discipline"), row(unreadable, show="ratio"),
         title="Les chiffres", caption="Mesures appariées sur les mêmes tickets.") }}

{{ table(accuracy, down="langue", only=["qwen3_next_80b_a3b", "flan-t5-base", "glm_4_7_flash"], total=true) }}

{{ table(column(accuracy, "Tickets"), column(study("courriels").accuracy, "Courriels"),
         show="interval", sort=true) }}

{{ highlight(accuracy.glm_4_7_flash, "des tickets sont bien classés par glm.") }}

{{ chart(accuracy, down="langue", flip=true) }}

{{ chart(agreement) }}

{{ chart(confusion(model="glm_4_7_flash")) }}

{{ chart(recall(label="oui"), precision(label="oui"), kind="scatter", title="Rappel et précision") }}

{{ chart(row(accuracy, "Tickets"), row(study("courriels").accuracy, "Courriels"),
         title="D'une tâche à l'autre") }}

## Erreurs

{{ error_card("Il répond à côté de la question", unreadable.glm_4_7_flash, unreadable(model="flan-t5-base"),
     "La consigne est pourtant explicite.", prompt("prompts/v1.txt", start="Réponds")) }}

{{ examples(accuracy, item="t3", title="Un ticket, vu par chaque modèle") }}

{{ examples(accuracy.glm_4_7_flash, models=["qwen3_next_80b_a3b"], columns=["item", "gold", "raw"]) }}

{{ answer(accuracy.glm_4_7_flash, item="t0") }}

| Réglage | Valeur |
|---|---|
| Lecture | stricte |

[^1]: Les tickets sont fictifs, comme les réponses.
"""
NOTE = """\
---
title: Les courriels, une autre affaire
kicker: Brève
summary: Le même exercice, sur des messages d'une autre forme.
date: 2026-11-20
study: courriels
---
{{ table(accuracy, flip=true) }}
"""
RULES = (
    "---\ntitle: Règles éditoriales\n---\nNous publions nos données. Voir [l'article](../tickets/#verdict).\n"
)


def answers(model, skill, seed):
    dice = random.Random(f"{model}{seed}")
    for number in range(120):
        language, gold = list(TEXTS)[number % 4], "oui" if number % 3 == 0 else "non"
        right = dice.random() < skill - 0.15 * (language == "ar")
        output = gold if right else {"oui": "non", "non": "oui"}[gold]
        if skill <= 0.7 and number < 5 + 10 * (skill == 0.5):
            output = ODD[number % len(ODD)]
        row = {"id": f"t{number}", "model": model, "output": output, "gold": gold, "langue": language}
        yield json.dumps(row | {"input": TEXTS[language]}, ensure_ascii=False) + "\n"


def showcase(root):
    publication = Publication(root)
    publication.write("content/site.yaml", SITE)
    publication.write("content/articles/tickets.md", ARTICLE)
    publication.write("content/articles/courriels.md", NOTE)
    publication.write("content/pages/regles.md", RULES)
    for turn, (study, title) in enumerate(
        {"tickets": "Tri de tickets", "courriels": "Tri de courriels"}.items()
    ):
        publication.write(f"data/{study}/study.yaml", STUDY.format(title=title))
        publication.write(f"data/{study}/prompts/v1.txt", PROMPT)
        for index, (model, skill) in enumerate(SKILLS.items()):
            shifted = skill + 0.14 * turn * (1 if index % 2 else -1)
            publication.write(f"data/{study}/raw/{index}.jsonl", "".join(answers(model, shifted, study)))
    return publication
