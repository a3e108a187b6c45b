"""Errors and warnings carry the library's words."""

from pathlib import Path

import marbler
import numpy as np
import pytest


@pytest.mark.parametrize(
    ("scene", "keys", "words"),
    [
        ("jaed", {}, "did you mean 'jade'"),
        ({"volume": {"dept": 1}}, {}, "^unknown key .*volume.depth"),
        ({"volume.depth": 99}, {}, "^volume.depth: expected a number"),
        ({"volume.depth": float("nan")}, {}, "^volume.depth: expected a number"),
        ({"volume": {"depth": None}}, {}, "^volume.depth: .* NoneType"),
        (None, {"sede": 1}, "seed"),
        (None, {"seed": "a\0b"}, "null character"),
        ({"seed": "a\0b"}, {}, "NUL|null"),
        (None, {"seed": "\udc80"}, "UTF-8"),
        (None, {"size": 10**30}, "film.size"),
        (None, {"frame": -1}, "frame"),
        (None, {"frame": 2**32}, "frame"),
        (None, {"threads": -1}, "threads"),
        (None, {"dtype": int}, "uint8, uint16 or floats, not int64"),
        ({"maps.height": np.eye(4, dtype=int)}, {}, "^maps.height: expected uint8"),
        ({"maps.height": np.zeros((2, 2, 2, 2))}, {}, "2 or 3 axes"),
        ({"maps.height": np.zeros((3, 8, 8))}, {}, "maps.height.* channels"),
        ({"maps.height": np.zeros((0, 4))}, {}, "empty"),
        ({"maps.height": np.zeros(4)}, {}, "maps.height"),
        ({"maps.height": np.broadcast_to(0.5, (10**5, 10**5))}, {}, "at most"),
        ({"volume.depth": np.eye(4)}, {}, "^volume.depth: expected a number"),
    ],
)
def test_bad_input(scene, keys, words):
    with pytest.raises(ValueError, match=words) as caught:
        marbler.render(scene, **{"size": 8, **keys})
    assert isinstance(caught.value, marbler.InputError)


def test_numbers_that_are_none_spoil_no_picture():
    holes = np.random.default_rng(1).random((8, 16, 3))
    holes[2, 3], holes[4, 9] = np.nan, np.inf
    for key in "maps.height", "environment.map":
        assert np.isfinite(marbler.render({key: holes}, size=16, dtype=float)).all()


def test_a_failed_write_is_an_os_error():
    Path("a.png").mkdir()
    with pytest.raises(OSError, match=r"a\.png") as caught:
        marbler.render(size=8).save("a.png")
    assert isinstance(caught.value, marbler.WriteError)
    with pytest.raises(marbler.InputError, match=r"ends in \.png"):
        marbler.render(size=8).save("a.bmp")


def test_an_input_is_never_overwritten():
    marbler.save(np.eye(4), "a.png")
    before = Path("a.png").read_bytes()
    with pytest.raises(marbler.InputError, match=r"a\.png"):
        marbler.save({"maps.height": "a.png", "film.size": 8}, "a.png")
    assert Path("a.png").read_bytes() == before


@pytest.mark.parametrize("use", [marbler.render, marbler.Renderer])
def test_a_warning_blames_the_callers_line(use):
    with pytest.warns(marbler.SceneWarning, match=r"surface\.tint") as caught:
        use({"surface.tint": "red", "film.size": 8})
    assert [warning.filename for warning in caught] == [__file__]
