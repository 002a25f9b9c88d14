"""A zip described for machines: a Frictionless data package, and Croissant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import Any

import orjson

from generator.config.study import Study
from generator.data_classes import immutable
from generator.datasets.layout import TYPED
from generator.datasets.licences import licence_url
from generator.datasets.model import ROLES, ZipEntry

Json = dict[str, Any]

_MEDIA_TYPES = {
    ".csv": "text/csv",
    ".gz": "application/gzip",
    ".json": "application/json",
    ".jsonl": "application/jsonlines",
    ".md": "text/markdown",
    ".py": "text/x-python",
    ".tsv": "text/tab-separated-values",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".yaml": "application/yaml",
    ".zip": "application/zip",
}
_DATA_TYPES = {"boolean": "sc:Boolean", "integer": "sc:Integer", "number": "sc:Float", "string": "sc:Text"}
_CROISSANT_TERMS = (
    "citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset jsonPath key "
    "md5 parentField path recordSet references regex repeated replace samplingRate separator source subField "
    "transform equivalentProperty"
)
_CONTEXT = {
    "@language": "fr",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _CROISSANT_TERMS.split()},
}


@immutable
class Description:
    """What the guide and both metadata files say of a zip."""

    study: Study
    version: int
    date: date | None
    fingerprint: str
    publisher: str
    url: str
    entries: Sequence[ZipEntry]  # the study's files, its figures, its verdicts and its tables
    schemas: Mapping[str, Json]  # the Table Schema of each CSV of verdicts
    examples: Mapping[str, Sequence[Sequence[str]]]  # for each: a measure, filters, a calculation, its result
    withheld: Sequence[ZipEntry]
    cited: Sequence[str]
    outdated: bool

    @property
    def summary(self) -> str:
        return self.study.description or "Réponses archivées, verdicts et chiffres de l’étude."

    @property
    def places(self) -> list[str]:
        """The evidence files at the top of the study, and the folders that hold the others."""
        names = (entry.name for entry in self.entries if entry.role == "evidence")
        return list(dict.fromkeys("".join(name.partition("/")[:2]) for name in names))

    @property
    def citation(self) -> str:
        edition = f"version {self.version}" if self.version else "brouillon"
        year = f", {self.date.year}" if self.date else ""
        title = f"«\u00a0{self.study.title}\u00a0»"
        return f"{self.publisher}, {title}, {edition}{year}, {self.url}, empreinte {self.fingerprint}."


def datapackage(about: Description, generated: Iterable[str]) -> bytes:
    study, names = about.study, _identifiers(entry.name for entry in about.entries)
    licence = {"name": re.sub(r"[^-a-zA-Z0-9._]+", "-", study.licence) or "other", "title": study.licence}
    if url := licence_url(study.licence):
        licence["path"] = url
    return _dump(
        {
            "name": _identifiers([study.name])[study.name],
            "title": study.title,
            "description": about.summary,
            "version": f"{about.version}.0.0",
            "homepage": about.url,
            "licenses": [licence],
            "contributors": [{"title": about.publisher, "role": "publisher"}],
            "marbre": {
                "fingerprint": about.fingerprint,
                "generated": sorted(generated),
                "withheld": {entry.name: entry.sha256 for entry in about.withheld},
                "cited": about.cited,
            },
            "resources": [
                _resource(names[entry.name], entry, about.schemas.get(entry.name))
                for entry in about.entries
                if _is_describable(entry)
            ],
        }
    )


def croissant(about: Description) -> bytes:
    study, names = about.study, _identifiers(entry.name for entry in about.entries)
    files = [
        {
            "@type": "cr:FileObject",
            "@id": names[entry.name],
            "name": entry.name,
            "description": ROLES[entry.role],
            "contentUrl": entry.name,
            "contentSize": f"{entry.size} B",
            "encodingFormat": _media_type(entry),
            "sha256": entry.sha256,
        }
        for entry in about.entries
    ]
    return _dump(
        {
            "@context": _CONTEXT,
            "@type": "sc:Dataset",
            "conformsTo": "http://mlcommons.org/croissant/1.0",
            "name": study.title,
            "description": about.summary,
            "url": about.url,
            "version": f"{about.version}.0.0",
            **({"datePublished": about.date.isoformat()} if about.date else {}),
            "license": licence_url(study.licence) or study.licence,
            "creator": {"@type": "sc:Organization", "name": about.publisher},
            "citeAs": about.citation,
            "distribution": files,
            "recordSet": [_record_set(name, names, schema) for name, schema in about.schemas.items()],
        }
    )


def _resource(name: str, entry: ZipEntry, schema: Json | None) -> Json:
    resource = {
        "name": name,
        # Archived files are bytes to check, not tables to parse: they are as their tools wrote them.
        "type": "table" if schema else "file",
        "title": ROLES[entry.role],
        "path": entry.name,
        "mediatype": _media_type(entry),
        "bytes": entry.size,
        "hash": f"sha256:{entry.sha256}",
    }
    dialect = {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "skipInitialSpace": False}
    table = {"format": "csv", "encoding": "utf-8", "dialect": {"csv": dialect}, "schema": schema}
    return resource | table if schema else resource


def _is_describable(entry: ZipEntry) -> bool:
    """Frictionless refuses a path that it could take for an address or for a shell's variable."""
    return not re.search(r"^[~%]|[$:#?;]|\.\./", entry.name)


def _record_set(csv: str, files: Mapping[str, str], schema: Json) -> Json:
    """Its fields come from the table's JSON copy, where it has one: a list of columns."""
    name, typed = PurePosixPath(files[csv]).stem, files.get(csv.removesuffix(".csv") + TYPED)
    names = _identifiers(field["name"] for field in schema["fields"])
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"{name}-rows/{names[field['name']]}",
            "name": field["name"],
            "description": f"{field['title']}. {field['description']}",
            "dataType": _DATA_TYPES[field["type"]],
            "source": {
                "fileObject": {"@id": typed or files[csv]},
                "extract": {"jsonPath": f"$[{place}][*]"} if typed else {"column": field["name"]},
            },
        }
        for place, field in enumerate(schema["fields"])
    ]
    return {"@type": "cr:RecordSet", "@id": f"{name}-rows", "name": schema["title"], "field": fields}


def _identifiers(names: Iterable[str]) -> dict[str, str]:
    """For each name, a distinct one in the few characters that both formats allow."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for rank, name in enumerate(names):
        bare = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        identifier = re.sub(r"[^a-z0-9._]+", "-", bare) or "-"
        while identifier in taken:
            identifier = f"{rank}-{identifier}"
        taken.add(identifier)
        found[name] = identifier
    return found


def _media_type(entry: ZipEntry) -> str:
    # Not `mimetypes`, whose answers depend on the machine.
    return _MEDIA_TYPES.get(PurePosixPath(entry.name).suffix.lower(), "application/octet-stream")


def _dump(value: Json) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
