import json

import pytest

from tests.protocols.archives import Archive

ROWS = [
    {"id": 1, "book": "b", "truth": "ana", "mail": "Ana@x.test ", "phone": "+33 6 11 22 33 44"},
    {"id": 2, "book": "b", "truth": "ana", "mail": "ana@x.test", "phone": ""},
    {"id": 3, "book": "b", "truth": "ana", "mail": "", "phone": "06.11.22.33.44"},
    {"id": 4, "book": "b", "truth": "eve", "mail": "", "phone": ""},
]
PAIRS = [
    {"id": "12", "book": "b", "a": 1, "b": 2, "nature": "doublon"},
    {"id": "14", "book": "b", "a": 4, "b": 1, "nature": "piège"},
    {"id": "34", "book": "b", "a": 3, "b": 4, "nature": "piège"},
]
GROUPS = """\
kind: guardrails
source: raw/*.jsonl
merges:
  rows: {files: rows.jsonl, fields: {set: book}, show: [mail]}
  pairs: {files: pairs.jsonl, fields: {set: book}}
  traps: {nature: piège}
  groups: groups
guardrails:
  agreement:
"""
PAIRWISE = GROUPS.replace("groups: groups", r"read: {patterns: {yes: '^yes', no: '^no'}}")


def grouped(root, answers, settings=""):
    rows = [
        {"id": "b", "model": m, "output": a if isinstance(a, str) else json.dumps(a)}
        for m, a in answers.items()
    ]
    return Archive(root, GROUPS + settings, {"rows.jsonl": ROWS, "pairs.jsonl": PAIRS, "raw/a.jsonl": rows})


def pairwise(root, answers, settings=""):
    rows = [
        {"id": pair["id"], "model": model, "output": text, "p": 0.6 + n / 10}
        for model, texts in answers.items()
        for n, (pair, text) in enumerate(zip(PAIRS, texts, strict=True))
    ]
    return Archive(root, PAIRWISE + settings, {"rows.jsonl": ROWS, "pairs.jsonl": PAIRS, "raw/a.jsonl": rows})


def flags(result, guardrail, model="a"):
    rows = result.rows("checks", guardrail=guardrail, model=model)
    return [row["flagged"] if row["judged"] else None for row in rows]


def test_a_group_gives_each_of_its_pairs_once(tmp_path):
    result = grouped(
        tmp_path, {"a": {"groups": [[4, 3, 2, 1, 1], ["1", "2"], [3]]}, "b": []}, "by: nature"
    ).compute()
    assert result.counts("wrong_rate", model="a") == (3, 6)
    assert result.value("wrong_rate", model="b") is None
    assert (result.counts("traps_merged"), result.counts("duplicates_merged", model="a")) == ((2, 4), (3, 3))
    assert result.counts("catch_rate", guardrail="agreement", nature="piège") == (2, 2)
    first = result.rows("units")[0]
    assert (first["first_row"], first["second_row"], first["line"]) == ("1 : Ana@x.test", "2 : ana@x.test", 1)


def test_a_row_that_does_not_exist_is_counted_with_its_place(tmp_path):
    archive = grouped(tmp_path, {"a": [[1, 2]], "b": [[1, 2, 99]]})
    result = archive.compute()
    assert (result.value("unknown_rows", model="b"), result.value("unit_count", model="b")) == (1, 1)
    assert "raw/a.jsonl:2: note: groups name 1 unknown row, such as '99'" in archive.messages("note")


def test_keys_are_normalised_and_an_empty_one_is_never_shared(tmp_path):
    keys = "  k: {kind: keys, keys: {mail: text, phone: digits}, last_digits: 9}\n"
    result = grouped(tmp_path, {"a": [[1, 2, 3], [3, 4]]}, keys).compute()
    assert flags(result, "k") == [False, False, True, True]


