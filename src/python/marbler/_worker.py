"""Runs long calls on a worker thread, so that Ctrl-C can stop them.

Python handles signals only on the main thread, and only while that thread is not inside C code.
"""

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
    """One worker is reused, since OpenMP keeps a team of threads for each thread that calls it."""
    return futures.ThreadPoolExecutor(1, "marbler")


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _retire() -> None:
    """Stop the worker before a fork, since Python warns of forking while other threads live."""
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
