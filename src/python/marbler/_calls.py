"""The one-call functions: render(), save() and export()."""

import threading
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import numpy.typing as npt

from ._errors import warn
from ._images import array_for_file, is_pillow_image
from ._library import FilePath, c_text, call_for_text, lib
from ._picture import Picture
from ._renderer import Renderer
from ._samples import Array
from ._scene import Layer, Scene, SceneLike, idle_scene

if TYPE_CHECKING:
    from PIL.Image import Image


class _Kept(threading.local):
    """Each thread's last renderer, whose light and maps the next picture may share."""

    renderer: Renderer | None = None
    threads: int | None = None


_kept = _Kept()


def render(
    scene: SceneLike | None = None,
    /,
    *changes: Layer,
    frame: int | None = None,
    dtype: npt.DTypeLike | None = None,
    threads: int | None = None,
    **keys: Any,
) -> Picture:
    """Render one frame of Scene(scene, *changes, **keys). Renderer explains the rest."""
    if _kept.renderer is None or _kept.threads != threads:
        _kept.renderer, _kept.threads = Renderer(idle_scene(), threads=threads), threads
    renderer = _kept.renderer
    renderer._set_dtype(dtype)
    return renderer._update_then(Scene(scene, *changes, **keys), lambda: renderer._paint(frame))


def save(subject: "Array | Image | SceneLike", path: FilePath, **options: Any) -> None:
    """Save pixels as Picture.save() does, or a scene as Renderer(scene, **options) does."""
    if isinstance(subject, np.ndarray) or is_pillow_image(subject):
        array_for_file(subject).view(Picture).save(path, **options)
    else:
        Renderer(cast(SceneLike, subject), **options).save(path)


def export(scene: SceneLike, folder: FilePath) -> None:
    """Write a classic marble for three.js.

    It gives the warnings that a render would, and one more that lists the keys that are left out.
    """
    scene = Scene(scene)
    Renderer(Scene(scene, size=64), threads=1)  # only a renderer has a scene's warnings
    if left_out := call_for_text(lib.marbler_export_three, scene._handle, c_text(folder)):
        warn(left_out)
