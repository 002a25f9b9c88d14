"""An invented campaign with the counts of a published one: 641 documents, 277 entities annotated twice."""

import json
import random
from collections import Counter

from tests.protocols.archives import Archive

STATES = ("main", "secondary", "both", "none")
# Entities in each state, for gold main and then gold secondary; then those right by the second annotation.
COLUMNS = {
    "gemma_3_12b_it": ((48, 21, 0, 8), (16, 66, 12, 82), 111),
    "gemma_4_12b_it": ((65, 9, 3, 0), (53, 114, 3, 6), 206),
    "llama_4_scout_17b_16e": ((64, 10, 0, 3), (74, 42, 8, 52), 120),
    "qwen3_next_80b_a3b": ((66, 11, 0, 0), (41, 113, 5, 17), 198),
    "qwen3_32b": ((71, 2, 0, 4), (63, 96, 0, 17), 181),
    "gemma_4_26b_a4b_it": ((66, 10, 0, 1), (26, 135, 1, 14), 215),
    "glm_4_7_flash": ((39, 7, 0, 31), (19, 75, 2, 80), 116),
    "ministral_3_14b_2512": ((70, 6, 1, 0), (65, 99, 1, 11), 186),
    "majority": ((69, 6, 0, 2), (41, 118, 0, 17), 201),
}
MODELS = list(COLUMNS)[:-1]
QWEN, MINISTRAL = MODELS[3], MODELS[7]
COPIES = dict(zip(MODELS, (0, 3, 92, 199, 12, 0, 8, 0), strict=True))
WITH_CONCEPTS = dict(zip(MODELS, (83, 641, 609, 641, 638, 640, 495, 616), strict=True))
FORBIDDEN = dict(zip(MODELS, (303, 60, 30, 85, 833, 236, 541, 197), strict=True))
PER_HOUR = dict(zip(MODELS, (981, 1040, 1645, 3895, 218, 436, 155, 1967), strict=True))
SPEAKING = {"gemma_4_12b_it": (41, 0), "gemma_4_26b_a4b_it": (73, 6)}  # true and false positives
DISTINCT = {QWEN: (1825, 2690), MINISTRAL: (2774, 3024)}
LABELS = {
    **{("main", "main"): 70, ("main", "secondary"): 3, ("main", "ner-error"): 4},
    **{("secondary", "main"): 43, ("secondary", "secondary"): 130, ("secondary", "ner-error"): 3},
    ("ner-error", "ner-error"): 24,
}
# Documents, annotated entities, and those on which the annotations agree.
LANGUAGES = {
    **{"ar": (102, 41, 35), "de": (97, 59, 53), "en": (119, 41, 31)},
    **{"es": (105, 42, 29), "fr": (106, 59, 52), "pt": (112, 35, 24)},
}
EXAMPLES = {"v1": ["civic duty", "public trust", "old quarrels"], "v2": ["local pride"], "v3": ["first idea"]}
SETTINGS = """\
kind: entities
source: raw/*.jsonl
fields: {prompt: prompt, repeat: repeat, latency: latency}
corpus: corpus.jsonl
types:
  person: [main, secondary, speaking, context]
  location: [context]
attributes: {concepts: concepts_abstraits}
prompts: {v1: v1.j2, v2: v2.j2, v3: v3.j2}
main: {prompt: v1}
gold:
  - {files: first.jsonl, labelled_by: model}
  - {files: second.jsonl, labelled_by: model}
"""


def _vote(states):
    lead = states.count("main") - states.count("secondary")
    return "main" if lead > 0 else "secondary" if lead < 0 else "none"


def _states(gold):
    """Each model's state for each entity. Swaps within a gold class are tried until every count is met."""
    rng, grid = random.Random(0), [[] for _ in gold]
    classes = [[n for n, (first, _) in enumerate(gold) if first == label] for label in STATES[:2]]
    for model in MODELS:
        for members, counts in zip(classes, COLUMNS[model], strict=False):
            states = [state for state, n in zip(STATES, counts, strict=True) for _ in range(n)]
            for n, state in zip(members, rng.sample(states, len(states)), strict=True):
                grid[n].append(state)
    excess = Counter({model: -column[2] for model, column in COLUMNS.items()})
    for label, counts in zip(STATES[:2], COLUMNS["majority"], strict=False):
        excess.subtract({(label, state): n for state, n in zip(STATES, counts, strict=True)})

    def tally(n, sign, columns):
        vote = _vote(grid[n])
        excess[gold[n][0], vote] += sign
        excess["majority"] += sign * (vote == gold[n][1])
        for column in columns:
            excess[MODELS[column]] += sign * (grid[n][column] == gold[n][1])

    def swap(a, b, column):
        for n in (a, b):
            tally(n, -1, [column])
        grid[a][column], grid[b][column] = grid[b][column], grid[a][column]
        for n in (a, b):
            tally(n, 1, [column])
        return sum(map(abs, excess.values()))

    for n in (*classes[0], *classes[1]):
        tally(n, 1, range(len(MODELS)))
    distance = sum(map(abs, excess.values()))
    while distance:
        (a, b), column = rng.sample(rng.choice(classes), 2), rng.randrange(len(MODELS))
        if grid[a][column] != grid[b][column]:
            after = swap(a, b, column)
            distance = after if after <= distance else swap(a, b, column)
    return grid


