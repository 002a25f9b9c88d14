"""The keys of study.yaml that every kind shares and that a build needs before it computes anything."""

import re
from typing import Any

from pydantic import ConfigDict, Field, model_validator

from generator.config.documents import read_yaml
from generator.config.folder import SETTINGS, StudyFolder
from generator.config.study import Declaration, MeasureWording, Wording
from generator.config.yaml_files import FrenchDate, Settings, Strings
from generator.problems import Problems


class MeasureWords(Settings):
    nouns: Strings = Field(default=(), description="What articles call the measure, besides its label.")
    high: Strings = Field(default=(), description="Adjectives for a high value, such as « lent ».")
    low: Strings = Field(default=(), description="Adjectives for a low value, such as « rapide ».")
    verbs: Strings = Field(default=(), description="What it counts a model doing, such as « se trompe ».")

    @model_validator(mode="before")
    @classmethod
    def _from_nouns(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"nouns": value}


class Words(Settings):
    """How articles speak of the study, so that their claims can be read. No figure depends on it."""

    headline: str = Field(default="", description="The measure of a claim that names none.")
    names: dict[str, Strings] = Field(default={}, description="Other names of models and breakdown values.")
    measures: dict[str, MeasureWords] = Field(default={}, description="By the id of a measure.")

    def plain(self) -> Wording:
        measures = {name: MeasureWording(**dict(words)) for name, words in self.measures.items()}
        return Wording(self.headline, self.names, measures)


class StudyHeader(Settings):
    title: str
    kind: str
    licence: str = "CC-BY-4.0"
    published: FrenchDate | None = None
    description: str = ""
    uses: Strings = ()
    withhold: Strings = ()
    not_a_key: Strings = ()
    collect: dict[str, Any] | None = None
    words: Words | None = None


class LenientHeader(StudyHeader):
    """Leaves the other keys to the study's kind, which refuses those that it does not know."""

    model_config = ConfigDict(extra="ignore")


def read_declaration(folder: StudyFolder, problems: Problems) -> Declaration | None:
    file = folder.files[SETTINGS]
    document = read_yaml(file.path, file.relpath, problems)
    header = document and document.validate(LenientHeader, problems)
    if not document or not header:
        return None
    if re.search(r'[<>:"|?*#%]', folder.name) or folder.name == "index.html":
        problems.error(file.relpath, 1, f"{folder.name!r} cannot be part of an address. Rename the folder.")
    return Declaration(
        name=folder.name,
        title=header.title,
        kind=header.kind,
        licence=header.licence,
        published=header.published,
        description=header.description,
        uses=header.uses,
        withheld=frozenset(header.withhold),
        settings=document.data,
        lines={key: document.line(key) for key in document.data},
        words=header.words.plain() if header.words else Wording(),
    )
