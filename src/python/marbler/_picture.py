"""Picture: a NumPy array that can save and encode itself as an image file."""

import ctypes
from typing import Any

import numpy as np

from ._errors import InputError
from ._library import FilePath, c_text, call, free, lib, make_options
from ._samples import Array, pack


class Picture(np.ndarray[Any, np.dtype[Any]]):
    """An array of rows, from the top, that shows itself in Jupyter.

    Whole numbers are sRGB with straight alpha, and floats are linear light, premultiplied.
    """

    def save(
        self, path: FilePath, *, lossy: int | None = None, max_bytes: int | str | None = None
    ) -> None:
        """Write a .png, .exr, .jpg or .webp file. It holds the pixels, and no scene."""
        samples, layout = pack(self, "the picture")
        options = make_options(lossy=lossy, max_bytes=max_bytes)
        call(lib.marbler_save_pixels, samples.ctypes, layout, c_text(path), options)

    def encode(
        self, kind: str = "png", *, lossy: int | None = None, max_bytes: int | str | None = None
    ) -> bytes:
        """Return the bytes of a "png", "exr", "jpg" or "webp" file."""
        samples, layout = pack(self, "the picture")
        options = make_options(lossy=lossy, max_bytes=max_bytes)
        coded, size = ctypes.c_void_p(), ctypes.c_size_t()
        results = ctypes.byref(coded), ctypes.byref(size)
        try:
            call(lib.marbler_code_pixels, samples.ctypes, layout, c_text(kind), options, *results)
            return ctypes.string_at(coded, size.value)
        finally:
            free(coded)

    def _repr_png_(self) -> bytes | None:
        try:
            return self.encode()
        except InputError:  # a slice need not be a picture
            return None

    def __array_wrap__(self, array: Array, context: Any = None, scalar: bool = False, /) -> Any:
        """Make the results of arithmetic plain arrays: `picture / 255` is not linear light."""
        return np.asarray(array)[()]
