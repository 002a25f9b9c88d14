"""A study's zip, as the pages see it."""

from typing import Literal

from generator.data_classes import immutable

Role = Literal["evidence", "study", "figures", "verdicts", "table", "guide", "code"]

# In the order of an inventory.
ROLES: dict[Role, str] = {
    "evidence": "Pièces archivées",
    "study": "Configuration et scripts",
    "figures": "Chiffres et versions antérieures",
    "verdicts": "Verdicts",
    "table": "Tableaux des articles",
    "guide": "Notice, licence et métadonnées",
    "code": "Code de l’analyse",
}


@immutable
class ZipEntry:
    name: str  # its path under the zip's top folder
    size: int
    sha256: str
    role: Role


@immutable
class Dataset:
    name: str  # "tri-v1.zip"
    sha256: str
    size: int
    inventory: tuple[ZipEntry, ...]
    licence: str
    licence_url: str  # empty for a licence that has no known address
    withheld: tuple[ZipEntry, ...] = ()
    unreplayable: tuple[str, ...] = ()  # labels of the measures that need a withheld file

    @property
    def checksum(self) -> bytes:
        """The file `<name>.sha256`, in the format of `sha256sum`."""
        return f"{self.sha256}  {self.name}\n".encode()


def top_folder(study: str, version: int) -> str:
    return f"{study}-v{version}"


def zip_name(study: str, version: int) -> str:
    return f"{top_folder(study, version)}.zip"
