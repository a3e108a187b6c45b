"""Pillow images and masked arrays give what the same picture in a file does."""

import marbler
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageCms

NOISE = np.random.default_rng(1).integers(0, 256, (16, 32, 4), np.uint8)
MASK = NOISE[..., 3] < 80
USES = {
    "background.image": {"background.type": "image", "background.color": "teal"},
    "environment.map": {"background.type": "environment"},
    "maps.height": {},
    "smoke.grid": {"surface.model": "glass", "volume.density": 0},
}


def rendered(key, value):
    return marbler.render({**USES[key], key: value}, size=(32, 16))


@pytest.mark.parametrize("key", ["background.image", "environment.map", "maps.height"])
@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "PA", "RGB", "RGBA", "CMYK"])
def test_an_image_of_any_mode_is_its_file(key, mode):
    image = Image.fromarray(NOISE[..., :3]).convert("P" if mode == "PA" else mode)
    if mode.endswith("A"):
        image.putalpha(Image.fromarray(NOISE[..., 3]))
    image.save("a.tif")
    assert_allclose(rendered(key, image), rendered(key, "a.tif"), atol=1, rtol=0)


@pytest.mark.parametrize("mode", ["L", "P", "RGB"])
def test_a_transparent_colour_is_honoured(mode):
    image = Image.fromarray(NOISE[..., :3] & 128).convert(mode)
    image.save("a.png", transparency=image.getpixel((0, 0)))
    with Image.open("a.png") as opened:
        picture = rendered("background.image", opened)
    assert_array_equal(picture, rendered("background.image", "a.png"))
    assert not np.array_equal(picture, rendered("background.image", image))


def test_a_lab_image_is_its_file():
    image = Image.frombytes("LAB", (32, 16), NOISE[..., :3].tobytes())
    image.save("a.tif")
    key = "background.image"
    assert_allclose(rendered(key, image), rendered(key, "a.tif"), atol=1, rtol=0)


def test_the_rest_of_an_animations_canvas_is_transparent():
    first = Image.new("RGBA", (32, 16))
    first.paste("red", (8, 4, 20, 12))
    first.save("a.webp", save_all=True, append_images=[Image.fromarray(NOISE)], lossless=True)
    assert_array_equal(rendered("background.image", "a.webp"), rendered("background.image", first))


def test_heights_of_16_bits_keep_them():
    heights = NOISE.view(np.uint16)[..., 0].copy()
    marbler.save(heights, "a.png")
    with Image.open("a.png") as opened:
        assert_array_equal(marbler.Scene({"maps.height": opened})["maps.height"], heights)


def test_an_image_is_turned_upright():
    exif = Image.Exif()
    exif[0x112] = 6
    Image.fromarray(NOISE).save("a.png", exif=exif)
    with Image.open("a.png") as opened:
        marbler.save(opened, "b.png")
    assert_array_equal(Image.open("b.png"), np.rot90(NOISE, -1))


def test_colours_follow_a_profile_and_heights_do_not():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = (
        srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    )
    Image.fromarray(NOISE).save("a.png", icc_profile=red_for_blue)
    with Image.open("a.png") as opened:
        scene = marbler.Scene({"inlay.image": opened, "maps.height": opened})
    assert_allclose(scene["inlay.image"], NOISE[..., [2, 1, 0, 3]], atol=1, rtol=0)
    assert_array_equal(scene["maps.height"], NOISE)


def test_a_masked_height_is_the_lowest():
    heights = 0.2 + NOISE[..., 0] / 400
    masked = np.ma.array(np.where(MASK, 9999, heights), mask=MASK)
    filled = np.where(MASK, heights[~MASK].min(), heights)
    assert_array_equal(rendered("maps.height", masked), rendered("maps.height", filled))


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_masked_pixel_is_transparent(channels):
    pixels = NOISE[..., :channels]
    masked = np.ma.array(pixels, mask=np.dstack([MASK] * channels))
    alpha = np.where(MASK, 0, NOISE[..., 3] if channels == 4 else 255).astype(np.uint8)
    expected = np.dstack([np.broadcast_to(pixels[..., :3], (16, 32, 3)), alpha])
    assert_array_equal(rendered("background.image", masked), rendered("background.image", expected))
    marbler.save(masked, "a.png")
    assert_array_equal(Image.open("a.png").getchannel("A"), alpha)


@pytest.mark.filterwarnings("ignore:smoke.grid is .* stretched")  # unequal sides tell axes apart
def test_a_masked_cell_is_empty_and_a_spare_axis_is_dropped():
    grid = 0.5 + NOISE / 255
    masked = np.ma.masked_greater(grid, 1)[..., np.newaxis]
    expected = rendered("smoke.grid", np.where(grid > 1, 0, grid))
    assert_array_equal(rendered("smoke.grid", masked), expected)
