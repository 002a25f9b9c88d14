"""A page's tree, which the link check and the search index share."""

from lxml import etree

Page = etree._Element


def parse(html: bytes) -> Page:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    page = etree.fromstring(html, parser) if html.strip() else None
    return etree.Element("html") if page is None else page
