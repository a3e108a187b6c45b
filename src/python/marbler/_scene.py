"""Scene: the keys that say what a picture shows, as a wrapper of marbler_scene."""

import ctypes
import functools
from collections.abc import Mapping
from typing import Any, TypeAlias, Union

from ._errors import InputError
from ._keys import key_for
from ._library import FilePath, Format, Handle, c_text, call, call_for_text, lib, listed, text_of
from ._samples import Array, allocate, pack
from ._spelling import as_setting, as_yaml, from_setting

Layer: TypeAlias = FilePath | Mapping[str, Any]
SceneLike: TypeAlias = Union["Scene", Layer]

ARRAY_PREFIX = "array:"


def scenes() -> list[str]:
    """Name the built-in scenes."""
    return [text_of(name) for name in listed(lib.marbler_built_in_name)]


def _offer(handle: Handle, key: str, array: Array) -> str:
    samples, layout = pack(array, key)
    name = ARRAY_PREFIX + key
    call(lib.marbler_scene_offer_array, handle, c_text(name), samples.ctypes, layout)
    return name


def _parse(handle: Handle, text: str) -> None:
    try:
        call(lib.marbler_scene_parse, handle, c_text(text))
    except InputError as error:  # a dict has no lines to blame
        raise InputError(str(error).removeprefix("scene:1: ")) from None


def _apply(handle: Handle, layers: tuple[Layer, ...], keywords: Mapping[str, Any]) -> Handle:
    offer = functools.partial(_offer, handle)
    for layer in layers:
        if isinstance(layer, Mapping):
            _parse(handle, as_yaml(layer, "", offer))
        else:
            call(lib.marbler_scene_load, handle, c_text(layer))
    settings = [(key_for(keyword), value) for keyword, value in keywords.items()]
    texts = ctypes.c_char_p * len(settings)
    keys = texts(*(c_text(key) for key, _ in settings))
    values = texts(*(c_text(as_setting(value, key, offer)) for key, value in settings))
    call(lib.marbler_scene_set_all, handle, keys, values, len(settings))
    return handle


class Scene:
    """A built-in scene's name, a file, a dict or another scene, with changes.

    Dicts may be nested or have dotted keys. Keywords are top-level keys, or the film's:

    >>> scene = Scene("jade", {"volume.depth": 0.5}, seed="alice", size=(640, 360))
    >>> scene["maps.height"] = numpy.eye(64)
    """

    def __init__(self, base: SceneLike | None = None, /, *changes: Layer, **keys: Any) -> None:
        # A change makes a new handle and never alters this one, so threads may share it.
        self._handle: Handle
        if isinstance(base, Scene):
            self._handle = base._handle
            self.update(*changes, **keys)
        else:
            layers = changes if base is None else (base, *changes)
            self._handle = _apply(Handle("scene", "create"), layers, keys)

    def update(self, /, *changes: Layer, **keys: Any) -> None:
        """Make all of the changes or, after a mistake, none."""
        if changes or keys:
            self._handle = _apply(Handle("scene", "copy", self._handle), changes, keys)

    def __setitem__(self, key: str, value: Any) -> None:
        self.update(**{key: value})

    def __getitem__(self, key: str) -> Any:
        """Numbers, switches, vectors and arrays come as such, and the rest as text."""
        key = key_for(key)
        text = call_for_text(lib.marbler_scene_get, self._handle, c_text(key))
        arrays = self._arrays(only=text) if text.startswith(ARRAY_PREFIX) else {}
        return arrays[text] if arrays else from_setting(text, key)

    def __str__(self) -> str:
        """A scene file's text, with the keys that are not the default."""
        return call_for_text(lib.marbler_scene_text, self._handle, True)

    def __repr__(self) -> str:
        return f"<marbler.Scene\n{self}>"

    def __getstate__(self) -> tuple[str, dict[str, Array]]:
        return str(self), self._arrays()

    def __setstate__(self, state: tuple[str, dict[str, Array]]) -> None:
        text, arrays = state
        self._handle = Handle("scene", "create")
        for name, array in arrays.items():
            _offer(self._handle, name.removeprefix(ARRAY_PREFIX), array)
        _parse(self._handle, text)

    def _arrays(self, only: str | None = None) -> dict[str, Array]:
        handle, samples, layout = self._handle, ctypes.c_void_p(), Format()
        found = ctypes.byref(samples), ctypes.byref(layout)
        arrays = {}
        for name in map(text_of, listed(lambda i: lib.marbler_scene_array(handle, i, *found))):
            if only in (None, name):
                arrays[name] = array = allocate(layout)
                ctypes.memmove(array.ctypes.data, samples, array.nbytes)
        return arrays


def idle_scene() -> Scene:
    """The library's scene that takes no work to load."""
    scene = Scene.__new__(Scene)
    scene._handle = Handle("scene", "create_idle")
    return scene
