import json
from hashlib import sha256

import pytest

from tests.protocols.archives import Archive

SETTINGS = """\
kind: entities
source: raw/*.jsonl
corpus: corpus.jsonl
types:
  person: [main, secondary, speaking, context]
  place: {attributes: [context], aliases: [loc]}
"""
TEXT = "Ina Voss said that Orly is open. Voss left. " + "Rain fell. " * 30 + "Tom Orly slept."
ENTITIES = [
    {"name": "Ina Voss", "type": "person", "aliases": ["Voss"]},
    {"name": "Tom", "type": "person"},
    {"name": "Orly", "type": "loc"},
]
CORPUS = [{"id": "d", "language": "en", "text": TEXT, "entities": ENTITIES, "desk": "city"}]
GOLD = [
    {"item": "d", "name": "Ina Voss", "label": "Main"},
    {"item": "d", "name": "tom", "label": "secondary"},
]


def study(root, answers, settings=""):
    rows = [{"id": "d", "model": model, "output": answer} for model, answer in answers.items()]
    return Archive(
        root, SETTINGS + settings, {"corpus.jsonl": CORPUS, "raw/a.jsonl": rows, "gold.jsonl": GOLD}
    )


def marked(ina=None, tom=None):
    return [
        {"name": name, **({state: True} if state else {})} for name, state in (("Voss", ina), ("Tom", tom))
    ]


@pytest.mark.parametrize(
    ("answer", "state", "malformed"),
    [
        ('<person main="true">Ina Voss</person>', "main", 0),
        ("<PERSON Secondary=true main='false'>ina  voss</PERSON> & co", "secondary", 0),
        ('<person main="true">Ina Voss</person> <person secondary="true">Voss</person>', "both", 0),
        ('<person main="secondary">Ina Voss</person> <person main="secondary">Voss</person>', "none", 1),
        ('<person main="yes" secondary="true">Ina Voss</person>', "secondary", 1),
        ('<human main="true">Ina Voss</human>', "main", 0),
        ("<person>Tom</person>", "none", 0),
        ('Here: ```json\n{"entities": [{"name": "Ina Voss", "main": true}]}\n```', "main", 0),
        ({"entities": {"Ina Voss": {"secondary": "true", "main": None}}}, "secondary", 0),
        ([{"name": "Ina Voss", "main": 1, "context": 3}], "none", 2),
        ({"text": "<person>Tom</person>", "entities": [{"name": "Voss", "main": True}]}, "main", 0),
    ],
)
def test_the_four_states(tmp_path, answer, state, malformed):
    result = study(tmp_path, {"a": answer}).compute()
    (row,) = result.rows("entities", name="Ina Voss")
    assert (row["answer"], result.value("malformed", model="a")) == (state, malformed)
    assert result.counts("conformity", model="a") == (int(state != "none"), 2)
    assert result.value("exactly_one", model="a") == (state in ("main", "secondary")) / 2
    assert (result.value("double_labels", model="a"), result.value("unreadable", model="a")) == (
        state == "both",
        0,
    )


def test_rules_anchoring_and_contexts(tmp_path):
    answer = (
        '<person main="true" speaking="true" context="head of the airport">Ina Voss</person>'
        '<loc main="true" speaking="true" context="ville de la banlieue">Orly</loc>'
        '<person secondary="true" speaking="true" context="TOM.">Tom</person> <per main="true">Zed</per>'
        "<concepts>air travel; bad weather, Air Travel</concepts>"
    )
    archive = study(tmp_path, {"a": answer, "b": marked()}, "concept_limit: 5\nby: desk")
    result = archive.compute()
    expected = {
        **{"forbidden": (2, 3), "forbidden_rate": (1, 3), "unanchored_speaking": (1, 2), "name_echo": (1, 3)},
        **{
            "context_coverage": (3, 3),
            "foreign_contexts": (1, 3),
            "long_concepts": (1, 1),
            "top_concept": (2, 3),
        },
        "distinct_concepts": (2, 3),
    }
    assert {id: result.counts(id, model="a") for id in expected} == expected
    assert result.counts("forbidden_rate", model="a", type="place") == (1, 1)
    assert result.counts("conformity", model="a", desk="city") == (2, 2)
    assert [result.value(id, model="a") for id in ("context_words", "concept_words")] == [4, 6]
    assert [result.value("mentions", model="a", label=label) for label in ("main", "secondary")] == [2, 1]
    assert result.value("first_position", model="a", label="secondary") == pytest.approx(
        TEXT.index("Tom") / len(TEXT)
    )
    assert [result.value("unknown_entities", model=model) for model in "ab"] == [1, 0]
    assert (
        "raw/a.jsonl:1: note: 1 entities of the answers are not in their document's list"
        in archive.messages("note")
    )
    assert result.value("distinct_concepts", model="b") is None
    assert [
        result.value("entity_count"),
        result.value("entity_count", type="place"),
        result.value("rated_count"),
    ] == [3, 1, 2]


