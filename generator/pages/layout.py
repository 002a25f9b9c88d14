"""A template rendered at its place in the site."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from generator.components.filters import plain
from generator.components.theme import Theme
from generator.pages.model import Chrome

File = tuple[str, bytes]

# XML has no way to write these, and UTF-8 none to write half a surrogate pair.
_CONTROLS = bytes(byte for byte in range(32) if byte not in b"\t\n\r")
_UNWRITABLE = f"[{_CONTROLS.decode()}\ud800-\udfff\ufffe\uffff]"


class Layout(NamedTuple):
    theme: Theme
    chrome: Chrome

    def address(self, path: str) -> str:
        """The public address of a file."""
        return self.chrome.site.url + quote(path.removesuffix("index.html"))

    def page(
        self, template: str, path: str, title: str = "", description: str = "", **context: object
    ) -> File:
        """`listed` and `draft`, if given, keep the page from search engines."""
        common = {
            "site": self.chrome.site,
            "chrome": self.chrome,
            "root": "../" * path.count("/"),
            "path": path,
            "address": self.address(path),
            "title": plain(title),
            "description": plain(description),
            "draft": False,
            "listed": True,
        }
        return path, _encoded(self.theme.render(template, **(common | context)))


def _encoded(text: str) -> bytes:
    """Searching a page's bytes is far quicker than the pattern, which nearly no page needs."""
    with suppress(UnicodeEncodeError):
        data = text.encode()
        if not any(byte in data for byte in _CONTROLS) and "\ufffe" not in text and "\uffff" not in text:
            return data
    return re.sub(_UNWRITABLE, "\ufffd", text).encode()
