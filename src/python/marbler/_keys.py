"""The scene keys, as the library describes them."""

import enum
import functools
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ._library import Param, lib, listed, text_of


class Kind(enum.IntEnum):
    """The members of marbler_type whose values are more than a string in Python."""

    WHOLE = 0
    REAL = 1
    SWITCH = 2
    VECTOR = 4
    SIZE = 5
    STOPS = 8
    LAMPS = 9
    COLORS = 12
    SPHERES = 13
    PAIR = 14
    ROTATION = 18


class Key(NamedTuple):
    """What a scene key means, and what it takes."""

    meaning: str
    accepts: str
    default: str
    min: float
    max: float
    choices: tuple[str, ...]


def _describe(param: Param) -> Key:
    meaning, accepts, default = map(text_of, (param.meaning, param.accepts, param.default_value))
    choices = listed(param.choices.__getitem__) if param.choices else ()
    return Key(meaning, accepts, default, param.min, param.max, tuple(map(text_of, choices)))


@functools.cache
def _table() -> dict[str, Param]:
    return {text_of(each.contents.key): each.contents for each in listed(lib.marbler_param_at)}


@functools.cache
def params() -> Mapping[str, Key]:
    """Describe every scene key, by its dotted name."""
    return MappingProxyType({key: _describe(param) for key, param in _table().items()})


def kind_of(key: str) -> int | None:
    param = _table().get(re.sub(r"^marbles\.\d+\.", "", key.lower()))
    return None if param is None else int(param.type)


@functools.cache
def _short_names() -> dict[str, str]:
    groups = {key.partition(".")[0] for key in _table()}
    of_film = {key.removeprefix("film."): key for key in _table() if key.startswith("film.")}
    return {name: key for name, key in of_film.items() if name not in groups}


def key_for(keyword: str) -> str:
    """Expand a keyword such as `size` to `film.size`. Python reserves `pass`, so use `pass_`."""
    return _short_names().get(keyword.removesuffix("_"), keyword)
