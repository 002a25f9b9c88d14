"""Dataclasses that are quick to define and to make.

`dataclass` compiles up to six methods for each class, which would be a seventh of a prose edit, and a frozen
one is three times slower to make. These compile `__init__` alone, and the type checker keeps them frozen.
Those of `generator.api` stay plain frozen dataclasses, since nothing checks the types of an analysis.py.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def immutable(cls: type[T], /) -> type[T]: ...
@overload
def immutable(*, eq: bool) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: Any = None, /, *, eq: bool = True) -> Any:
    """Compared and hashed by its fields or, without `eq`, equal only to itself."""
    if cls is None:
        return partial(immutable, eq=eq)
    cls = mutable(cls)
    if eq:
        compared = attrgetter("__class__", *(one.name for one in fields(cls) if one.compare))
        cls.__eq__ = lambda self, other: (
            compared(self) == compared(other) if type(self) is type(other) else NotImplemented
        )
        cls.__hash__ = lambda self: hash(compared(self))
    return cls


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def mutable(cls: type[T]) -> type[T]:
    """Equal only to itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out from the signature
    cls.__repr__ = _repr  # type: ignore[method-assign]
    return dataclass(repr=False, eq=False)(cls)


def _repr(self: Any) -> str:
    shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
