"""Pixels and files are those of the command line."""

import io
import shutil
import sys
from importlib import metadata, resources
from pathlib import Path

import marbler
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image


def test_the_wheel_is_whole(command):
    assert Path(shutil.which("marbler")).parent == Path(sys.executable).parent
    assert marbler.__version__ == metadata.version("marbler")
    assert marbler.__version__ in command("--version")
    assert (resources.files("marbler") / "py.typed").is_file()


@pytest.mark.parametrize(
    ("keys", "flags", "shape"),
    [
        ({}, [], (24, 40, 3)),
        ({"frame": 7}, ["--frames", 7], (24, 40, 3)),
        ({"animation": {"still": 9}}, ["--frames", 9], (24, 40, 3)),
        ({"background.type": "transparent"}, ["--set", "background.type=transparent"], (24, 40, 4)),
    ],
)
def test_8_bits(command, keys, flags, shape):
    command("render", "jade", "--size", "40x24", "--seed", "alice", *flags, "-o", "a.png")
    picture = marbler.render("jade", size=(40, 24), seed="alice", **keys)
    assert (picture.shape, picture.dtype) == (shape, np.uint8)
    assert_array_equal(picture, Image.open("a.png"))


@pytest.mark.parametrize("keys", [{"dtype": np.uint16}, {"bit_depth": 16}])
def test_16_bits(command, decode, keys):
    command("render", "jade", "--size", 33, "--set", "film.bit_depth=16", "-o", "a.png")
    assert marbler.render("jade", size=33, **keys).tobytes() == decode("a.png", "rgb48le")


def test_a_pass_of_data_has_any_depth(command, decode):
    command("render", "--size", 33, "--pass", "volume", "-o", "a.png")
    fine, coarse, floats = (
        marbler.render(size=33, pass_="volume", dtype=dtype) for dtype in (None, np.uint8, float)
    )
    assert (fine.shape, coarse.dtype) == ((33, 33), np.uint8)
    assert fine.tobytes() == decode("a.png", "gray16le")
    assert np.abs(coarse / 255 - fine / 65535).max() <= 0.5 / 255
    assert np.abs(floats - fine / 65535).max() <= 1 / 65535


def test_floats_are_linear_light(command, decode):
    command("render", "lantern", "--size", 33, "-o", "a.exr")
    green, blue, red = np.frombuffer(decode("a.exr", "gbrpf32le"), "<f4").reshape(3, 33, 33)
    picture = marbler.render("lantern", size=33, dtype=float)
    assert picture.dtype == np.float32
    assert picture.max() > 1
    assert_array_equal(picture.astype(np.float16), np.dstack([red, green, blue]))


def test_a_call_owes_nothing_to_the_last():
    expected = marbler.Renderer(marbler.Scene(size=24)).render()
    marbler.render("lantern", size=20, dtype="float32")
    marbler.render(size=24, dtype="uint16", threads=1)
    assert_array_equal(marbler.render(size=24, threads=1), expected)


def test_a_file_is_read_again_once_it_changes():
    pictures = []
    for rows in 4, 8:
        marbler.save(np.eye(rows), "height.png")
        pictures.append(marbler.render({"maps.height": "height.png"}, size=24))
    assert not np.array_equal(*pictures)


def test_a_renderer_goes_through_its_frames(command):
    command("render", "--size", 24, "--set", "animation.duration=0.1", "-o", "#.png")
    renderer = marbler.Renderer({"film.size": 24, "animation.duration": 0.1}, threads=1)
    assert len(renderer) == 3
    assert_array_equal(list(renderer), [np.asarray(Image.open(f"{i}.png")) for i in range(3)])


def test_a_renderer_takes_changes_or_stays_as_it_was():
    renderer = marbler.Renderer(marbler.Scene(size=24), dtype=np.uint16)
    renderer.update({"volume.depth": 0.3}, seed="bob")
    with pytest.raises(marbler.InputError, match=r"missing\.png"):
        renderer.update({"maps.height": "missing.png"}, seed="eve")
    renderer.scene["seed"] = "a copy's"
    assert renderer.scene["seed"] == "bob"
    expected = marbler.render(size=24, seed="bob", volume={"depth": 0.3}, dtype=np.uint16)
    assert_array_equal(renderer.render(), expected)


@pytest.mark.parametrize("ending", ["png", "exr", "jpg", "webp"])
def test_every_still_is_the_command_lines(command, ending):
    scene = marbler.Scene("jade", size=32)
    command("render", "jade", "--size", 32, "-o", f"expected.{ending}")
    marbler.save(scene, Path(f"scene.{ending}"))
    assert Path(f"scene.{ending}").read_bytes() == Path(f"expected.{ending}").read_bytes()

    picture = marbler.render(scene)
    if ending == "exr":  # a frame's file has half floats, where an array's keeps every bit
        picture = marbler.render(scene, dtype=np.float32).astype(np.float16)
    marbler.save(np.array(picture, order="F"), f"new/pixels.{ending}")
    command("diff", f"new/pixels.{ending}", f"expected.{ending}", "--max-error", 0)
    assert picture.encode(ending) == Path(f"new/pixels.{ending}").read_bytes()


def test_floats_and_codes_meet_in_srgb(decode):
    marbler.save(np.array([[[0.5 * 0.2140, 0, 9, 0.5]]]), "a.png")
    codes = np.frombuffer(decode("a.png", "rgba64le"), "<u2")
    assert codes / 65535 == pytest.approx([0.5, 0, 1, 0.5], abs=1e-4)
    marbler.save(np.array([[[188, 0, 255]]], np.uint8), "a.exr")
    light = np.frombuffer(decode("a.exr", "gbrpf32le"), "<f4")
    assert light == pytest.approx([0, 1, 0.5029], abs=5e-4)


def test_options_reach_the_file():
    picture = marbler.render(size=96)
    assert len(picture.encode("jpg", lossy=20)) < len(picture.encode("jpg", lossy=90))
    assert len(picture.encode("webp", max_bytes=600)) <= 600 < len(picture.encode("webp"))
    marbler.save({"seed": "secret", "film.size": 8}, "a.png", metadata=False)
    assert b"secret" not in Path("a.png").read_bytes()


@pytest.mark.parametrize("frames", ["1-5x2", range(1, 6, 2), [1, 3, 5], np.array([1, 3, 5])])
def test_chosen_frames_are_saved(frames):
    marbler.Renderer({"film.size": 8}).save("#.png", frames)
    assert sorted(path.stem for path in Path().glob("*.png")) == ["1", "3", "5"]


def test_a_picture_shows_itself():
    picture = marbler.render(size=32)
    for part in picture, picture[::-2, 3:], picture[..., 0]:
        assert_array_equal(Image.open(io.BytesIO(part._repr_png_())), part)
    assert marbler.render(size=8, dtype=float)._repr_png_().startswith(b"\x89PNG")
    for part in picture[0, 0], picture[..., :2], picture[:0], picture.astype(int):
        assert part._repr_png_() is None
    assert type(picture / 255) is np.ndarray
    assert type(picture.max()) is np.uint8


def test_an_export_warns_of_what_it_leaves_out():
    with pytest.warns(marbler.SceneWarning, match=r"film\.bloom"):
        marbler.export({"film.bloom": 1, "maps.height": np.eye(8)}, "live")
    assert Path("live/marble.js").is_file()


def test_an_export_warns_as_a_render_does():
    with pytest.warns(marbler.SceneWarning, match="comes out flat"):
        marbler.export({"maps.height": np.zeros((8, 8))}, "live")
