"""Lays NumPy arrays out as the library's samples, and makes arrays for it to fill."""

from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from ._errors import InputError
from ._library import Format

Array: TypeAlias = npt.NDArray[Any]

DTYPE_OF_BITS = {8: np.uint8, 16: np.uint16, 32: np.float32}

# The library has this limit too, but a larger array must be refused before NumPy copies it.
MOST_SAMPLES = 2**30


def bits_of(dtype: npt.DTypeLike, name: str) -> int:
    """Give a type's bit depth. Other integers are refused, since their white is unknown."""
    known = np.dtype(dtype)
    if known.kind == "f":
        return 32
    if known.kind == "u" and known.itemsize <= 2:
        return 8 * known.itemsize
    raise InputError(f"{name}: expected uint8, uint16 or floats, not {known}")


def pack(array: Array, name: str) -> tuple[Array, Format]:
    """Lay samples out with no gaps, in the machine's byte order."""
    if array.ndim > 3:  # tools for machine learning add axes of length 1
        array = array.squeeze()
    if array.ndim not in (2, 3):
        raise InputError(f"{name}: expected an array with 2 or 3 axes, not of shape {array.shape}")
    if max(array.size, *array.shape) > MOST_SAMPLES:
        raise InputError(f"{name}: an array has at most {MOST_SAMPLES} samples")
    if array.dtype == np.bool_:
        array = array * np.uint8(255)
    bits = bits_of(array.dtype, name)
    height, width, channels = np.atleast_3d(array).shape
    return np.require(array, DTYPE_OF_BITS[bits], ("C", "A")), Format(width, height, channels, bits)


def allocate(layout: Format) -> Array:
    """Make an uninitialised array for a picture. A grey one has no third axis."""
    channels = (layout.channels,) if layout.channels > 1 else ()
    return np.empty((layout.height, layout.width, *channels), DTYPE_OF_BITS[layout.bit_depth])
