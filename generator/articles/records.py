"""Dataclasses that are quick to define and to make. A prose edit defines them all to render one article.

Each method of a dataclass is compiled at import, and a frozen one is three times slower to make. So these
have only the methods that they need, and it is the type checker that keeps them frozen.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Generic, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Equal only to itself."""
    return _dataclass(cls, compared=False)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def compared_record(cls: type[T]) -> type[T]:
    """Compared and hashed by its fields."""
    return _dataclass(cls, compared=True)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def mutable_record(cls: type[T]) -> type[T]:
    return _dataclass(cls, compared=False)


def _dataclass(cls: type[T], *, compared: bool) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out from the signature
    cls.__repr__ = _repr  # type: ignore[method-assign]
    return dataclass(repr=False, eq=compared, unsafe_hash=compared)(cls)


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
    return f"{type(self).__qualname__}({', '.join(shown)})"


class cached(Generic[T]):
    """A `cached_property` without the lock that Python 3.11 takes for each value."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value
