"""What every page knows of its site."""

from collections.abc import Mapping
from dataclasses import field

from generator.data_classes import immutable


@immutable
class Report:
    """Where readers report errors. `github` and `gitlab` are a project's address, with no final slash."""

    github: str = ""
    gitlab: str = ""
    email: str = ""


@immutable
class Site:
    title: str
    url: str  # ends with a slash
    description: str = ""
    byline: str = ""
    report: Report = field(default_factory=Report)
    menu: tuple[str, ...] = ()  # the plain pages that the header links to
    image: str = ""  # the picture shown with a shared link, by its path from the top of the site
    strict: bool = False  # warnings fail a build
    renamed: Mapping[str, str] = field(default_factory=dict)  # each article's former name to its present one


@immutable
class Chrome:
    site: Site
    pages: tuple[tuple[str, str], ...] = ()  # the name and title of each plain page
    drafts: bool = False

    @property
    def menu(self) -> list[tuple[str, str]]:
        titles = dict(self.pages)
        return [(name, titles[name]) for name in self.site.menu if name in titles]
