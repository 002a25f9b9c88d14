"""Publications of any size. Their answers are invented, and never leave the benchmark."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

MODELS = [f"modele-{letter}" for letter in "abcdefgh"]
LABELS = ["oui", "non"]
LANGUAGES = ["ar", "de", "en", "es", "fr", "pt"]
WORDS = [
    "facture",
    "retard",
    "colis",
    "compte",
    "livraison",
    "remboursement",
    "contrat",
    "panne",
    "adresse",
    "commande",
]
ROW_BYTES = 250
EDITED = "Version du texte : "

STUDY = """\
title: Essai {name}
published: 2026-12-01
kind: classification
source: {{files: raw/*.jsonl}}
fields: {{item: id, model: model, answer: output, gold: gold}}
labels: [oui, non]
by: [langue]
"""
ARTICLE = f"""\
---
title: Essai {{name}}
date: 2026-12-01
study: {{study}}
---
{EDITED}a.

Sur ce corpus fictif, l'exactitude atteint {{{{{{{{ accuracy(model="{MODELS[0]}") }}}}}}}}.

{{{{{{{{ table(accuracy) }}}}}}}}
"""
QUARTO_PROJECT = "project:\n  type: website\nexecute:\n  freeze: auto\n  echo: false\nlang: fr\n"
QUARTO_ARTICLE = f"""\
---
title: Essai NAME
---
```{{python}}
import pandas as pd
rows = pd.read_json("SOURCE", lines=True)
accuracy = (rows.output == rows.gold).groupby(rows.model).mean()
```
{EDITED}a.

Sur ce corpus fictif, l'exactitude atteint `{{python}} f"{{accuracy.iloc[0]:.1%}}"`.

```{{python}}
accuracy.to_frame()
```
"""


def publication(root: Path, *, studies: int, rows: int, articles: int) -> Path:
    _write(root / "content/site.yaml", "title: Mesure de vitesse\nurl: https://vitesse.example/\n")
    for number in range(studies):
        folder = root / "data" / _name(number)
        _write(folder / "study.yaml", STUDY.format(name=_name(number)))
        (folder / "raw").mkdir()
        with (folder / "raw/reponses.jsonl").open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(_lines(rows, random.Random(number)))
    for number in range(articles):
        text = ARTICLE.format(name=_name(number), study=_name(number % studies))
        _write(root / f"content/articles/{_name(number)}.md", text)
    return root


def quarto_project(root: Path, publication: Path) -> Path:
    """The same articles over the same files, as Quarto's users would write them."""
    _write(root / "_quarto.yml", QUARTO_PROJECT)
    for source in sorted(publication.glob("data/*/raw/*.jsonl")):
        name = source.parent.parent.name
        _write(
            root / f"{name}.qmd", QUARTO_ARTICLE.replace("NAME", name).replace("SOURCE", source.as_posix())
        )
    return root


def edit_prose(article: Path) -> str:
    """Change one word, and give the sentence's new ending."""
    before, _, after = article.read_text(encoding="utf-8").partition(EDITED)
    article.write_text(f"{before}{EDITED}a{after}", encoding="utf-8")
    return f"a{after.partition('.')[0]}."


def _lines(rows: int, chance: random.Random) -> Iterator[str]:
    for item in range(rows // len(MODELS)):
        gold, text = chance.choice(LABELS), " ".join(chance.choices(WORDS, k=30))
        for place, model in enumerate(MODELS):
            wrong = "je ne sais pas" if chance.random() < 0.1 else LABELS[1 - LABELS.index(gold)]
            row = {
                "id": f"{item:07}",
                "model": model,
                "output": gold if chance.random() < 0.9 - 0.03 * place else wrong,
                "gold": gold,
                "langue": LANGUAGES[item % len(LANGUAGES)],
                "latency": round(chance.uniform(0.1, 3), 3),
                "text": "",
            }
            row["text"] = text[: ROW_BYTES - 1 - len(json.dumps(row))]
            yield json.dumps(row) + "\n"


def _name(number: int) -> str:
    return f"essai-{number:03}"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
