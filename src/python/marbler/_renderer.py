"""Renderer: renders and saves a scene's frames, as a wrapper of marbler_renderer."""

import contextlib
import functools
import operator
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import numpy.typing as npt

from ._errors import CancelledError, InputError, warn
from ._library import FilePath, Handle, c_text, call, lib, listed, make_options, text_of
from ._picture import Picture
from ._samples import allocate, bits_of
from ._scene import Layer, Scene, SceneLike, idle_scene
from ._worker import Result, interruptibly


class Renderer:
    """Renders a scene's frames, and keeps the maps and light that they share.

    `dtype` is uint8, uint16 or float32; None follows film.bit_depth. `options` are those of
    marbler_options_set(), such as threads=1 or lossy=80. Threads that share a renderer take turns.
    """

    def __init__(
        self, scene: SceneLike | None = None, *, dtype: npt.DTypeLike | None = None, **options: Any
    ) -> None:
        self._set_dtype(dtype)
        self._lock = threading.Lock()
        # Creating a renderer cannot be cancelled, so the real scene comes as an update.
        self._scene = idle_scene()
        self._handle = Handle("renderer", "create", self._scene._handle, make_options(**options))
        self.scene = Scene(scene)

    @property
    def scene(self) -> Scene:
        """A copy of the scene. Setting another redoes only the work that differs."""
        return Scene(self._scene)

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self._update_then(Scene(scene), lambda: None)

    def update(self, /, *changes: Layer, **keys: Any) -> None:
        """Change the scene as Scene.update() does. After a mistake it is as it was."""
        self.scene = Scene(self._scene, *changes, **keys)

    def render(self, frame: int | None = None) -> Picture:
        """Render a frame, counted from 0, or else the one that animation.still names."""
        return self._run(lambda: self._paint(frame))

    def __len__(self) -> int:
        with self._lock:
            return int(lib.marbler_renderer_frame_count(self._handle))

    def __iter__(self) -> Iterator[Picture]:
        return map(self.render, range(len(self)))

    def save(self, path: FilePath, frames: int | str | Iterable[int] | None = None) -> None:
        """Write stills, a video or a sprite sheet, as `marbler render -o PATH --frames` does."""
        if isinstance(frames, range) and frames.step > 0 and frames:
            frames = f"{frames[0]}-{frames[-1]}x{frames.step}"
        elif isinstance(frames, Iterable) and not isinstance(frames, str):
            frames = ",".join(map(str, frames))
        chosen = None if frames is None else c_text(str(frames))
        output = c_text(path)
        call(lib.marbler_scene_protect, self._scene._handle, output)
        self._run(lambda: call(lib.marbler_save_frames, self._handle, output, chosen, None, None))

    def _set_dtype(self, dtype: npt.DTypeLike | None) -> None:
        self._bits = None if dtype is None else bits_of(dtype, "dtype")

    def _run(self, work: Callable[[], Result]) -> Result:
        def in_turn() -> Result:
            with self._lock:
                return work()

        cancel = functools.partial(lib.marbler_renderer_cancel, self._handle)
        while True:
            # A cancel that came too late for one call stops the next, which starts over.
            with contextlib.suppress(CancelledError):
                return interruptibly(in_turn, cancel)

    def _update_then(self, scene: Scene, then: Callable[[], Result]) -> Result:
        """Update to a scene and then call `then`, in one trip to the worker thread."""
        if self._bits in (8, 16):
            scene["film.bit_depth"] = self._bits

        def work() -> tuple[list[bytes], Result]:
            call(lib.marbler_renderer_update, self._handle, scene._handle)
            self._scene = scene
            return list(listed(lambda i: lib.marbler_renderer_warning(self._handle, i))), then()

        messages, result = self._run(work)
        for message in messages:
            warn(text_of(message))
        return result

    def _paint(self, frame: int | None) -> Picture:
        number = operator.index(self._scene["animation.still"] if frame is None else frame)
        if abs(number) >= 2**31:
            raise InputError(f"there is no frame {number}")
        layout = lib.marbler_renderer_format(self._handle)
        if self._bits == 32:
            layout.bit_depth = 32
        pixels = allocate(layout)
        paint = lib.marbler_render_linear if layout.bit_depth == 32 else lib.marbler_render
        call(paint, self._handle, number, pixels.ctypes, pixels.strides[0])
        if self._bits == 8 and layout.bit_depth == 16:  # a pass of data always has 16 bits
            pixels = np.rint(pixels / 257).astype(np.uint8)
        return pixels.view(Picture)
