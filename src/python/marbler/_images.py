"""Turns Pillow images and masked arrays into the plain arrays that the library takes.

The aim is that an image gives the same picture as the file that it came from.
"""

import io
import sys
from typing import Any

import numpy as np

from ._errors import InputError
from ._samples import Array

# Little CMS's numbers, which Pillow's versions name differently. Left to optimise, it would
# approximate CMYK and L*a*b* by a coarse table.
RELATIVE_INTENT: Any = 1
NO_OPTIMIZE, BLACK_POINT_COMPENSATION = 0x100, 0x2000
FLAGS_OF_MODE = {"CMYK": NO_OPTIMIZE | BLACK_POINT_COMPENSATION, "LAB": NO_OPTIMIZE}


def is_pillow_image(value: object) -> bool:
    """Pillow is optional. A caller who has one of its images has already imported it."""
    pillow = sys.modules.get("PIL.Image")
    return pillow is not None and isinstance(value, pillow.Image)


def array_for_key(value: Any, key: str) -> Array:
    """Prepare an array or a Pillow image for the use that a scene key makes of it."""
    key = key.lower()
    is_picture = key.endswith(".image")
    if is_pillow_image(value):
        return array_of_image(value, is_color=is_picture or key == "environment.map")
    if not _has_masked_elements(value):
        return np.asarray(value)
    if is_picture:
        return _masked_as_transparent(value)
    return np.asarray(value.filled(0)) if key.endswith(".grid") else _masked_as_lowest(value)


def array_for_file(value: Any) -> Array:
    """Prepare an array or a Pillow image to be saved. An array with two axes is data."""
    if is_pillow_image(value):
        return array_of_image(value, is_color=True)
    if not _has_masked_elements(value):
        return np.asarray(value)
    return _masked_as_lowest(value) if value.ndim == 2 else _masked_as_transparent(value)


def _has_masked_elements(array: Any) -> bool:
    return isinstance(array, np.ma.MaskedArray) and bool(np.any(array.mask))


def _masked_as_lowest(masked: Any) -> Array:
    """A void gets the lowest height, as one in a GeoTIFF does."""
    known = masked.compressed()
    known = known[np.isfinite(known)]
    return np.asarray(masked.filled(known.min() if known.size else 0))


def _masked_as_transparent(masked: Any) -> Array:
    """A pixel with any masked channel becomes transparent black."""
    pixels: Array = np.atleast_3d(masked.filled(0))
    if pixels.ndim != 3:
        return pixels  # its shape is refused later
    if pixels.shape[2] in (1, 3):
        opaque = np.iinfo(pixels.dtype).max if pixels.dtype.kind == "u" else 1
        pixels = np.dstack([pixels, np.full(pixels.shape[:2], opaque, pixels.dtype)])
    if pixels.shape[2] == 2:
        pixels = pixels[..., [0, 0, 0, 1]]
    is_shown = ~np.atleast_3d(masked.mask).any(axis=2, keepdims=True)
    return np.asarray(pixels * is_shown)


def array_of_image(image: Any, *, is_color: bool) -> Array:
    """Give an upright grey, RGB or RGBA array. A colour image follows its ICC profile."""
    from PIL import ImageOps

    image = ImageOps.exif_transpose(image)
    if image.mode == "I":
        return _from_wide_integers(np.asarray(image))
    if image.mode == "F" or image.mode.startswith("I;16"):
        return np.asarray(image)

    alpha = None
    if image.mode == "La":  # Pillow converts it to nothing else
        image = image.convert("LA")
    if _has_alpha(image):
        image = image.convert("RGBA") if image.mode != "LA" else image
        alpha = image.getchannel("A")
    if image.mode not in ("L", "CMYK", "LAB"):
        image = image.convert("L" if image.mode in ("1", "LA") else "RGB")
    image = _in_srgb(image, image.info.get("icc_profile") if is_color else None)
    if alpha is not None:
        return np.dstack([np.asarray(image.convert("RGB")), np.asarray(alpha)])
    return np.asarray(image if image.mode == "L" else image.convert("RGB"))


def _has_alpha(image: Any) -> bool:
    if image.mode == "P" and image.palette.mode == "RGBA":
        return True
    return image.mode in ("LA", "PA", "RGBA", "RGBa") or "transparency" in image.info


def _from_wide_integers(integers: Array) -> Array:
    """Pillow opens a 16-bit PNG in its mode "I". Anything else in that mode is a measurement."""
    codes = integers.astype(np.uint16)
    return codes if np.array_equal(codes, integers) else integers.astype(np.float32)


def _in_srgb(image: Any, icc: bytes | None) -> Any:
    """The image's mode is L, RGB, CMYK or LAB. A profile for another mode is passed over."""
    if not icc and image.mode != "LAB":
        return image
    from PIL import ImageCms

    flags: Any = FLAGS_OF_MODE.get(image.mode, 0)
    if image.mode == "LAB":
        own: Any = ImageCms.createProfile("LAB")
    elif icc and icc[16:20] == {"L": b"GRAY", "RGB": b"RGB ", "CMYK": b"CMYK"}[image.mode]:
        own = io.BytesIO(icc)
    else:
        return image
    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, own, srgb, RELATIVE_INTENT, "RGB", flags=flags)
    except ImageCms.PyCMSError as error:
        raise InputError(f"the image's colour profile cannot be used: {error}") from None
