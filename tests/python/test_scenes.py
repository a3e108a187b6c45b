"""Python's values, as a scene's."""

import copy
import pickle
import random
import re
from pathlib import Path

import marbler
import numpy as np
import pytest
from marbler import Scene
from numpy.testing import assert_array_equal
from PIL import Image


def test_every_spelling_is_one_scene():
    Path("a.yaml").write_text("volume: {depth: 0.5}\nfilm: {size: [64, 32]}")
    assigned = Scene()
    assigned["volume.depth"] = np.float32(0.5)
    assigned["film"] = {"size": np.array([64, 32])}
    others = [
        Scene({"volume": {"depth": 0.5}, "film": {"size": (64, 32)}}),
        Scene({"volume.depth": "0.5"}, {"film.size": [64, 32]}),
        Scene(volume={"depth": 0.5}, size="64x32"),
        Scene(Path("a.yaml")),
        Scene({"extends": "a.yaml"}),
    ]
    assert {str(scene) for scene in others} == {str(assigned)} != {str(Scene())}


def test_values_come_back_as_pythons():
    values = {
        "volume.iterations": 12,
        "volume.depth": 1e-05,
        "volume.blend_slices": True,
        "floor": True,
        "film.size": (3, 4),
        "camera.position": (0.5, 1, 4),
        "camera.shift": (0.25, 0),
        "film.tonemap": "agx",
        "seed": "007",
        "marbles.0.surface.ior": 1.25,
    }
    scene = Scene(values)
    found = {key: scene[key] for key in values}
    assert found == values
    assert [*map(type, found.values())] == [*map(type, values.values())]


@pytest.mark.parametrize("name", marbler.scenes())
def test_every_key_takes_what_it_gives(name):
    scene = Scene(name, lights=[{}] * 8)
    for key in marbler.params():
        assert Scene(scene, **{key: scene[key]})[key] == scene[key]
    assert str(pickle.loads(pickle.dumps(scene))) == str(scene)


def test_keys_are_the_librarys(command):
    described = marbler.params()
    listed = [key for key in described if not re.search(r"\.[1-9]\.", key)]
    assert listed == re.findall(r"^\| `(.*?)`", command("params", "--markdown"), re.M)
    assert described["film.tonemap"].choices == ("aces", "none", "neutral", "agx")
    assert (described["film.samples"].default, described["film.samples"].max) == ("1", 256)


def test_lamps_are_a_list_of_dicts():
    scene = Scene(lights=[{"from": (0, 1, 0), "size": 3}])
    scene["lights.1.strength"] = 2
    again = Scene(lights=scene["lights"])
    assert (again["lights.0.from"], again["lights.1.strength"]) == ((0, 1, 0), 2)


def test_keyframes_and_lists():
    scene = Scene(volume={"depth": {0: 0.2, 1.5: {"value": 0.8, "ease": "smooth"}}})
    assert scene["volume.depth"] == "{0: 0.2, 1.5: {value: 0.8, ease: smooth}}"
    rows = Scene(vanes={"colors": np.eye(3)})
    assert rows["vanes.colors"] == Scene(vanes={"colors": ["red", "lime", "blue"]})["vanes.colors"]


def test_the_camera_waits_for_the_marble():
    scene = Scene(camera={"position": [0, 0, 0.5]}, marble={"position": [0, 0, -4]})
    assert scene["camera.position"] == (0, 0, 0.5)


def test_any_seed_stays_text():
    rng = random.Random(1)
    letters = "a \t\n\"'\\#:{[,*&!%é\x7f\x85\xa0\u2028\ufeff😀"
    for _ in range(300):
        seed = "".join(rng.choices(letters, k=rng.randrange(1, 9)))
        assert Scene({"seed": seed})["seed"] == Scene(seed=seed)["seed"]
        assert pickle.loads(pickle.dumps(Scene(seed=seed)))["seed"] == Scene(seed=seed)["seed"]
    assert Scene(seed='{"a": #1}')["seed"] == '{"a": #1}'


def test_copies_go_their_own_ways():
    scene = Scene(seed="a")
    for other in Scene(scene), copy.copy(scene), copy.deepcopy(scene):
        other["seed"] = "b"
    with pytest.raises(marbler.InputError):
        scene.update(seed="c", size=0)
    assert scene["seed"] == "a"


def noise(shape, dtype):
    values = np.random.default_rng(1).random(shape)
    whole = np.issubdtype(dtype, np.integer)
    return (values * np.iinfo(dtype).max if whole else values.astype(np.float16)).astype(dtype)


@pytest.mark.parametrize(
    ("key", "shape", "dtype", "file"),
    [
        ("maps.height", (16, 32), np.uint8, "a.png"),
        ("maps.height", (16, 32), np.dtype(">u2"), "a.png"),
        ("maps.height", (16, 32), np.float64, "a.exr"),
        ("maps.displacement", (16, 32, 3), np.uint8, "a.png"),
        ("marbles.0.maps.height", (16, 32), np.uint8, "a.png"),
        ("environment.map", (16, 32, 3), np.float32, "a.exr"),
        ("environment.map", (16, 32, 3), np.uint8, "a.png"),
        ("inlay.image", (20, 12, 4), np.uint8, "a.png"),
        ("smoke.grid", (5, 6, 7), np.float32, "a.npy"),
        ("smoke.grid", (7, 6, 3), np.uint8, "a.npy"),
    ],
)
@pytest.mark.filterwarnings("ignore:smoke.grid is .* stretched")  # unequal sides tell axes apart
def test_an_array_is_as_good_as_its_file(key, shape, dtype, file):
    base = Scene(size=40)
    if key.startswith(("inlay", "smoke")):
        base.update(surface={"model": "glass"}, volume={"density": 0})
    array = noise(shape, dtype).T.copy().T[::-1]
    if file == "a.npy":
        np.save(file, array)
    elif dtype == np.uint8:
        Image.fromarray(array).save(file)
    else:
        marbler.save(array, file)
    expected = marbler.render(base, {key: Path(file)})

    scene = Scene(base, {key: array})
    assert_array_equal(scene[key], array)
    assert not np.array_equal(marbler.render(scene, **{key: array[:, ::-1]}), expected)
    array[...] = 0
    assert_array_equal(marbler.render(scene), expected)
    assert_array_equal(marbler.render(pickle.loads(pickle.dumps(scene))), expected)


def test_a_mask_is_black_and_white():
    assert_array_equal(Scene(maps={"height": np.eye(4) > 0})["maps.height"], 255 * np.eye(4))
