"""Keeps the main thread free for Ctrl-C, which Python handles there alone, and never inside C."""

import functools
import os
import threading
from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

Result = TypeVar("Result")

CANCEL_SECONDS = 0.01


@functools.cache
def _worker() -> futures.ThreadPoolExecutor:
    """There is one for good, since OpenMP keeps a team for each thread that calls."""
    return futures.ThreadPoolExecutor(1, "marbler")


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _retire() -> None:
    """Python warns of a fork that leaves threads behind."""
    if _is_main_thread():
        _worker().shutdown()
        _worker.cache_clear()


os.register_at_fork(before=_retire, after_in_child=_worker.cache_clear)


def interruptibly(work: Callable[[], Result], cancel: Callable[[], None]) -> Result:
    if not _is_main_thread():
        return work()
    future = _worker().submit(work)
    try:
        return future.result()
    finally:
        # One request is not enough, if it comes between two of the work's calls.
        while not future.done():
            cancel()
            futures.wait([future], CANCEL_SECONDS)
        del future  # or an error's traceback would hold itself, and the pixels, through this frame
