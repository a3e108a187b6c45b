"""Glass marbles as NumPy arrays, rendered on the CPU.

>>> picture = marbler.render("jade", size=256, seed="alice")
>>> picture.save("alice.png")
"""

from ._calls import export, render, save
from ._errors import Error, InputError, OutOfMemoryError, SceneWarning, WriteError
from ._keys import Key, params
from ._library import lib as _lib
from ._picture import Picture
from ._renderer import Renderer
from ._scene import Scene, scenes

__version__: str = _lib.marbler_version().decode()

__all__ = [
    "Error",
    "InputError",
    "Key",
    "OutOfMemoryError",
    "Picture",
    "Renderer",
    "Scene",
    "SceneWarning",
    "WriteError",
    "export",
    "params",
    "render",
    "save",
    "scenes",
]
