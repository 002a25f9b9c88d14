"""A study's zip, made without building a site, and its replay."""

import json
import os
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from generator.components.theme import Theme
from generator.datasets.archive import Packing, write_dataset
from generator.datasets.model import Dataset
from generator.datasets.secret_scan import check_keys
from generator.datasets.verdicts import verdict_files
from generator.evidence.withholding import published_tables
from generator.figures.stored import dump
from generator.problems import ProblemError, Problems
from generator.versions.model import Release
from tests.publications import PROJECT

# What rejouer.py may import besides the standard library: its header's libraries, and theirs.
LIBRARIES = (
    "annotated_types arro3 charset_normalizer dateutil et_xmlfile lxml numpy openpyxl orjson pandas pydantic "
    "pydantic_core six typing_extensions typing_inspection tzdata yaml zstandard"
)
ALONE = f"""
import runpy, sys
class Alone:
    def find_spec(self, name, path=None, target=None):
        known = name in sys.stdlib_module_names or name.startswith("_") or name in {LIBRARIES.split()!r}
        if path is None and not known:
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, Alone())
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@dataclass
class Zip:
    path: Path
    dataset: Dataset

    def members(self):
        with zipfile.ZipFile(self.path) as archive:
            return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}

    def extract(self, folder):
        with zipfile.ZipFile(self.path) as archive:
            archive.extractall(folder)
        return folder / self.path.stem


@cache
def theme():
    return Theme([PROJECT / "templates"])


def pack(opened, folder, tables=None, history=None, cited=()):
    folder.mkdir(parents=True, exist_ok=True)
    study = opened.study
    verdicts = dict(verdict_files(published_tables(opened.computed, study), opened.figures, study.title))
    release = Release(study.name, 1, dump(opened.figures), history or {}, ())
    path = folder / f"{study.name}-v1.zip"
    problems = Problems()
    site = ("Banc d'essai", "https://banc.example/", theme().render)
    dataset = write_dataset(path, Packing(study, release, *site, verdicts, tables or {}, cited), problems)
    check_keys(study, study.folder.files, problems)
    if problems.failed():
        raise ProblemError(*problems)
    return Zip(path, dataset)


def replay_alone(top):
    """Run rejouer.py where nothing but its declared libraries can be imported, Marbre least of all."""
    return run("-I", "-c", ALONE, top / "rejouer.py")


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )


def check_metadata(top):
    """Both validators read the files themselves. Gives the Croissant dataset."""
    import frictionless
    import mlcroissant

    report = frictionless.validate(top / "datapackage.json")
    assert report.valid, report.flatten(["title", "message"])
    assert len(report.tasks) == len(json.loads((top / "datapackage.json").read_bytes())["resources"])
    dataset = mlcroissant.Dataset(top / "croissant.json")
    assert not dataset.metadata.issues.errors
    # A draft has no date, which Croissant recommends.
    assert all("datePublished" in warning for warning in dataset.metadata.issues.warnings)
    return dataset
