"""Checks every link between the files of a site, and every anchor."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from generator.config.folder import locate, relpath_of
from generator.data_classes import immutable
from generator.pages.parsing import Page
from generator.problems import Problems, suggest

_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_ROWS = re.compile(r"donnees/[^/]+/lignes(/index\.html)?")
_WITHDRAWAL = "avis-de-retrait"  # the id that marks a withdrawn page, where any anchor leads to the notice


@immutable
class PageLinks:
    ids: tuple[str, ...]
    links: tuple[str, ...]  # within the site, as written
    remote: tuple[str, ...] = ()  # what the page loads from elsewhere


def scan(path: str, page: Page) -> PageLinks:
    # One query each: libxml2 merges a union in quadratic time.
    queries = ("/descendant::*/@id", "/descendant::*/@href", "/descendant::*/@src")
    ids, hrefs, sources = (page.xpath(query, smart_strings=False) for query in queries)
    styles = [link.get("href", "") for link in page.iter("link") if link.get("rel") == "stylesheet"]
    inner = tuple(link for link in _checked_parts(path, (*hrefs, *sources)) if not _SCHEME.match(link))
    return PageLinks(tuple(ids), inner, tuple(filter(_REMOTE.match, (*sources, *styles))))


def _checked_parts(page: str, links: Iterable[str]) -> dict[str, None]:
    """The evidence page reads its fragment itself: it is a figure's id, not an anchor."""

    @cache  # The figures of a page all lead to the same few files.
    def is_rows(address: str) -> bool:
        return "lignes" in address + page and bool(_ROWS.fullmatch(_resolve(page, address)[1]))

    parts: dict[str, None] = {}
    for link in map(str.strip, links):
        address, _, fragment = link.partition("#")
        parts[address if fragment.startswith("chiffre=") or is_rows(address) else link] = None
    return parts


def check(
    scans: Mapping[str, PageLinks], paths: Collection[str], problems: Problems, root: Path | None = None
) -> None:
    """With `root`, a fault is reported where the publication wrote the link."""
    known = frozenset(paths)
    ids = {page: frozenset(found.ids) for page, found in scans.items()}
    for page, found in scans.items():
        for link in found.links:
            if fault := _fault(page, link, known, ids):
                problems.error(*_origin(root, page, link), f"the link {_as_written(link)!r} {fault}")
        for link in found.remote:
            message = f"this loads {link} from a third party. Put a copy in content/static/ and link to that."
            problems.warning(*_origin(root, page, link), message)


def _as_written(link: str) -> str:
    """Without the name of the index, which the build adds."""
    return re.sub(r"(?<=/)index\.html(?=$|[#?])", "", unquote(link))


def _resolve(page: str, link: str) -> tuple[str, str, str]:
    """A link's address, the path that it names, and its fragment."""
    address, _, fragment = link.partition("#")
    address = unquote(address.partition("?")[0])
    folder = "" if address.startswith("/") else page[: page.rfind("/") + 1]
    return address, posixpath.normpath(folder + address) if address else page, unquote(fragment)


def _fault(page: str, link: str, paths: frozenset[str], ids: Mapping[str, frozenset[str]]) -> str:
    address, target, fragment = _resolve(page, link)
    if address.startswith("/"):
        relative = "../" * page.count("/") + link.lstrip("/")
        return f"would break under a sub-path or opened as a file. Write {relative!r}."
    if target not in paths:
        target = posixpath.normpath(f"{target}/index.html")
    if target not in paths:
        folder = posixpath.dirname(page)
        reachable = (posixpath.relpath(f"/{path}", f"/{folder}") for path in paths if not _ROWS.match(path))
        hint = suggest(
            address.removesuffix("index.html"),
            (path.removesuffix("index.html") or "./" for path in reachable),
        )
        return f"leads to no file of the site (drafts are left out). {hint}"
    if fragment and target in ids and ids[target].isdisjoint((fragment, _WITHDRAWAL)) and fragment != "top":
        return f"names an anchor that {target} lacks. {suggest(fragment, ids[target])}"
    return ""


def _origin(root: Path | None, page: str, link: str) -> tuple[str, int]:
    """The article or template that holds a link, or else the page that shows it."""
    if root is None:
        return f"site/{page}", 1
    name = page.removesuffix("/index.html")
    own = [
        file
        for kind in ("articles", "pages")
        if (file := locate(root, f"content/{kind}/{name}.md")).is_file()
    ]
    others = [*sorted(root.glob("content/*/*.md")), *sorted(root.glob("templates/**/*.html"))]
    # On another page, the build has changed the way up to the top of the site.
    core = re.sub(r"^(\.\./)+", "", _as_written(link)) or link
    written = re.compile(rf"(?:\]\(|\]:\s|=\"|\}}\}})[\s<./]*{re.escape(core)}(?:index\.html)?(?![\w/-])")
    for file in (*own, *others):
        text = unquote(file.read_text(encoding="utf-8", errors="replace").replace("%0A", ""))
        if found := written.search(text):
            return relpath_of(file, root), text.count("\n", 0, found.end()) + 1
    return (relpath_of(own[0], root) if own else f"site/{page}"), 1
