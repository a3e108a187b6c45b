"""Loads libmarbler with ctypes, and declares its functions. Each call releases the GIL."""

import ctypes
import itertools
import os
from collections.abc import Callable, Iterator
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from importlib import resources
from typing import Any, TypeAlias

from ._errors import ERROR_OF_STATUS, InputError

FilePath: TypeAlias = str | os.PathLike[str]

MESSAGE_BYTES = 1024


class Format(ctypes.Structure):
    _fields_ = tuple((name, c_int) for name in ("width", "height", "channels", "bit_depth"))


class Param(ctypes.Structure):
    """The first members of marbler_param."""

    _fields_ = (
        *((name, c_char_p) for name in ("key", "default_value", "accepts", "meaning")),
        ("type", c_int),
        ("min", c_double),
        ("max", c_double),
        ("choices", POINTER(c_char_p)),
    )


# Each of these returns a status, and takes a marbler_error last.
FALLIBLE: dict[str, list[Any]] = {
    "scene_create": [c_void_p],
    "scene_create_idle": [c_void_p],
    "scene_copy": [c_void_p, c_void_p],
    "scene_load": [c_void_p, c_char_p],
    "scene_parse": [c_void_p, c_char_p],
    "scene_set_all": [c_void_p, POINTER(c_char_p), POINTER(c_char_p), c_size_t],
    "scene_get": [c_void_p, c_char_p, c_void_p],
    "scene_text": [c_void_p, c_bool, c_void_p],
    "scene_protect": [c_void_p, c_char_p],
    "scene_offer_array": [c_void_p, c_char_p, c_void_p, Format],
    "options_create": [c_void_p],
    "options_set": [c_void_p, c_char_p, c_char_p],
    "renderer_create": [c_void_p, c_void_p, c_void_p],
    "renderer_update": [c_void_p, c_void_p],
    "render": [c_void_p, c_int, c_void_p, c_size_t],
    "render_linear": [c_void_p, c_int, c_void_p, c_size_t],
    "save_frames": [c_void_p, c_char_p, c_char_p, c_void_p, c_void_p],
    "save_pixels": [c_void_p, Format, c_char_p, c_void_p],
    "code_pixels": [c_void_p, Format, c_char_p, c_void_p, c_void_p, c_void_p],
    "export_three": [c_void_p, c_char_p, c_void_p],
}

# The result's type, then the arguments'.
SIGNATURES: dict[str, list[Any]] = {
    **{name: [c_int, *arguments, c_char_p] for name, arguments in FALLIBLE.items()},
    **{f"{kind}_destroy": [None, c_void_p] for kind in ("scene", "options", "renderer")},
    "version": [c_char_p],
    "param_at": [POINTER(Param), c_size_t],
    "built_in_name": [c_char_p, c_size_t],
    "scene_array": [c_char_p, c_void_p, c_size_t, c_void_p, c_void_p],
    "renderer_warning": [c_char_p, c_void_p, c_size_t],
    "renderer_format": [Format, c_void_p],
    "renderer_frame_count": [c_int, c_void_p],
    "renderer_cancel": [None, c_void_p],
}

# After `pip install -e .`, the library is in the build folder, not beside this file.
lib = ctypes.CDLL(str(resources.files("marbler") / "libmarbler.so"))
for _name, _types in SIGNATURES.items():
    _function = getattr(lib, f"marbler_{_name}")
    _function.restype, *_function.argtypes = _types

free = ctypes.CDLL(None).free
free.restype, free.argtypes = None, [c_void_p]


def c_text(text: FilePath) -> bytes:
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise InputError(f"{text!r} has a null character")
    return encoded


def text_of(encoded: bytes) -> str:
    return encoded.decode(errors="surrogateescape")


def call(function: Callable[..., int], *arguments: object) -> None:
    message = ctypes.create_string_buffer(MESSAGE_BYTES)
    if status := function(*arguments, message):
        raise ERROR_OF_STATUS[status](message.value.decode(errors="replace"))


def call_for_text(function: Callable[..., int], *arguments: object) -> str:
    text = c_char_p()
    try:
        call(function, *arguments, ctypes.byref(text))
        return text_of(text.value or b"")
    finally:
        free(text)


def listed(function: Callable[[int], Any]) -> Iterator[Any]:
    """Yield what a function has for 0, 1, 2 and so on, up to its first NULL."""
    return itertools.takewhile(bool, map(function, itertools.count()))


class Handle:
    """Owns one of the library's objects, which marbler_KIND_VERB(*arguments) makes."""

    def __init__(self, kind: str, verb: str, *arguments: object) -> None:
        self._as_parameter_ = pointer = c_void_p()
        self._destroy = getattr(lib, f"marbler_{kind}_destroy")
        call(getattr(lib, f"marbler_{kind}_{verb}"), *arguments, ctypes.byref(pointer))

    def __del__(self) -> None:
        self._destroy(self._as_parameter_)


def make_options(**options: object) -> Handle:
    """Make a marbler_options. None leaves an option at its default."""
    handle = Handle("options", "create")
    for name, value in options.items():
        if value is not None:
            call(lib.marbler_options_set, handle, c_text(name), c_text(str(value)))
    return handle
