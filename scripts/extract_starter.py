"""Copy the extract of `dedoublonnage` that `marbre new` ships: `python3 scripts/extract_starter.py`.

Pairs are chosen from the corpus alone, never by their answers, and every line is copied verbatim.
"""

import json
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
STUDY = PROJECT / "data" / "dedoublonnage"
STARTER = PROJECT / "generator" / "scaffold" / "starter" / "publication"
LEVELS = ("N0", "N3")
COPIES = {
    "corpus/paires.jsonl": "data/exemple/corpus/paires.jsonl",
    "raw/paires.flan-t5-small.jsonl": "data/exemple/raw/flan-t5-small.jsonl",
    "raw/paires.flan-t5-base.jsonl": "data/exemple/raw/flan-t5-base.jsonl",
    "raw/paires.SmolLM2-135M.jsonl": "tutorial/SmolLM2-135M.jsonl",
}
PROMPT = "prompts/paire-v1.txt"


def lines(name: str) -> list[bytes]:
    return (STUDY / name).read_bytes().splitlines(keepends=True)


def extract() -> dict[str, bytes]:
    """In each contact book, at the tidiest and the messiest level, the first pair of each family."""
    firsts: dict[tuple[str, str, str], str] = {}
    for pair in map(json.loads, lines("corpus/paires.jsonl")):
        if pair["desordre"] in LEVELS:
            firsts.setdefault((pair["carnet"], pair["desordre"], pair["famille"]), pair["id"])
    chosen = set(firsts.values())
    files = {
        copy: b"".join(line for line in lines(name) if json.loads(line)["id"] in chosen)
        for name, copy in COPIES.items()
    }
    return files | {f"data/exemple/{PROMPT}": (STUDY / PROMPT).read_bytes()}


if __name__ == "__main__":
    for name, content in extract().items():
        (STARTER / name).parent.mkdir(parents=True, exist_ok=True)
        (STARTER / name).write_bytes(content)
