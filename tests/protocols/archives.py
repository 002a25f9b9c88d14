"""Studies with invented answers, written to a folder and computed."""

import json
import random
import shutil
from pathlib import Path

import pytest

from generator.figures.ranks import displayed
from generator.problems import ProblemError, Problems
from generator.protocols.compute import compute
from generator.readers.folder import open_study


class Archive:
    def __init__(self, root: Path, settings: str, files: dict):
        self.root, self.folder = root, root / "data" / "essai"
        self.write("study.yaml", "title: Essai\n" + settings)
        for name, content in files.items():
            self.write(name, content)

    def write(self, name, content):
        """Text, or rows."""
        if not isinstance(content, str):
            content = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in content)
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(content, encoding="utf-8")
        return self

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        return self.write(name, self.read(name).replace(old, new, 1))

    def add(self, settings):
        return self.write("study.yaml", f"{self.read('study.yaml')}{settings}\n")

    def compute(self, models=()):
        self.problems = Problems()
        return Result(
            compute(open_study(self.folder, self.root, self.problems), self.problems, models=models)
        )

    def said(self, severity):
        return "\n".join(str(problem) for problem in self.problems if problem.severity == severity)

    def refusal(self):
        with pytest.raises(ProblemError) as stopped:
            self.compute()
        self.problems.extend(stopped.value.problems)
        return self.said("error")

    def shuffled(self, root):
        """A copy with the lines of every file in another order, and the answers dealt into other files."""
        shutil.copytree(self.root, root)
        copy, rng = Archive(root, "", {}).write("study.yaml", self.read("study.yaml")), random.Random(1)
        for path in sorted(copy.folder.rglob("*.jsonl")):
            lines = path.read_text(encoding="utf-8").split("\n")[:-1]
            rng.shuffle(lines)
            cut = len(lines) // 2 if path.parent.name == "raw" else 0
            path.write_text("".join(f"{line}\n" for line in lines[cut:]), encoding="utf-8")
            if cut:
                path.with_name(f"z{path.name}").write_text("\n".join(lines[:cut]), encoding="utf-8")
        return copy


class Result:
    def __init__(self, computed):
        self.figures, self.tables = computed.figures, computed.tables

    def cell(self, id, /, **at):
        cell = self.figures.measures[id].cell(at)
        assert cell, f"{id} has no cell at {at}"
        return cell

    def value(self, id, /, **at):
        return self.cell(id, **at).value

    def counts(self, id, /, **at):
        return self.cell(id, **at).numerator, self.cell(id, **at).denominator

    def shown(self, id, decimals=None, /, **at):
        return float(displayed(self.figures.measures[id], self.cell(id, **at), decimals))

    def rows(self, table, flag=None, /, **where):
        rows = self.tables[table].frame.to_dict("records")
        return [row for row in rows if (not flag or row[flag]) and where.items() <= row.items()]

    def disclosed(self, kind):
        return [said.facts for said in self.figures.disclosures if said.kind == kind]