def test_every_name_is_a_setting(tmp_path):
    archive = study(tmp_path, {"a": '<person Principal="true" parle="true">Tom</person>'})
    archive.edit("study.yaml", "[main, secondary, speaking,", "[principal, second, parle,")
    archive.add(
        "attributes: {main: principal, secondary: second, speaking: parle}\nvocabulary: "
        "{en: {speech_verbs: slept}}"
    )
    result = archive.compute()
    assert (result.counts("conformity", model="a"), result.counts("unanchored_speaking", model="a")) == (
        (1, 2),
        (0, 1),
    )


def test_namesakes_are_told_apart_by_type(tmp_path):
    archive = study(
        tmp_path, {"a": '<person main="true">Orly</person>', "b": [{"name": "Orly", "main": True}]}
    )
    result = archive.edit("corpus.jsonl", '"Tom"', '"Orly"').compute()
    assert [result.value(id, model="a") for id in ("conformity", "forbidden", "unknown_entities")] == [
        0.5,
        0,
        0,
    ]
    assert [result.value(id, model="b") for id in ("conformity", "forbidden", "unknown_entities")] == [
        0,
        0,
        1,
    ]


@pytest.mark.parametrize(("policy", "counts"), [("wrong", (0, 2)), ("excluded", (0, 0))])
@pytest.mark.parametrize(
    "answer", ['<person main="true">Tom</person> <person main="tr', "No.", '{"x": 1}', ""]
)
def test_an_unreadable_answer_is_counted(tmp_path, answer, policy, counts):
    result = study(
        tmp_path, {"a": answer, "b": marked("main")}, f"unreadable: {policy}\ngold: gold.jsonl"
    ).compute()
    assert result.value("unreadable", model="a") == 1
    assert result.counts("conformity", model="a") == result.counts("accuracy", model="a") == counts


def test_agreement_and_the_vote(tmp_path):
    answers = {"a": marked("main", "main"), "b": marked("main", "secondary"), "c": marked()}
    result = study(tmp_path, answers, "gold: gold.jsonl").compute()
    assert result.counts("agreement", model="a", other="b") == (1, 2)
    assert result.value("state_confusion", model="a", other="b", answer="main", other_answer="secondary") == 1
    assert result.value("state_confusion", model="a", other="b", answer="secondary", other_answer="main") == 0
    assert [row["answer"] for row in result.rows("gold_entities", model="majority")] == ["none", "main"]
    assert result.figures.models == ("a", "b", "c")


def test_spread_noise_floor_and_excluded_run(tmp_path):
    settings = (
        "fields: {prompt: prompt, repeat: repeat}\nexclude: {model: z, reason: Arrêté en route.}\ngold: "
        "gold.jsonl"
    )
    archive = study(tmp_path / "a", {}, settings)
    archive.write("corpus.jsonl", [*CORPUS, CORPUS[0] | {"id": "e", "language": "fr"}])
    runs = [("a", "v1", 1, "main"), ("a", "v1", 2, "secondary"), ("a", "v2", 1, None), ("b", "v1", 1, "main")]
    rows = [
        {
            "id": id,
            "model": model,
            "prompt": prompt,
            "repeat": n,
            "output": marked(state, "main" if id == "d" else None),
        }
        for model, prompt, n, state in runs
        for id in "de"
    ]
    archive.write("raw/a.jsonl", [*rows, rows[1] | {"model": "z"}])
    result = archive.compute()
    assert result.value("conformity_spread", model="a") == 0.5
    assert result.counts("noise_floor", model="a", prompt="v1") == (2, 4)
    assert result.figures.measures["noise_floor"].dimensions == {"model": ["a"], "prompt": ["v1"]}
    assert result.counts("conformity", model="a", prompt="v2", repeat="1") == (1, 4)
    assert (result.value("excluded_documents", run="z"), result.counts("excluded_unlabelled", run="z")) == (
        1,
        (1, 2),
    )
    assert result.figures.name("language", "fr") == "Français"
    assert archive.shuffled(tmp_path / "b").compute().figures == result.figures


def test_unlabelled_gold_is_set_aside(tmp_path):
    archive = study(tmp_path, {"a": marked("main", "main")}, "gold: gold.jsonl").write("gold.jsonl", GOLD[:1])
    result = archive.compute()
    assert (result.counts("accuracy", model="a"), result.cell("accuracy", model="a").set_aside) == ((1, 1), 1)
    assert result.disclosed("set_aside")[0]["reasons"] == {"sans étiquette de référence": 1}


