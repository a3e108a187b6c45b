"""Threads, processes, signals and memory."""

import ctypes
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import marbler
import numpy as np
import pytest
from numpy.testing import assert_array_equal

SCENES = [marbler.Scene(maps={"height": np.eye(rows)}, size=48) for rows in range(2, 10)]

# Each takes far longer than Ctrl-C does to come.
ENDLESS = {"film": {"size": 3000, "samples": 256, "quality": "exact"}, "volume.iterations": 1000}
ENDLESS_SET_UP = {
    "maps.height": {"width": 16384, "octaves": 10, "noise": "cellular"},
    "film.quality": "exact",
}


def test_threads_agree():
    expected = [marbler.render(scene) for scene in SCENES]
    shared = marbler.Renderer(SCENES[0])
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(marbler.render, SCENES)), expected)
        frames = list(pool.map(shared.render, range(8)))
    assert_array_equal(frames, [shared.render(frame) for frame in range(8)])


def test_a_render_lets_other_threads_run():
    """With no time slices, only a call that lets go of the GIL can be seen under way."""
    renderer = marbler.Renderer({"film": {"size": 700, "quality": "exact"}})
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=renderer.render)
        thread.start()
        seen = set()
        while frame := sys._current_frames().get(thread.ident):
            seen.add(getattr(frame.f_locals.get("function"), "__name__", None))
            thread.join(0.001)
    finally:
        sys.setswitchinterval(usual)
    assert "marbler_render" in seen


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_agree(method):
    expected = [marbler.render(scene) for scene in SCENES]
    expected[0].encode("jpg")  # now this thread has an OpenMP team too
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert_array_equal(pool.map_async(marbler.render, SCENES).get(120), expected)
        with pytest.raises(marbler.InputError, match="jaed"):
            pool.apply(marbler.render, ["jaed"])
    assert_array_equal(marbler.render(SCENES[0]), expected[0])


def interrupt(work):
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)


def test_ctrl_c_stops_the_work_and_spoils_nothing():
    expected = marbler.render(SCENES[0])
    interrupt(lambda: marbler.render(ENDLESS))
    assert_array_equal(marbler.render(SCENES[0]), expected)

    renderer = marbler.Renderer(SCENES[0])
    interrupt(lambda: renderer.update(ENDLESS_SET_UP))
    assert_array_equal(renderer.render(), expected)

    interrupt(lambda: marbler.save(ENDLESS, "#.png"))
    assert list(Path().iterdir()) == []


def test_a_late_cancel_spoils_nothing():
    renderer = marbler.Renderer(SCENES[0])
    marbler._library.lib.marbler_renderer_cancel(renderer._handle)
    assert_array_equal(renderer.render(), marbler.render(SCENES[0]))


class HeapInfo(ctypes.Structure):
    _fields_ = (("sizes", ctypes.c_size_t * 10),)


def bytes_in_use():
    """What glibc has handed out, in its heaps and as mappings, and Python's small blocks."""
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = HeapInfo
    sizes = mallinfo().sizes
    return sizes[7] + sizes[4] + 32 * sys.getallocatedblocks()


def test_nothing_leaks():
    kept = marbler.Scene({"film.size": 8, "marbles": [{}], "maps.displacement": np.eye(4)})

    def work(count):
        for i in range(count):
            kept["marbles.0.seed"] = i % 10
            kept["maps.height"] = np.eye(2 + i % 7)
            picture = marbler.render(kept, threads=1)
            if i % 10 == 0:
                picture.encode()
                pickle.dumps(kept)
                with pytest.raises(marbler.InputError):
                    marbler.render(kept, {"maps.height": "missing.png"}, threads=1)

    work(200)
    before = bytes_in_use()
    work(10_000)
    assert bytes_in_use() - before < 10_000 * 8