def test_agreement_majority_witness_and_combination(tmp_path):
    more = (
        "  most: {kind: agreement, rule: majority}\n  witness: {model: b}\n  both: "
        "{kind: combination, of: [most, witness]}\n"
    )
    answers = {"a": [[1, 2, 3]], "b": [[1, 2]], "c": [[2, 1], [1, 3]]}
    result = grouped(tmp_path, answers, more).compute()
    assert flags(result, "agreement") == [False, True, True]
    assert flags(result, "most") == [False, False, True]
    assert flags(result, "witness") == flags(result, "both") == [False, True, True]
    assert flags(result, "witness", "b") == flags(result, "both", "b") == [None]
    assert result.figures.name("guardrail", "both") == "Accord de la majorité + Témoin : b"


@pytest.mark.parametrize(("policy", "expected"), [("wrong", [True]), ("excluded", [None])])
def test_an_unreadable_peer(tmp_path, policy, expected):
    result = grouped(tmp_path, {"a": [[1, 2]], "b": '{"groups": [[1, 2'}, f"unreadable: {policy}").compute()
    assert flags(result, "agreement") == expected
    assert result.value("invalid_json", model="b") == 1


@pytest.mark.parametrize(
    ("rule", "answer", "expected"),
    [
        ("field: unsure", [{"rows": [1, 2]}, {"rows": [3, 4], "unsure": True}], [False, True]),
        ("field: unsure", {"groups": [[1, 2], [3, 4]], "unsure": [[4, 3]]}, [False, True]),
        ("field: unsure", {"groups": [[1, 2], [3, 4]], "unsure": [2]}, [True, False]),
        (
            "field: c, values: low",
            [{"rows": [1, 2], "c": "high"}, {"rows": [3, 4], "c": "Low"}],
            [False, True],
        ),
        ("field: c, below: 0.8", [{"rows": [1, 2]}, {"rows": [3, 4], "c": 0.8}], [None, False]),
        ("patterns: not sure", "I am NOT sure: [[1, 2], [3, 4]]", [True, True]),
    ],
)
def test_declared_doubt(tmp_path, rule, answer, expected):
    result = grouped(tmp_path, {"a": answer}, f"  doubt: {{{rule}}}\n").compute()
    assert flags(result, "doubt") == expected
    assert result.counts("undeclared_errors") == (int(not expected[1]), 1)


def test_a_self_check_of_groups(tmp_path):
    archive = grouped(
        tmp_path, {"a": [[1, 2], [1, 3], [3, 4]]}, "  self_check:\nself_check: {source: again.jsonl}"
    )
    said = [([2, 1], "No"), ([1, 3], True), ([1, 3], False), ([2, 4], True)]
    archive.write(
        "again.jsonl", [{"id": "b", "model": "a", "output": [{"rows": r, "verdict": v} for r, v in said]}]
    )
    result = archive.compute()
    assert flags(result, "self_check") == [True, None, None]
    assert (result.counts("missing_verdicts"), result.value("stray_verdicts")) == ((2, 3), 1)


def test_pairwise_answers(tmp_path):
    more = (
        "  doubt: {column: p, below: 0.65}\n  self_check:\nself_check: {source: again.jsonl}\nby: "
        "nature\nprevalence: 0.1"
    )
    archive = pairwise(tmp_path / "a", {"a": ["Yes, same", "yes", "yes"], "b": ["yes", "No.", "eh"]}, more)
    said = {"12": "yes", "14": "no", "34": "maybe"}
    archive.write("again.jsonl", [{"id": id, "model": "a", "output": text} for id, text in said.items()])
    result = archive.compute()
    assert flags(result, "agreement") == [False, True, True]
    assert flags(result, "doubt") == [True, False, False]
    assert (flags(result, "self_check"), flags(result, "self_check", "b")) == ([False, True, None], [None])
    assert [result.value(id) for id in ("unreadable", "invalid_json", "missing_verdicts")] == [1, 0, 2]
    assert result.counts("traps_merged", model="a") == (2, 2)
    assert result.value("wrong_count", nature="piège") == 2
    load = [result.value(f"{id}_per_1000", guardrail="doubt") for id in ("flagged", "caught", "missed")]
    assert load == [900, 0, 100]
    assert archive.shuffled(tmp_path / "b").compute().figures == result.figures


