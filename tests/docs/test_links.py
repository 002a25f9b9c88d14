import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.manual import PAGES, tokens
from tests.publications import PROJECT


@cache
def anchors(page):
    """As GitHub makes them from headings."""
    found, seen, stream = set(), Counter(), tokens(page)
    for place, token in enumerate(stream):
        if token.type == "heading_open":
            text = "".join(child.content for child in stream[place + 1].children)
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found


def links(page):
    """Each relative link or image, with the file that it leads to and its anchor."""
    for token in tokens(page):
        for child in token.children or ():
            address = child.attrs.get("href") or child.attrs.get("src")
            if address and not (parts := urlsplit(address)).scheme:
                target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
                yield address, target, unquote(parts.fragment)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_links_and_anchors_resolve(page):
    broken = [
        address
        for address, target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_every_page_can_be_reached_from_the_readme():
    reached, waiting = set(), [PROJECT / "README.md"]
    while waiting:
        reached.add(page := waiting.pop())
        found = (target / "README.md" if target.is_dir() else target for _, target, _ in links(page))
        waiting += [target for target in found if target in PAGES and target not in reached]
    assert not set(PAGES) - reached
