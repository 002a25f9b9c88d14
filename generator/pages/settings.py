"""content/site.yaml."""

import re
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator

from generator.config.documents import Document
from generator.config.folder import nfc
from generator.config.yaml_files import Settings, Strings, read_yaml
from generator.pages.model import Report, Site
from generator.pages.site import RESERVED
from generator.problems import Problems, suggest

SHOWN = "content/site.yaml"


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#<>\"@]+(/[^\s?#<>\"]*)?", text) or not urlsplit(text).hostname:
        raise ValueError(f"{text!r} is not a full address. Write it like https://example.org/folder/.")
    return text.rstrip("/")


def _project(text: str, host: str) -> str:
    address = _address(text if "://" in text else f"https://{host}/{text.removeprefix(f'{host}/')}")
    if urlsplit(address).path.count("/") < 2:
        raise ValueError(f"{text!r} is not a project. Write it like owner/repository, or give its address.")
    return address.removesuffix(".git")


def _email(text: str) -> str:
    if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", address := text.removeprefix("mailto:")):
        raise ValueError(f"{text!r} is not an email address. Write it like redaction@example.org.")
    return address


class ReportSettings(Settings):
    github: Annotated[str, AfterValidator(lambda text: _project(text, "github.com"))] = ""
    gitlab: Annotated[str, AfterValidator(lambda text: _project(text, "gitlab.com"))] = ""
    email: Annotated[str, AfterValidator(_email)] = ""

    @model_validator(mode="after")
    def _one_way(self) -> "ReportSettings":
        if len(self.model_fields_set) > 1:
            raise ValueError("reports go to one place. Keep one of github, gitlab and email.")
        return self


class SiteSettings(Settings):
    title: str = Field(min_length=1, description="The name of the site.")
    url: Annotated[str, AfterValidator(_address)] = Field(
        description="Its public address, with any sub-path."
    )
    description: str = Field("", description="A sentence for the home page, the feed and shared links.")
    byline: str = Field("", description="Signs the articles that have no byline of their own.")
    report: ReportSettings | None = Field(None, description="Where readers report errors.")
    menu: Strings = Field((), description="The plain pages that the header links to, by name.")
    image: str = Field("", description="The picture shown with a shared link: a file of content/static/.")
    strict: bool = Field(False, description="Fail a build on warnings too, as --strict does.")
    renamed: dict[str, str] = Field({}, description="For each article's former name, its present one.")


def read_site(root: Path, problems: Problems) -> Site | None:
    document = read_yaml(root / SHOWN, SHOWN, problems)
    settings = document.validate(SiteSettings, problems) if document else None
    if not document or not settings:
        return None
    pages = [nfc(path.stem) for path in (root / "content" / "pages").glob("*.md")]
    for index, name in enumerate(settings.menu):
        if name not in pages:
            message = f"there is no page {name!r} in content/pages/. {suggest(name, pages)}"
            problems.error(*document.at("menu", index), message)
    if settings.image:
        static = root / "content" / "static"
        pictures = [nfc(path.relative_to(static).as_posix()) for path in static.rglob("*.*")]
        if settings.image not in pictures:
            hint = suggest(settings.image, pictures)
            problems.error(
                *document.at("image"), f"there is no {settings.image!r} in content/static/. {hint}"
            )
    _check_renamed(root, document, settings.renamed, problems)
    if not (settings.report and settings.report.model_fields_set) and _is_public(settings.url):
        message = (
            "readers have nowhere to report an error, so the form cannot send anything. Add"
            " `report: {email: …}`, `{github: owner/repo}` or `{gitlab: …}`."
        )
        problems.warning(*document.at("url"), message)
    return Site(
        title=settings.title,
        url=f"{settings.url}/",
        description=settings.description,
        byline=settings.byline,
        report=Report(**settings.report.model_dump()) if settings.report else Report(),
        menu=settings.menu,
        image=settings.image,
        strict=settings.strict,
        renamed=settings.renamed,
    )


def _check_renamed(root: Path, document: Document, renamed: dict[str, str], problems: Problems) -> None:
    names = [nfc(path.stem) for kind in ("articles", "pages") for path in root.glob(f"content/{kind}/*.md")]
    for old, new in renamed.items():
        if old.casefold() in map(str.casefold, names) or old.casefold() in RESERVED:
            fault = f"the address {old!r} is in use, so it cannot lead to {new!r}."
        elif not _is_address(old):
            fault = f"{old!r} cannot have been an article's name. Write its file's name, without .md."
        elif new not in names:
            fault = f"there is no article {new!r}. Give its present name. {suggest(new, names)}"
        else:
            continue
        problems.error(*document.at("renamed", old), fault)


def _is_address(name: str) -> bool:
    return bool(name) and not re.search(r'[<>:"|?*#%/\\]|[. ]$|\.md$', name)


def is_placeholder(url: str) -> bool:
    """Whether the host is one of those that RFC 2606 keeps for examples."""
    return bool(re.search(r"(^|\.)(example(\.(com|net|org))?|test|invalid)$", urlsplit(url).hostname or ""))


def _is_public(url: str) -> bool:
    return not is_placeholder(url) and urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1")