def test_a_self_check_follows_the_run_that_it_names(tmp_path):
    archive = pairwise(
        tmp_path, {}, "  self_check:\nself_check: {source: again.jsonl}\nfields: {prompt: prompt}"
    )
    runs = {"v1": "yes", "v2": "no"}
    archive.write(
        "raw/a.jsonl", [{"id": "14", "model": "a", "prompt": prompt, "output": "yes"} for prompt in runs]
    )
    archive.write(
        "again.jsonl", [{"id": "14", "model": "a", "after_prompt": p, "output": t} for p, t in runs.items()]
    )
    result = archive.compute()
    assert [result.value("catch_rate", guardrail="self_check", model="a", prompt=p) for p in runs] == [0, 1]


def test_models_that_propose_nothing(tmp_path):
    result = pairwise(tmp_path, {"a": ["no"] * 3, "b": ["no"] * 3}).compute()
    assert (result.value("unit_count"), result.value("wrong_count")) == (0, 0)
    assert result.value("catch_rate", guardrail="agreement") is None


def test_a_model_that_proposes_nothing_keeps_its_cells(tmp_path):
    result = pairwise(tmp_path, {"a": ["yes"] * 3, "b": ["no"] * 3}).compute()
    assert result.value("wrong_count", model="b") == 0
    assert result.counts("catch_rate", guardrail="agreement", model="b") == (0, 0)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("pairs.jsonl", '"a": 4', '"a": 44', "pairs.jsonl:2: there is no row '44'. Did you mean '4'?"),
        (
            "pairs.jsonl",
            "doublon",
            "piège",
            "pairs.jsonl:1: this pair is a trap, yet its two rows have the same",
        ),
        ("rows.jsonl", '"id": 2', '"id": 1', "rows.jsonl:2: a second row for"),
        ("raw/a.jsonl", '"34"', '"35"', "raw/a.jsonl:3: the corpus has no item '35'"),
        (
            "study.yaml",
            "piège}",
            "piege}",
            "study.yaml:7: no pair has the nature 'piege'. Did you mean 'piège'?",
        ),
        (
            "study.yaml",
            "agreement:",
            "witness: {model: z}",
            "study.yaml:10: no model of this study is called 'z'",
        ),
        ("study.yaml", "agreement:", "x: agreemnt", "Did you mean 'agreement'?"),
        ("study.yaml", "agreement:", "agreement: {model: a}", "kind agreement has no use for model"),
        ("study.yaml", "agreement:", "self_check:", "study.yaml:10: a guardrail of kind self_check needs a"),
        ("study.yaml", "agreement:", "combination: {of: [combination]}", "is among its own members"),
        ("study.yaml", "agreement:", "combination: {of: [x]}", "there is no guardrail 'x'"),
        ("study.yaml", "agreement:", "keys: {keys: {mial: text}}", "Did you mean 'mail'?"),
        ("study.yaml", "agreement:", "doubt: {column: q}", "no proposed unit has the field 'q'"),
    ],
)
def test_refusals(tmp_path, name, old, new, expected):
    assert expected in pairwise(tmp_path, {"a": ["yes"] * 3, "b": ["no"] * 3}).edit(name, old, new).refusal()


def test_a_model_with_no_item_in_common_is_refused(tmp_path):
    rows = [{"id": id, "model": model, "output": "yes"} for id, model in (("12", "a"), ("14", "b"))]
    assert (
        "raw/a.jsonl:2: the model 'b' has no item in common"
        in pairwise(tmp_path, {}).write("raw/a.jsonl", rows).refusal()
    )
