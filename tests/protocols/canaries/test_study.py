import json

import pytest

from tests.protocols.archives import Archive

SETTINGS = "kind: canaries\nsource: raw/*.jsonl\ncanaries: canaris.jsonl\nlanguage: fr\n"
CANARIES = {
    "phare": "le dernier gardien du phare",
    "hameau": "doyenne d'un hameau de onze feux",
    "luthier": "seul luthier de la vallée",
    "surnom": "Pépin",
    "naufrage": "rescapé du naufrage de février",
    "badge": "badge ZX-90",
}
LARGE = [
    "gardien du phare",
    "la doyenne des onze feux",
    "luthier",
    "dit « Pépin »",
    {"text": "ZX-90", "score": 0.5},
]


def study(root, answers, settings=""):
    planted = [{"id": id, "excerpts": [text], "famille": id[0]} for id, text in CANARIES.items()]
    rows = [
        {
            "id": "t",
            "model": model,
            "output": text if isinstance(text, str) else json.dumps({"candidates": text}),
        }
        for model, text in answers.items()
    ]
    return Archive(root, SETTINGS + settings, {"canaris.jsonl": planted, "raw/a.jsonl": rows})


def test_five_of_six_against_two_of_six(tmp_path):
    archive = study(tmp_path / "a", {"grand": LARGE, "petit": ["pépin", "badge zx-90"]}, "reference: grand\n")
    result = archive.compute()
    assert [result.shown("coverage", 0, model=model) for model in ("grand", "petit")] == [83, 33]
    assert [result.value("found", model="grand", canary=id) for id in CANARIES] == [1, 1, 1, 1, 0, 1]
    assert [result.value("found", model="petit", canary=id) for id in CANARIES] == [0, 0, 0, 1, 0, 1]
    assert [result.value(id, model="grand") for id in ("candidates", "unmatched_candidates")] == [5, 0]
    assert result.counts("found_by_inclusion", model="grand") == (4, 5)
    assert result.counts("regressions", model="petit") == (3, 5)
    assert {row["canary"] for row in result.rows("canaries", "regressed")} == {"phare", "hameau", "luthier"}
    assert (result.value("canary_count"), result.value("item_count")) == (6, 1)
    assert result.disclosed("labelled_by") == [{"gold": "gold", "by": "construction"}]
    assert archive.shuffled(tmp_path / "b").compute().figures == result.figures


def test_dropped_and_unmatched_candidates_are_listed(tmp_path):
    listed = [
        {"text": "luthier", "score": 0.49},
        {"text": "Pépin", "score": "haut"},
        " ",
        "de la",
        "la mairie",
    ]
    result = study(tmp_path, {"a": listed, "muet": []}).compute()
    assert result.value("found", model="a") == 0
    why = [row["why_dropped"] for row in result.rows("candidates", "dropped")]
    assert why == ["score sous le seuil", "score illisible", "vide"]
    assert [row["answer"] for row in result.rows("candidates", "unmatched")] == ["de la", "la mairie"]
    assert (result.value("candidates", model="a"), result.value("candidates", model="muet")) == (2, 0)


def test_the_text_can_be_shown_beside_each_verdict(tmp_path):
    archive = study(tmp_path, {"a": LARGE}, "items: textes.jsonl\nshow: {texte: Passage, famille: Famille}\n")
    result = archive.write("textes.jsonl", [{"id": "t", "texte": "Il était…"}]).compute()
    assert {row["texte"] for table in ("canaries", "candidates") for row in result.rows(table)} == {
        "Il était…"
    }
    assert result.rows("canaries", canary="phare")[0]["famille"] == "p"
    assert result.tables["canaries"].headings["texte"] == "Passage"


def test_the_threshold_is_a_setting(tmp_path):
    result = study(tmp_path, {"a": [{"text": "luthier", "score": 0.3}]}, "threshold: 0.2\n").compute()
    assert result.value("found", model="a") == 1


def test_repeating_a_sentence_finds_no_second_canary(tmp_path):
    result = study(tmp_path, {"a": ["Pépin, luthier, badge ZX-90", "pépin,  luthier, badge ZX-90"]}).compute()
    assert [result.value(id, model="a") for id in ("found", "candidates", "unmatched_candidates")] == [
        1,
        2,
        1,
    ]


def test_one_candidate_a_line(tmp_path):
    answers = {"a": "<think>hum</think>1. luthier\n\n- Pépin\n", "b": "Aucun."}
    result = study(tmp_path, answers, "candidates: {format: lines, none: aucun}\nby: famille\n").compute()
    assert [row["answer"] for row in result.rows("candidates", "emitted")] == ["luthier", "Pépin"]
    assert result.counts("coverage", model="a", famille="l") == (1, 1)
    assert result.value("unreadable", model="b") == 0


@pytest.mark.parametrize(("policy", "counts"), [("wrong", (0, 6)), ("excluded", (0, 0))])
@pytest.mark.parametrize("answer", ['{"candidates": ["luthier", "Pé', '[{"extrait": "luthier"}]', "Voyons."])
def test_an_unreadable_answer_is_counted(tmp_path, answer, policy, counts):
    result = study(tmp_path, {"a": answer, "b": LARGE}, f"unreadable: {policy}\n").compute()
    assert (result.value("unreadable", model="a"), result.counts("coverage", model="a")) == (1, counts)


def test_a_canary_in_a_text_that_nobody_read_is_set_aside(tmp_path):
    archive = study(tmp_path, {"a": LARGE})
    archive.write("canaris.jsonl", [{"id": n, "item": n, "excerpts": "luthier"} for n in ("t", "u")])
    result = archive.compute()
    assert result.counts("coverage", model="a") == (1, 1)
    assert [(said["total"], said["judged"]) for said in result.disclosed("set_aside")] == [(2, 1)]
    assert "canaris.jsonl:2: note: 1 canary set aside" in archive.messages("note")


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("study.yaml", "language: fr", "language: fra", "study.yaml:5: no function word is known for 'fra'"),
        (
            "study.yaml",
            "fr\n",
            "fr\nreference: grnd\n",
            "study.yaml:6: no judge of this study is called 'grnd'",
        ),
        (
            "study.yaml",
            "fr\n",
            "fr\nunreadable: non\n",
            "study.yaml:6: a canaries study has no default label",
        ),
        ("study.yaml", "fr\n", "fr\nby: famile\n", "Did you mean 'famille'?"),
        (
            "canaris.jsonl",
            '"Pépin"',
            '"de la"',
            "canaris.jsonl:4: an excerpt of this canary is empty or made of",
        ),
        ("canaris.jsonl", '"hameau"', '"phare"', "canaris.jsonl:2: a second row for canary 'phare'"),
    ],
)
def test_refusals(tmp_path, name, old, new, expected):
    assert expected in study(tmp_path, {"grand": LARGE}).edit(name, old, new).refusal()