def _documents(gold):
    """For each document, its language and the numbers of its annotated entities."""
    alike = [n for n, (first, second) in enumerate(gold) if first == second]
    unlike = [n for n, (first, second) in enumerate(gold) if first != second]
    documents = {}
    for language, (size, annotated, agreed) in LANGUAGES.items():
        own = [alike.pop() for _ in range(agreed)] + [unlike.pop() for _ in range(annotated - agreed)]
        documents |= {f"{language}{n}": (language, own[n::5] if n < 5 else []) for n in range(size)}
    return documents


def _concepts(model, prompt, repeat):
    """The concepts of each document."""
    duty, trust, quarrels = EXAMPLES["v1"]
    if model == QWEN and prompt == "v1":
        lists = (
            [[duty, trust, quarrels]] * 156
            + [[duty, trust]] * 8
            + [[duty]] * 20
            + [[trust]] * 14
            + [[quarrels]]
        )
    else:
        copies = {"v1": COPIES[model], "v2": repeat, "v3": 0}[prompt]
        lists = [[EXAMPLES[prompt][0].title()]] * copies
    lists = [list(some) for some in lists] + [[] for _ in range(641 - len(lists))]
    different, total = DISTINCT.get(model, (641, 1400))
    different -= len({concept for some in lists for concept in some})
    for n in range(total - sum(map(len, lists))):
        lists[n % WITH_CONCEPTS[model]].append(f"theme {n % different}")
    return lists


def _answers(model, prompt, repeat, documents, grid):
    found, missed = SPEAKING.get(model, (0, 0))
    speakers, forbidden = {*range(found), *range(101, 101 + missed)}, FORBIDDEN[model]
    for (id, (_, own)), concepts in zip(documents.items(), _concepts(model, prompt, repeat), strict=True):
        tags = []
        for n in own:
            state = grid[n][MODELS.index(model)] if grid[n] else "main"
            names = [name for name in STATES[:2] if state in (name, "both")] + ["speaking"] * (n in speakers)
            attributes = "".join(f' {name}="true"' for name in names)
            tags.append(f"<person{attributes}>Personne {n}</person>")
        for place in ("Ici", "Ailleurs"):
            forbidden -= 1
            tags.append(f"<location{' main=true' * (forbidden >= 0)}>{place}</location>")
        text = (
            " & ".join(tags) + "\n" + json.dumps({"concepts_abstraits": ", ".join(concepts)}) * bool(concepts)
        )
        run = {"model": model, "prompt": prompt, "repeat": repeat}
        yield {"id": id, **run, "output": text, "latency": 3600 / PER_HOUR[model]}


def archive(root):
    gold = [labels for labels, n in LABELS.items() for _ in range(n)]
    documents, grid = _documents(gold), _states(gold)
    files = {"corpus.jsonl": [], "first.jsonl": [], "second.jsonl": []}
    for id, (language, own) in documents.items():
        entities = [{"name": f"Personne {n}", "type": "person"} for n in own]
        entities += [{"name": name, "type": "location"} for name in ("Ici", "Ailleurs")]
        text = ", ".join(entity["name"] for entity in entities)
        files["corpus.jsonl"].append({"id": id, "language": language, "text": text, "entities": entities})
        for n in own:
            named = {"item": id, "name": f"Personne {n}"}
            files["first.jsonl"].append({**named, "label": gold[n][0], "speaking": n < 101})
            files["second.jsonl"].append({**named, "label": gold[n][1], "speaking": 16 <= n < 104})
    runs = [(model, "v3" if model == MINISTRAL else "v1", 1) for model in MODELS]
    for run in (*runs, (QWEN, "v2", 1), (QWEN, "v2", 2), (QWEN, "v3", 1)):
        files["raw/{}.{}.{}.jsonl".format(*run)] = _answers(*run, documents, grid)
    for name, phrases in EXAMPLES.items():
        files[f"{name}.j2"] = (
            f'Enrich {{{{ text }}}}. End with {{"concepts_abstraits": "{", ".join(phrases)}"}}.\n'
        )
    return Archive(root, SETTINGS, files)
