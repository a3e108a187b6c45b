import subprocess

import pytest


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the marbler command that the wheel brought, and gives what it printed."""

    def run(*words):
        done = subprocess.run(["marbler", *map(str, words)], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def decode():
    """The samples of an image file, as ffmpeg reads them."""

    def run(path, layout):
        words = ["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", layout, "-"]
        return subprocess.run(words, capture_output=True, check=True).stdout

    return run
