"""The exceptions and the warning that stand for the library's statuses and messages."""

import inspect
import traceback
import warnings


class Error(Exception):
    """Any failure that the library reports, with its message."""


class InputError(Error, ValueError):
    """A key, value, name or input file is wrong, missing or past a limit."""


class WriteError(Error, OSError):
    """A file could not be written."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not get the memory that it needs."""


class CancelledError(Error):
    """A render was stopped. Callers get what stopped it instead, such as KeyboardInterrupt."""


class SceneWarning(UserWarning):
    """Something in a scene is probably not what was meant."""


ERROR_OF_STATUS = dict(enumerate([InputError, WriteError, OutOfMemoryError, CancelledError], 1))


def warn(message: str) -> None:
    """Issue a SceneWarning from the caller's own line, which is what warning filters match."""
    stack = enumerate(traceback.walk_stack(inspect.currentframe()), 1)
    levels = (n for n, (frame, _) in stack if frame.f_globals.get("__package__") != __package__)
    warnings.warn(message, SceneWarning, stacklevel=next(levels, 1))
