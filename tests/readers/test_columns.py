import pytest

from generator.readers.rows import Row
from tests.publications import jsonl


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a.b[-1].c", 2),
        ("a.b.0.c", 1),
        ("swap = True.v1.5", "x"),
        ('["swap = True"]["v1.5"]', "x"),
        ("A.B[0].C", 1),
        ("nothing.inside", None),
        ("a.b[2].c", "default"),
        ("a.z", "default"),
    ],
)
def test_a_field_by_its_path(path, expected):
    data = {"a": {"b": [{"c": 1}, {"c": 2}]}, "swap = True": {"v1.5": "x"}, "nothing": None}
    assert Row(data, "a.json", 1).get(path, "default") == expected


def test_a_path_captures_fields(study):
    study.write("raw/gpt/cot/r.jsonl", jsonl([{"id": 1, "model": "long-name"}]))
    source = {"files": "raw/{model}/{prompt}/r.jsonl", "constants": {"task": "t"}}
    assert study.table("model", "prompt", "task", **source) == [("gpt", "cot", "t")]
    assert study.rows(**source)[0].data == {"id": 1, "model": "gpt", "prompt": "cot", "task": "t"}


def test_a_file_matched_twice_is_read_once(study):
    assert len(study.write("a.jsonl", jsonl([{"id": 1}])).rows(files=["*.jsonl", "a.*"])) == 1


def test_no_matching_file_names_the_nearest(study):
    error = study.write("raw/a.jsonl", "").refusal(files="raw/a.json")
    assert error == "study.yaml:1: no file matches 'raw/a.json'. Did you mean 'raw/a.jsonl'?"


def test_a_wide_table(study):
    study.write("a.csv", "id;gold;Alpha;beta\n1;oui;oui;\n")
    found = study.table("id", "model", "output", wide=["alpha", "beta"])
    assert found == [("1", "alpha", "oui"), ("1", "beta", "")]
    assert "Did you mean 'beta'?" in study.refusal(wide=["betta"])


def test_several_answers_in_records_that_have_no_id(study):
    study.write(
        "t.json", '[{"r": {"x": "a", "y": "b"}, "label": 1}, {"r": {"x": "c", "y": "d"}, "label": 0}]'
    )
    source = {
        "files": "{task}.json",
        "position": "n",
        "wide": {"columns": {"r.x": {"order": "direct"}, "r.y": {"order": "swapped"}}, "value": "text"},
        "compose": {"id": "{task}-{n}-{order}"},
        "recode": {"label": {"1": "oui", "0": "non"}},
    }
    assert study.table("id", "text", "label", **source) == [
        ("t-1-direct", "a", "oui"),
        ("t-1-swapped", "b", "oui"),
        ("t-2-direct", "c", "non"),
        ("t-2-swapped", "d", "non"),
    ]


def test_a_missing_field_is_located_and_its_flood_is_counted(study):
    study.write(
        "a.jsonl", jsonl([{"id": 0, "output": "x"}, *({"id": n, "outptu": "x"} for n in range(1, 101))])
    )
    columns = study.columns("id", "output")
    assert (columns["id"], columns["output"], columns.line) == ([0], ["x"], [1])
    assert study.errors[0] == "a.jsonl:2: this row has no field 'output'. Did you mean 'outptu'?"
    assert len(study.errors) == 6
    assert study.errors[-1].endswith("(94 more like this.)")


def test_an_optional_field_that_only_a_late_row_has(study):
    study.write(
        "a.jsonl", jsonl([*[{"id": "x" * 50}] * 5000, {"id": "y", "usage": {"cost": 2}}, {"id": "z"}])
    )
    study.write("b.jsonl", jsonl([{"id": "z"}]))
    columns = study.columns("id", optional=["usage.cost", "usage.tokens", "latency"])
    assert columns["usage.cost"] == [None] * 5000 + [2, None, None]
    assert "latency" not in columns
    assert "usage.tokens" not in columns
    assert columns.place(5000) == ("data/s/a.jsonl", 5001)


def test_equal_strings_are_shared_and_equal_numbers_keep_their_type(study):
    study.write("a.jsonl", jsonl({"model": "alpha", "x": x} for x in ("1", 1, True, 1.0, [1])))
    columns = study.columns("model", "x")
    assert len(set(map(id, columns["model"]))) == 1
    assert columns.texts("x") == ["1", "1", "true", "1", "[1]"]


def test_progress_adds_up_to_the_size_of_the_files(study):
    content = jsonl([{"id": "x" * 50}] * 5000)
    steps = []
    study.write("a.jsonl", content).columns("id", progress=steps.append)
    assert len(steps) > 1
    assert sum(steps) == len(content)


def test_an_ambiguous_number_is_settled_by_its_column_or_refused(study):
    assert study.write("a.csv", "id;x\n1;1,234\n2;0,5\n").columns("x").numbers("x", study.problems) == [
        1.234,
        0.5,
    ]
    study.write("a.csv", "id;x\n1;2\n2;1,234\n").columns("x").numbers("x", study.problems)
    assert study.errors[0].startswith("a.csv:3: x: '1,234' is ambiguous")
