"""Finds what looks like an API key in a file that is about to be published."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import chain, islice

from generator.config.folder import StudyFile, StudyFolder
from generator.config.study import Study
from generator.data_classes import immutable
from generator.problems import ProblemError, Problems

NOT_A_KEY = "not_a_key"
_BLOCK = 1 << 18  # it stays in the processor's cache from one pattern to the next
_OVERLAP = 1024  # longer than any match
_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"PAR1")
_SHOWN = 5  # for each file


def _pattern(prefix: str, rest: str) -> bytes:
    """The prefix comes first, so that the search runs at the speed of `bytes.find`.

    It must start a word ("task-…" holds no key), where JSON's `\\n` counts as a space.
    """
    start = rf"(?:(?<![A-Za-z0-9]{prefix})|(?<=\\[nrt]{prefix}))"
    return f"{prefix}{start}{rest}".encode()


_RANDOM = r"(?=[\w-]{0,200}?[A-Za-z0-9]{20})[\w-]{20,400}"
_ASSIGNED = r"""[\\"' ]{0,4}[:=][\\"' ]{0,4}(?=[A-Za-z]{0,200}[0-9])[A-Za-z0-9]{24,400}"""
_GOOGLE = _pattern("AIza", r"[\w-]{35}(?![\w+/-])")
# Compiled when they are first needed, which in most builds is never.
_PATTERNS = (
    _pattern("sk-", _RANDOM),  # OpenAI, Anthropic, OpenRouter, DeepSeek
    _pattern("hf_", r"[A-Za-z0-9]{30,400}"),
    _pattern("gsk_", r"[A-Za-z0-9]{30,400}"),  # Groq
    _pattern("xai-", r"[A-Za-z0-9]{30,400}"),
    _pattern("gh", r"[pousr]_[A-Za-z0-9]{30,400}"),
    _pattern("github_pat_", _RANDOM),
    _pattern("AKIA", r"[A-Z0-9]{16}(?![\w+/-])"),  # Amazon
    _pattern("Bearer ", _RANDOM),
    _pattern("api_key", _ASSIGNED),
    _pattern("API_KEY", _ASSIGNED),
    rb"PRIVATE KEY-----(?:\s|\\[rn]){1,8}[A-Za-z0-9+/]{20,64}",
)
# Keys have twenty of these in a row, but for some of Google's. Most text has not, and one pass tells.
_RUN = b"k" * 20
_KEY_CHARACTERS = re.sub(rb"[A-Za-z0-9]", b"k", bytes(range(256)))


@immutable
class Suspect:
    line: int
    mark: str  # the start of its SHA-256: it names the string without disclosing it
    member: str = ""  # its file within a zip


def check_keys(study: Study, names: Iterable[str], problems: Problems) -> None:
    setting = study.settings.get(NOT_A_KEY) or ()
    cleared = {setting} if isinstance(setting, str) else set(setting)
    skipped = study.withheld | {file.name for name in cleared for file, _ in study.folder.match(name)}
    for file in (study.folder.files[name] for name in names if name not in skipped):
        for found in islice((s for s in _suspects(file, study.folder) if s.mark not in cleared), _SHOWN):
            where = f"line {found.line} of its member {found.member!r}" if found.member else "this line"
            message = (
                f"{where} holds what looks like an API key, which the dataset would publish. Revoke the key "
                f"and remove it. If it is no secret, add `{NOT_A_KEY}: [{found.mark}]` to {study.place()[0]}."
            )
            problems.error(file.relpath, 1 if found.member else found.line, message)


def _suspects(file: StudyFile, folder: StudyFolder) -> Iterator[Suspect]:
    """Gzip files, zips (workbooks and Inspect logs among them), Parquet and UTF-16 text are looked into."""
    with file.path.open("rb") as stream:
        if stream.peek(4).startswith(_PACKED):
            from generator.readers.unpacking import unpacked  # every reader, which a prose edit does without

            # A file that only starts like an archive, or is damaged, is then searched as it is.
            with suppress(ProblemError):
                for member, blocks in unpacked(file, folder):
                    yield from _search(blocks, member)
                return
        yield from _search(iter(partial(stream.read, _BLOCK), b""))


def _search(blocks: Iterator[bytes], member: str = "") -> Iterator[Suspect]:
    window, start, line = b"", 0, 1
    for block in chain(_narrow(blocks), [b""]):
        window += block
        # What starts near the end may be cut: it waits for the next block.
        end = max(start, len(window) - _OVERLAP) if block else len(window)
        matches = (m for pattern, *span in _searches(window, start) for m in pattern.finditer(window, *span))
        for match in sorted((m for m in matches if m.start() < end), key=re.Match.start):
            line, start = line + window.count(b"\n", start, match.start()), match.start()
            yield Suspect(line, sha256(match[0]).hexdigest()[:12], member)
        line += window.count(b"\n", start, end)
        start = min(end, 2)  # what a pattern looks back at
        window = window[end - start :]


def _searches(window: bytes, start: int) -> Iterator[tuple[re.Pattern[bytes], int, int]]:
    """Each pattern, with the parts of the window where it could match."""
    yield re.compile(_GOOGLE), start, len(window)
    marked, spans = window.translate(_KEY_CHARACTERS), list[list[int]]()
    place = marked.find(_RUN, start)
    while place >= 0:
        if spans and place - _OVERLAP <= spans[-1][1]:
            spans[-1][1] = place + 2 * _OVERLAP
        else:
            spans.append([max(start, place - _OVERLAP), place + 2 * _OVERLAP])
        place = marked.find(_RUN, place + _OVERLAP)
    yield from ((re.compile(pattern), first, last) for pattern in _PATTERNS for first, last in spans)


def _narrow(blocks: Iterator[bytes]) -> Iterable[bytes]:
    first = next(blocks, b"")
    if not first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return chain([first], blocks)
    return (text.encode() for text in codecs.iterdecode(chain([first], blocks), "utf-16", "replace"))
