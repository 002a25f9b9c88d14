import datetime
from typing import Literal

import pytest
import yaml

from generator.answers.labels import Readings
from generator.config import yaml_tree
from generator.config.dates import parse_date
from generator.config.source import Source
from generator.config.yaml_files import FrenchDate, Settings, parse_yaml, read_yaml, split_front_matter
from generator.decoding import decode
from generator.problems import Problems


class Example(Settings):
    title: str = ""
    published: FrenchDate | None = None
    source: Source | None = None
    unreadable: Literal["wrong", "excluded"] = "wrong"
    size: int = 1
    read: Readings = ()


@pytest.fixture(params=["default", "pure Python"], autouse=True)
def parser(request, monkeypatch):
    if request.param != "default":
        monkeypatch.setattr(yaml_tree, "_LOADER", yaml.BaseLoader)


def messages(text):
    problems = Problems()
    if document := parse_yaml(text, "s", problems):
        document.validate(Example, problems)
    return [str(problem) for problem in problems]


def test_scalars_stay_as_typed():
    document = parse_yaml(
        "a: [no, 1.10, 007, null, '']\nb:\n\nc:\n  - d: 1\n", "s", Problems(), first_line=10
    )
    assert document.data == {"a": ["no", "1.10", "007", "null", ""], "b": None, "c": [{"d": "1"}]}
    assert [document.line("c"), document.line("c", 0, "d"), document.line("b", "absent")] == [13, 14, 11]


def test_aliases_and_merges():
    document = parse_yaml("a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}", "s", Problems())
    assert document.data["d"] == {"b": "1", "c": "3"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("title: a\ntitle: b", "s:2: 'title' is given twice"),
        ("size: 1\ntitel: a", "s:2: unknown key 'titel'. Did you mean 'title'?"),
        ("source:\n  file: a", "s:2: unknown key 'source.file'. Did you mean 'files'?"),
        ("source:\n  path: a", "s:1: 'source.files' is missing"),
        ("read:\n  - path: a\n  - pattern: a", "s:3: unknown key 'read.pattern'. Did you mean 'patterns'?"),
        ("read:\n  patterns: {a: '('}", "s:2: 'read.patterns.a': '(' is not a regular expression"),
        ("unreadable: exclude", "s:1: 'unreadable' cannot be 'exclude'. Did you mean 'excluded'?"),
        ("size: deux", "s:1: 'size' must be a whole number, not 'deux'"),
        ("title:", "s:1: 'title' has no value"),
        ("title: [a]", "s:1: 'title' must be text, not a list"),
        ("source: {files: a, wide: {columns: {a: b}}}", "s:1: 'source.wide.columns.a' must be `key: value`"),
        ("source: ../other/a.jsonl", "s:1: 'source': '../other/a.jsonl' is not inside"),
        ("source: C:\\a.jsonl", "s:1: 'source': 'C:\\\\a.jsonl' is not inside"),
        ("source: {files: a, encoding: zlib}", "s:1: 'source.encoding': 'zlib' is not an encoding"),
        ("source:\n\tfiles: a", "s:2: this line is indented with a tab"),
        ("```yaml\ntitle: a\n```", "s:1: this line is a Markdown fence"),
        ("title: 'a\nsize: 1", "s:1: a quotation mark opens here"),
        ("title: a\nsize 1\nread: []", "s:2: this line is not `key: value`"),
        ("title: !!python/name:os.getcwd a", "s:1: a value that starts with `!`"),
        ("source: {files: raw/{model}.jsonl}", "s:1: the brackets that open here"),
        ("title: a\n---\ntitle: b", "s:2: `---` starts a second document"),
        ("- a", "s:1: expected `key: value` lines"),
        ("title: " + "[" * 99 + "]" * 99, "s:1: this is nested over the limit"),
        ("a: &a [*a]", "s:1: `*a` names no earlier"),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "s:16: with its aliases expanded",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_one_located_message(text, expected):
    (message,) = messages(text)
    assert message.startswith(expected)


def test_every_error_in_one_run():
    assert [message[:3] for message in messages("size: x\nnope: 1\npublished: demain")] == [
        "s:1",
        "s:2",
        "s:3",
    ]


@pytest.mark.parametrize(
    "title",
    [
        "{{ best(accuracy) }} gagne",
        "{{ a }}",
        'Tri : l\'écart de {{ a(model="b") }}',
        "Tri\xa0: bilan",
        "Tri: bilan",
        "Le modèle #1",
        "*Tri* facile",
    ],
)
def test_front_matter_is_read_as_meant(title):
    text = f"---\ntitle: {title}  # à revoir\nstudy: [a, b]\n---\nCorps\n"
    document, body, line = split_front_matter(text, "a.md", problems := Problems())
    assert (document.data, body, line, document.line("study")) == (
        {"title": title, "study": ["a", "b"]},
        "Corps\n",
        5,
        3,
    )
    assert not list(problems)


def test_a_french_colon_in_a_yaml_file():
    assert parse_yaml("a:\n  title: Tri : bilan\nb\xa0:\xa0c", "s", Problems()).data == {
        "a": {"title": "Tri : bilan"},
        "b": "c",
    }


def test_front_matter_absent_or_never_closed():
    document, body, line = split_front_matter("Corps", "a.md", problems := Problems())
    assert (document.data, body, line) == ({}, "Corps", 1)
    assert split_front_matter("---\ntitle: a\n", "a.md", problems) is None
    assert "never closed" in str(*problems)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    path = tmp_path / "s.yaml"
    path.write_bytes("title: L’œuvre à 5 €\r\npublished: 1er août 2026\r\n".encode(encoding))
    example = read_yaml(path, "s", problems := Problems()).validate(Example, problems)
    assert (example.title, example.published) == ("L’œuvre à 5 €", datetime.date(2026, 8, 1))
    assert [problem.severity for problem in problems] == ["note"] * (encoding == "cp1252")


def test_two_encodings_in_one_text_are_refused():
    decode("été\n".encode() + "été".encode("cp1252"), "a.md", problems := Problems())
    assert str(*problems).startswith("a.md:2: this line is not UTF-8")


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-25",
        "2026/12/25",
        "25/12/2026",
        "25.12.2026",
        "25 décembre 2026",
        "Vendredi 25 DEC. 2026",
        "le 25\xa0de\u0301cembre 2026 à 9 h 30",
        "2026-12-25T23:00:00+01:00",
    ],
)
def test_date(text):
    assert parse_date(text) == datetime.date(2026, 12, 25)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/12/2026", "ambiguous"),
        ("25/12/26", "not a date"),
        ("12/25/2026", "Write 2026-12-25"),
        ("3 jui 2026", "not a date"),
        ("2026-02-30", "calendar"),
    ],
)
def test_a_doubtful_date_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_date(text)


@pytest.mark.parametrize("head", ["a: |", "a:\xa0|", "b:\n  a: | # note", "b:\n- a: &x |", "b:\n  - |"])
def test_block_text_stays_as_typed(head):
    lines = ["Attention\xa0:\xa0corpus fictif.", "", "Note :\u202fdeux"]
    text = "\n".join([head, *(f"    {line}" for line in lines), "titre\xa0:\xa0T"])
    data = parse_yaml(text, "s", Problems()).data
    assert data.pop("titre") == "T"
    while not isinstance(data, str):
        (data,) = data.values() if isinstance(data, dict) else data
    assert data == "\n".join([*lines, ""])
