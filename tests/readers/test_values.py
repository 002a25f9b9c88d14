import pytest

from generator.readers.values import as_boolean, as_number, as_text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (7, "7"),
        (7.0, "7"),
        (" 7\xa0", "7"),
        ("007", "007"),
        ("1.10", "1.10"),
        ("e\u0301", "é"),
        (None, ""),
        (float("nan"), ""),
        (True, "true"),
        ("\ud83d", "\ufffd"),
    ],
    ids=ascii,
)
def test_text(value, text):
    assert as_text(value) == text


@pytest.mark.parametrize(
    ("value", "number"),
    [
        ("0,75", 0.75),
        ("0,125", 0.125),
        ("1.234", 1.234),
        ("1\u202f234,5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1,234,567", 1234567),
        ("7 %", 0.07),
        ("−2", -2),
        ("1,5E-3", 0.0015),
        (3, 3),
        (True, 1),
        ("FAUX", 0),
        ("", None),
        ("NaN", None),
        (float("nan"), None),
    ],
)
def test_number(value, number):
    assert as_number(value) == number


@pytest.mark.parametrize("value", ["1,234", "12 34", "1_000", "1,2,3", "bon", [1], "%"])
def test_a_doubtful_number_is_refused(value):
    with pytest.raises(ValueError, match="Write"):
        as_number(value)


def test_boolean():
    assert [as_boolean(value) for value in ("VRAI", " faux", "True", 0, 1.0, "")] == [
        True,
        False,
        True,
        False,
        True,
        None,
    ]
    with pytest.raises(ValueError, match="neither true nor false"):
        as_boolean("secondary")
