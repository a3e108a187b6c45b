"""Spells Python values as a scene's YAML, and reads a key's text back as a Python value."""

import json
import numbers
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ._errors import InputError
from ._images import array_for_key, is_pillow_image
from ._keys import Kind, kind_of
from ._samples import Array

# Hands the library the array that a key is given, and returns the name to put in the scene.
Offer: TypeAlias = Callable[[str, Array], str]

TUPLES = (Kind.VECTOR, Kind.SIZE, Kind.PAIR, Kind.ROTATION)
LISTS_OF_ROWS = (Kind.STOPS, Kind.LAMPS, Kind.COLORS, Kind.SPHERES)

READERS: dict[int | None, Callable[[str], Any]] = {
    Kind.WHOLE: int,
    Kind.REAL: float,
    Kind.SWITCH: json.loads,
    **dict.fromkeys(TUPLES, lambda text: tuple(json.loads(text))),
}


def _plain(value: object, key: str, offer: Offer) -> object:
    """Replace an image or a grid by its name, and NumPy's values and paths by built-in ones."""
    has_rows = isinstance(value, np.ndarray) and value.ndim > 1
    if is_pillow_image(value) or (has_rows and kind_of(key) not in LISTS_OF_ROWS):
        return offer(key, array_for_key(value, key))
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    # A path is made absolute, so that a file called "earth" is not taken for that keyword.
    return os.path.abspath(value) if isinstance(value, os.PathLike) else value


def as_yaml(value: object, key: str, offer: Offer) -> str:
    def inner(name: object, item: object) -> str:
        return as_yaml(item, f"{key}.{name}".removeprefix("."), offer)

    match _plain(value, key, offer):
        case str(text):
            # Python's escapes are among YAML's. JSON's are not, beyond U+FFFF.
            return '"{}"'.format(text.encode("unicode_escape").decode().replace('"', r"\""))
        case bool(flag):
            return str(flag).lower()
        case numbers.Integral() as whole:
            return str(int(whole))
        case numbers.Real() as real:
            return repr(float(real))
        case Mapping() as pairs:
            spelt = (f"{inner('', name)}: {inner(name, item)}" for name, item in pairs.items())
            return "{" + ", ".join(spelt) + "}"
        case [*items]:
            return "[" + ", ".join(inner(i, item) for i, item in enumerate(items)) + "]"
    raise InputError(f"{key}: a scene cannot hold a value of type {type(value).__name__}")


def as_setting(value: object, key: str, offer: Offer) -> str:
    """Spell a value as it would follow `--set KEY=`. A string is passed on unquoted."""
    plain = _plain(value, key, offer)
    return plain if isinstance(plain, str) else as_yaml(plain, key, offer)


def from_setting(text: str, key: str) -> Any:
    has_keyframes = text.startswith("{")
    return text if has_keyframes else READERS.get(kind_of(key), str)(text)
