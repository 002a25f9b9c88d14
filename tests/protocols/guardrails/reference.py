"""An invented campaign with the counts of a published one: 368 merges of three models, 97 of them wrong."""

import json
from itertools import cycle

from tests.protocols.archives import Archive

MODELS = {"h": "haiku", "g": "gpt", "m": "gemini"}
USD_PER_1000 = {"gpt": 0.196, "gemini": 0.161, "haiku": 1.977}
# How many pairs each set of models proposes.
WRONG = {"hgm": 12, "hg": 2, "hm": 1, "gm": 10, "h": 4, "m": 7, "g": 21}
RIGHT = {"hgm": 82, "hg": 3, "hm": 7, "gm": 1, "m": 2, "g": 1}
SETTINGS = """\
kind: guardrails
source: raw/*.jsonl
fields: {item: [carnet, niveau]}
by: [niveau]
labelled_by: construction
merges:
  rows: {files: lignes.jsonl, fields: {truth: personne, set: [carnet, niveau]}, show: [courriel]}
  groups: groupes
self_check:
  source: checks.jsonl
  fields: {item: [carnet, niveau], cost: cost}
  verdict: same_person
guardrails:
  A1: {kind: keys, keys: {courriel: text}}
  A3: self_check
  A4: agreement
  A5: {kind: witness, model: haiku}
  A1_A4: {kind: combination, of: [A1, A4]}
by_construction: {measure: false_alarms, at: {guardrail: A1}, reason: Tout doublon partage un courriel.}
"""


def _plan():
    """For each book, its groups: who proposes it, whether it is wrong, and its size."""
    books = {(f"c{n}", f"N{level}"): [] for level in range(4) for n in range(8)}
    names = list(books)
    wrong = [(who, True, 2) for who, n in WRONG.items() for _ in range(n)]
    right = [(who, False, 2) for who, n in RIGHT.items() for _ in range(n)]
    # The first two books are those where a self-check comes back broken: seven groups, one of them wrong.
    books[names[0]] += [right.pop(0) for _ in range(3)]
    books[names[1]] += [wrong.pop(0), *(right.pop(0) for _ in range(3))]
    # The last level has 33 wrong merges: four that all three models propose, and 21 of one model alone.
    messiest = [*(wrong.pop(0) for _ in range(4)), *(wrong.pop() for _ in range(21))]
    for groups, places in (
        (messiest, names[24:]),
        ([*wrong, ("g", True, 3)], names[2:24]),
        (right, names[2:]),
    ):
        for group, name in zip(groups, cycle(places)):
            books[name].append(group)
    return books


def archive(root):
    rows, answers, checks = [], [], []
    to_reject, sharing_a_key = {True: 70, False: 55}, 3
    for place, ((book, level), planned) in enumerate(_plan().items()):
        at, groups, last = {"carnet": book, "niveau": level}, [], 0
        for who, wrong, size in planned:
            ids = list(range(last + 1, last + size + 1))
            last += size
            same_key = not wrong or (who == "hgm" and (sharing_a_key := sharing_a_key - 1) >= 0)
            for id in ids:
                email = f"p{ids[0] if same_key else id}@exemple.test"
                rows.append({**at, "id": id, "personne": id if wrong else ids[0], "courriel": email})
            groups.append((who, wrong, ids))
        for letter, model in MODELS.items():
            own = [(wrong, ids) for who, wrong, ids in groups if letter in who]
            answers.append({**at, "model": model, "output": json.dumps({"groupes": [ids for _, ids in own]})})
            if model == "gemini" and place < 2:
                text = '{"verdicts": [{"rows": [1, 2], same_person: oui}]}'
            else:
                verdicts = []
                for wrong, ids in own:
                    to_reject[wrong] -= len(ids) == 2
                    verdicts.append(
                        {"rows": ids[::-1], "same_person": len(ids) == 2 and to_reject[wrong] < 0}
                    )
                text = f"```json\n{json.dumps({'verdicts': verdicts})}\n```"
            checks.append({**at, "model": model, "output": text, "cost": USD_PER_1000[model] / 1000})
    return Archive(
        root, SETTINGS, {"lignes.jsonl": rows, "raw/passes.jsonl": answers, "checks.jsonl": checks}
    )