def test_the_example_is_read_from_the_prompt(tmp_path):
    answers = {"a": {"concepts": ["The Old Order", "x"]}, "b": {"concepts": "bold orders"}}
    archive = study(tmp_path, answers, "prompts: p.txt\nexample_pattern: 'Such as: (.+)'")
    result = archive.write("p.txt", "List ideas.\nSuch as: old order, new hope\n").compute()
    assert [result.value("prompt_copy", model=model) for model in "ab"] == [1, 0]
    assert "study.yaml:8: no prompt holds an example" in archive.write("p.txt", "List ideas.").refusal()


def test_a_run_is_never_measured_against_another_prompt(tmp_path):
    archive = study(
        tmp_path, {}, "fields: {prompt: prompt, prompt_hash: hash}\nprompts: {v1: a.txt, v2: b.txt}"
    )
    first, second = "<concepts>old order</concepts>", '{"concepts": ["new hope"]}'
    row = {
        "id": "d",
        "model": "a",
        "prompt": "v1",
        "hash": sha256(second.encode()).hexdigest(),
        "output": second,
    }
    archive.write("a.txt", first).write("b.txt", second).write("raw/a.jsonl", [row])
    assert "raw/a.jsonl:1: by its hash, this run was made with 'b.txt', not 'a.txt'" in archive.refusal()
    assert "the prompt 'v3' has no file" in archive.write("raw/a.jsonl", [row | {"prompt": "v3"}]).refusal()
    assert (
        archive.write("raw/a.jsonl", [row | {"prompt": "v2"}]).compute().value("prompt_copy", model="a") == 1
    )


def test_what_would_quietly_skew_a_measure_is_a_warning(tmp_path):
    archive = study(tmp_path, {"a": marked()}).edit("corpus.jsonl", '"en"', '"it"')
    archive.edit("study.yaml", "[context]", "[contxt]").compute()
    assert "corpus.jsonl:1: warning: no speech verb is known for the language 'it'" in archive.messages(
        "warning"
    )
    assert "study.yaml:7: warning: no measure reads the attribute 'contxt'" in archive.messages("warning")


def test_withheld_concepts_are_not_listed(tmp_path):
    archive = study(tmp_path, {"a": {"concepts": "private matter"}})
    assert archive.compute().value("frequent_concepts", model="a", concept="private matter") == 1
    assert "private matter" not in repr(archive.add("withhold: raw").compute().figures)


def test_an_analysis_can_point_each_entity_at_its_own_row(tmp_path):
    archive = study(tmp_path, {}).edit("study.yaml", "kind: entities", "kind: python")
    archive.write("raw/a.jsonl", [{"model": "a", "name": n, "output": "Main."} for n in ("Tom", "Ina Voss")])
    analysis = """\
from generator.api import reshape

def analyse(study):
    rows = {row.get("name"): row for row in study.rows()}
    answer = [{"name": name, "main": True} for name in rows]
    return study.run("entities", source=[reshape(rows["Tom"], id="d", output=answer, origins=rows)])
"""
    (row,) = archive.write("analysis.py", analysis).compute().rows("entities", name="Ina Voss")
    assert (row["answer"], row["raw"], row["line"]) == ("main", "Main.", 2)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (
            "gold.jsonl",
            "Main",
            "mian",
            "gold.jsonl:1: this gold label is unknown: 'mian'. Did you mean 'main'?",
        ),
        ("gold.jsonl", "tom", "Tomm", "gold.jsonl:2: 'Tomm' names no single entity of the document 'd'. Did"),
        ("gold.jsonl", "tom", "Voss", "gold.jsonl:2: a second label for 'Ina Voss'"),
        ("gold.jsonl", "tom", "Orly", "gold.jsonl:2: an entity of type 'place'"),
        ("gold.jsonl", '"d"', '"x"', "gold.jsonl:1: the corpus has no document 'x'"),
        ("raw/a.jsonl", '"d"', '"dd"', "raw/a.jsonl:1: the corpus has no document 'dd'. Did you mean 'd'?"),
        ("corpus.jsonl", '"loc"', '"plaec"', "corpus.jsonl:1: the type 'plaec' is not under `types`"),
        ("corpus.jsonl", '"Tom"', '"ina voss"', "corpus.jsonl:1: entities are aligned by name"),
        ("corpus.jsonl", json.dumps(ENTITIES), "3", "corpus.jsonl:1: 'entities' must list"),
        ("study.yaml", "main, secondary", "main", "study.yaml:5: no type may carry both"),
        ("study.yaml", "gold:", "prompts: p.txt\ngold:", "study.yaml:8: there is no file 'p.txt'"),
        ("study.yaml", "gold:", "by: {name: desk}\ngold:", "study.yaml:8: this kind has a column of its own"),
        ("study.yaml", "gold:", "depends_on_prompt: acuracy\ngold:", "Did you mean 'accuracy'?"),
    ],
)
def test_refusals(tmp_path, name, old, new, expected):
    assert expected in study(tmp_path, {"a": marked()}, "gold: gold.jsonl").edit(name, old, new).refusal()
