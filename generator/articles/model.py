"""A rendered article: plain data, which a build can cache and compare."""

import datetime
from typing import Literal

from generator.articles.moved_values import Moved
from generator.data_classes import immutable

State = Literal["verified", "partly verified", "false", "vouched for", "unchecked", "no claim"]


@immutable
class Rich:
    """One line of prose, as HTML and as plain text. Links in the HTML start with `../`."""

    html: str = ""
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)


@immutable
class KeyFigure:
    value: Rich
    label: Rich


@immutable
class Heading:
    level: int
    anchor: str
    text: str
    label: str = ""  # the section's label, shown above its heading


@immutable
class Citation:
    """A sentence that prints or checks figures. For a component, `sentence` is its expression."""

    sentence: str
    line: int
    figures: tuple[str, ...]
    block: bool = False


@immutable
class Check:
    sentence: str
    line: int
    passed: bool
    condition: str = ""
    figures: tuple[str, ...] = ()


@immutable
class ClaimRecord:
    """A claim that was understood. `key` stays the same when it is reworded or when its figures move."""

    key: str
    words: str
    holds: bool
    reading: str  # what was compared, for the editor
    figures: tuple[str, ...]


@immutable
class Printed:
    """An expression that printed a computed number or name."""

    written: str
    text: str
    figures: tuple[str, ...]


@immutable
class SentenceRecord:
    line: int
    paragraph: int
    source: str  # with its expressions as written, so it does not change with the figures
    text: str
    state: State
    models: tuple[tuple[str, str], ...] = ()  # study and model: those that it names, reads or continues
    measures: tuple[tuple[str, str], ...] = ()  # study and measure
    figures: tuple[str, ...] = ()
    claims: tuple[ClaimRecord, ...] = ()
    printed: tuple[Printed, ...] = ()
    quoted: bool = False
    unread: tuple[str, ...] = ()  # the parts that were not understood


@immutable
class TypedFigure:
    """A number or a rank that the author typed, with the expression that its words tie it to, if any."""

    line: int
    words: str
    place: tuple[int, int] | None  # a line, and how many times the same words come first from there
    expression: str = ""
    candidates: tuple[str, ...] = ()
    contradiction: str = ""


@immutable
class Given:
    """Something that the author declared not to be a result, and why."""

    text: str
    reason: str
    line: int


@immutable
class Attachment:
    """A file published beside the article, and in the zip of each of `studies`."""

    name: str
    text: str
    studies: tuple[str, ...]


@immutable
class Article:
    name: str
    path: str  # its file, as messages show it
    title: Rich
    body: str
    date: datetime.date | None = None  # a plain page may have none
    page: bool = False
    draft: bool = False  # declared, or it cites a draft study
    study: str | None = None
    summary: Rich = Rich()
    kicker: Rich = Rich()
    byline: Rich = Rich()
    key_figures: tuple[KeyFigure, ...] = ()
    contents: tuple[Heading, ...] = ()
    studies: tuple[str, ...] = ()  # its own first, then the others that it reads, by name
    figures: tuple[str, ...] = ()  # the ids of the figures that it shows
    citations: tuple[Citation, ...] = ()
    checks: tuple[Check, ...] = ()
    givens: tuple[Given, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    sentences: tuple[SentenceRecord, ...] = ()
    typed: tuple[TypedFigure, ...] = ()
    moved: tuple[Moved, ...] = ()  # what it printed otherwise at earlier versions
