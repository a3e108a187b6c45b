"""A picture or a file in one call."""

import threading
from typing import Any

import numpy as np
import numpy.typing as npt

from ._errors import warn
from ._library import FilePath, c_text, call_for_text, lib
from ._picture import Picture
from ._renderer import IDLE, Renderer
from ._samples import Array
from ._scene import Layer, Scene, SceneLike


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
        _kept.renderer, _kept.threads = Renderer(IDLE, threads=threads), threads
    renderer = _kept.renderer
    renderer._choose(dtype)
    return renderer._show(Scene(scene, *changes, **keys), lambda: renderer._paint(frame))


def save(subject: Array | SceneLike, path: FilePath, **options: Any) -> None:
    """Save an array as Picture.save() does, or a scene as Renderer(scene, **options) does."""
    if isinstance(subject, np.ndarray):
        subject.view(Picture).save(path, **options)
    else:
        Renderer(subject, **options).save(path)


def export(scene: SceneLike, folder: FilePath) -> None:
    """Write a classic marble for three.js. A warning lists the keys that are left out."""
    if left_out := call_for_text(lib.marbler_export_three, Scene(scene)._handle, c_text(folder)):
        warn(left_out)
