"""The project's quick dataclasses behave as the standard frozen ones do."""

import pickle
from dataclasses import astuple, field, replace

from generator.data_classes import immutable


@immutable
class Point:
    x: int
    y: tuple = ()
    note: str = field(default="", compare=False, repr=False)


@immutable
class Labelled(Point):
    label: str = ""


@immutable(eq=False)
class Unique:
    x: int


def test_equal_fields_make_equal_values_and_hashes():
    assert Point(1, (2,), "a") == Point(1, (2,), "b") == pickle.loads(pickle.dumps(Point(1, (2,))))
    assert len({Point(1), Point(1, note="a"), Point(2), Point(1, (2,))}) == 3


def test_another_class_is_never_equal():
    assert Point(1) != Labelled(1)
    assert Point(1) != (1, ())
    assert Labelled(1, label="a") != Labelled(1, label="b")


def test_without_eq_a_value_is_equal_only_to_itself():
    one = Unique(1)
    assert len({one, one, Unique(1)}) == 2


def test_the_standard_functions_take_them():
    assert astuple(replace(Point(1, note="a"), x=2)) == (2, (), "a")
    assert repr(Point(1, note="a")) == "Point(x=1, y=())"
