"""Draws scenes/room.png, the panorama of `environment.map: room`, with Blender's Cycles.

usage: blender --background --factory-startup --python scripts/draw_room.py -- OUT.png [SAMPLES]

The room is a study in daylight, seen from just above its table. Lengths are in metres, with Z up
and the table's top at 0. The sun's disc is left out: src/light/room_designs.c adds it, from SUN.
"""

import math
import random
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

Triple = tuple[float, float, float]

WIDTH = 1024
EYE_HEIGHT = 0.2
SUN = Vector((-0.766, 0.341, 0.545))  # towards it: at an azimuth of -114 degrees, and 33 up
KNEE = 0.6  # the radiance that is coded as half of white, before the square root: see rooms.c
WHITE_BALANCE = (1.05, 1.08, 1.15)  # oak and leaves would otherwise turn the light yellow
FLOOR, CEILING, LEFT, RIGHT, FRONT, BACK = -0.75, 1.9, -1.35, 2.6, -2.4, 2.1
PAPER, OAK, WALNUT = (0.82, 0.8, 0.74), (0.42, 0.25, 0.12), (0.1, 0.05, 0.025)
COVERS = [
    (0.35, 0.03, 0.02),
    (0.03, 0.09, 0.22),
    (0.04, 0.16, 0.1),
    (0.6, 0.4, 0.08),
    PAPER,
    WALNUT,
]
chance = random.Random(7)


def finish(color: Triple, roughness: float = 0.6, glow: float = 0, grain: float = 0) -> None:
    """Gives the newest object a material. `grain` is how much a stretched noise darkens it."""
    material = bpy.data.materials.new("")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    inputs = nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = inputs["Emission"].default_value = (*color, 1)
    inputs["Emission Strength"].default_value = glow
    inputs["Roughness"].default_value = roughness
    material.cycles.sample_as_light = glow > 3  # lamps, but not sunlit leaves and curtains
    if grain:
        kinds = ("NewGeometry", "Mapping", "TexNoise", "MixRGB")
        place, stretch, noise, blend = (nodes.new(f"ShaderNode{kind}") for kind in kinds)
        stretch.inputs["Scale"].default_value = (0.4, 7, 7)
        blend.inputs[1].default_value = (*(c * (1 + grain) for c in color), 1)
        blend.inputs[2].default_value = (*(c * (1 - grain) for c in color), 1)
        links.new(place.outputs["Position"], stretch.inputs[0])
        links.new(stretch.outputs[0], noise.inputs[0])
        links.new(noise.outputs[0], blend.inputs[0])
        links.new(blend.outputs[0], inputs["Base Color"])
    bpy.context.object.data.materials.append(material)


def box(low: Triple, high: Triple, color: Triple, turn: float = 0, **look: float) -> None:
    centre, size = (Vector(low) + Vector(high)) / 2, Vector(high) - Vector(low)
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre, scale=size, rotation=(0, 0, turn))
    finish(color, **look)


def cone(
    foot: Triple, radii: tuple[float, float], height: float, color: Triple, **look: float
) -> None:
    centre = Vector(foot) + Vector((0, 0, height / 2))
    bpy.ops.mesh.primitive_cone_add(
        radius1=radii[0], radius2=radii[1], depth=height, location=centre
    )
    finish(color, **look)


def blob(centre: Triple | Vector, size: Triple, color: Triple, **look: float) -> None:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3, location=centre, scale=size)
    bpy.ops.object.shade_smooth()
    bpy.context.object.rotation_euler = [chance.uniform(-1, 1) for _ in range(3)]
    finish(color, **look)


def foliage(centre: Triple, reach: float, leaf: float, count: int, glow: float = 0) -> None:
    for _ in range(count):
        place = Vector(centre) + Vector([chance.gauss(0, reach / 2) for _ in range(3)])
        green = chance.uniform(0.08, 0.3)
        blob(place, (leaf, leaf * 0.6, leaf * 0.15), (green * 0.55, green, green * 0.2), glow=glow)


def build_walls() -> None:
    plaster = (0.72, 0.7, 0.66)
    box(
        (LEFT, FRONT, FLOOR - 0.1),
        (RIGHT, BACK, FLOOR),
        (0.24, 0.13, 0.06),
        roughness=0.35,
        grain=0.9,
    )
    box((LEFT - 0.2, FRONT, CEILING), (RIGHT, BACK, CEILING + 0.1), (0.85, 0.85, 0.82))
    box((LEFT, BACK, FLOOR), (RIGHT, BACK + 0.1, CEILING), (0.42, 0.5, 0.52))
    box((LEFT, FRONT - 0.1, FLOOR), (RIGHT, FRONT, CEILING), plaster)
    box((RIGHT, FRONT, FLOOR), (RIGHT + 0.1, BACK, CEILING), plaster)
    for low, high in ((FLOOR, 0.15), (1.6, CEILING)):
        box((LEFT - 0.2, FRONT, low), (LEFT, BACK, high), plaster)
    for near, far in ((FRONT, -2.0), (-0.85, -0.25), (1.15, BACK)):
        box((LEFT - 0.2, near, 0.15), (LEFT, far, 1.6), plaster)
    box((0.9, FRONT, FLOOR), (1.75, FRONT + 0.03, 1.3), PAPER)  # a door
    for x, z, wide, color in ((-0.7, 0.6, 0.7, COVERS[1]), (0.2, 0.8, 0.35, COVERS[3])):  # pictures
        box((x, FRONT, z), (x + wide, FRONT + 0.03, z + 0.5), WALNUT)
        box(
            (x + 0.04, FRONT, z + 0.04), (x + wide - 0.04, FRONT + 0.04, z + 0.46), color, grain=0.9
        )


def build_window(near: float, far: float, blind: float) -> None:
    """A window in the left wall, with a blind drawn down so far, and a curtain at each side."""
    for y in (near, near + (far - near) * 0.36, far):
        box((LEFT - 0.14, y - 0.025, 0.15), (LEFT - 0.1, y + 0.025, 1.6), PAPER)
    box((LEFT - 0.14, near, 1.33), (LEFT - 0.1, far, 1.37), PAPER)
    box((LEFT - 0.2, near, 0.13), (LEFT + 0.08, far, 0.17), PAPER)
    box((LEFT - 0.06, near, 1.6 - blind), (LEFT - 0.05, far, 1.6), (0.9, 0.8, 0.62), glow=2)
    for fold in range(10):
        y = (near - 0.16, far - 0.2)[fold % 2] + 0.04 * fold
        cone(
            (LEFT + 0.1, y, -0.3),
            (0.04, 0.05),
            2,
            (0.75, 0.66, 0.52),
            glow=chance.uniform(0.1, 0.9),
        )
    bpy.ops.object.light_add(
        type="AREA", location=(LEFT - 0.2, (near + far) / 2, 0.88), rotation=(0, -math.pi / 2, 0)
    )
    portal = bpy.context.object.data
    portal.size, portal.cycles.is_portal = 1.5, True


def build_bookcase(left: float, right: float) -> None:
    for x in (left, (left + right) / 2, right):
        box((x - 0.02, BACK - 0.3, FLOOR), (x + 0.02, BACK, 1.4), OAK)
    for shelf in range(7):
        z, x = FLOOR + 0.05 + 0.35 * shelf, left + 0.03
        box((left, BACK - 0.3, z - 0.03), (right, BACK, z), OAK)
        while x < right - 0.1 and shelf < 6:
            wide, color = chance.uniform(0.03, 0.08), chance.choice(COVERS)
            box(
                (x, BACK - chance.uniform(0.2, 0.27), z),
                (x + wide, BACK, z + chance.uniform(0.18, 0.28)),
                color,
            )
            x += wide + (0.25 if chance.random() < 0.1 else 0.003)


def build_lamp(x: float, y: float, foot: float, height: float) -> None:
    cone((x, y, foot), (0.07, 0.012), height, (0.5, 0.33, 0.1), roughness=0.3)
    cone((x, y, foot + height), (0.17, 0.1), 0.2, (1, 0.62, 0.28), glow=5)


def build_furniture() -> None:
    build_bookcase(-0.1, 1.9)
    box(
        (-1.2, BACK - 0.45, FLOOR), (-0.3, BACK, -0.12), WALNUT, roughness=0.3, grain=0.8
    )  # a chest
    build_lamp(-0.55, BACK - 0.25, -0.12, 0.22)
    cone((-1.0, 1.4, FLOOR), (0.13, 0.18), 0.35, (0.45, 0.16, 0.07))
    foliage((-0.95, 1.4, 0.05), 0.35, 0.11, 70)
    box((1.8, -1.4, FLOOR), (RIGHT, 0.7, -0.3), (0.07, 0.13, 0.2))  # a sofa
    box((2.35, -1.4, FLOOR), (RIGHT, 0.7, 0.2), (0.07, 0.13, 0.2))
    for y, color in ((-1.1, COVERS[3]), (-0.6, PAPER), (0.4, COVERS[0])):
        blob((2.25, y, -0.08), (0.1, 0.25, 0.25), color)
    build_lamp(2.25, 1.2, FLOOR, 1.4)
    build_lamp(2.2, -1.9, FLOOR, 1.1)
    box((-0.6, -1.6, FLOOR), (1.7, 1.4, FLOOR + 0.01), (0.3, 0.07, 0.05), grain=0.8)  # a rug
    for x, y in ((0.9, -0.7), (1.15, -0.5), (1.05, -0.25)):  # pendant lamps
        cone((x, y, 1.25), (0.09, 0.01), 0.14, WALNUT)
        blob((x, y, 1.23), (0.04, 0.04, 0.04), (1, 0.85, 0.65), glow=40)


def build_table() -> None:
    box((-0.8, -0.65, -0.04), (0.85, 0.7, 0), OAK, roughness=0.35, grain=0.7)
    for i, color in enumerate(COVERS[:4]):  # a pile of books
        box(
            (0.42, 0.38, 0.035 * i),
            (0.68, 0.57, 0.035 * i + 0.033),
            color,
            chance.uniform(-0.4, 0.4),
        )
    cone((-0.14, 0.58, 0), (0.036, 0.042), 0.1, (0.8, 0.8, 0.78), roughness=0.15)  # a mug
    cone((-0.62, -0.42, 0), (0.05, 0.03), 0.2, (0.04, 0.2, 0.25), roughness=0.1)  # a vase
    foliage((-0.62, -0.42, 0.33), 0.11, 0.04, 30)
    box((0.35, -0.5, 0), (0.65, -0.28, 0.002), PAPER, 0.5)
    cone((0.62, 0.0, 0), (0.06, 0.13), 0.05, (0.7, 0.72, 0.75), roughness=0.2)  # a bowl of fruit
    for y, color in ((-0.05, (0.8, 0.25, 0.02)), (0.04, (0.5, 0.03, 0.02))):
        blob((0.62, y, 0.07), (0.04, 0.04, 0.04), color, roughness=0.3)


def build_outdoors() -> None:
    sky = bpy.context.scene.world.node_tree.nodes["Background"].inputs
    sky[0].default_value, sky[1].default_value = (0.9, 0.97, 1.05, 1), 14
    box((-30, -30, -1.1), (LEFT - 0.3, 30, -1), (0.1, 0.16, 0.05))
    for y, height in ((-9, 2.5), (-5, 1.6), (-1, 1.2), (4, 0.8)):
        foliage((-6, y, height), 1.9, 0.24, 150, glow=3)
    bpy.ops.object.light_add(type="SUN", rotation=SUN.to_track_quat("Z", "Y").to_euler())
    sun = bpy.context.object
    sun.data.energy, sun.data.color, sun.data.angle = 4, (1, 0.92, 0.8), math.radians(4)


def render(samples: int) -> dict[str, np.ndarray]:
    """The picture, and the passes that guide denoised()."""
    bpy.ops.object.camera_add(location=(0, 0, EYE_HEIGHT), rotation=(math.pi / 2, 0, -math.pi / 2))
    scene, layer = bpy.context.scene, bpy.context.view_layer
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.clip_start = "PANO", 0.01
    scene.camera.data.cycles.panorama_type = "EQUIRECTANGULAR"
    scene.render.engine, scene.render.image_settings.file_format = "CYCLES", "OPEN_EXR"
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, WIDTH // 2
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.max_bounces = samples, False, 5
    scene.cycles.sample_clamp_indirect, scene.cycles.caustics_reflective = 6, False
    layer.use_pass_diffuse_color = layer.use_pass_normal = True
    layer.use_pass_emit = layer.use_pass_environment = scene.use_nodes = True
    names = ("Image", "DiffCol", "Normal", "Emit", "Env")
    with tempfile.TemporaryDirectory() as folder:
        saver = scene.node_tree.nodes.new("CompositorNodeOutputFile")
        saver.base_path = folder
        for name in names:
            output = scene.node_tree.nodes["Render Layers"].outputs[name]
            scene.node_tree.links.new(output, saver.file_slots.new(f"pass-{name}"))
        bpy.ops.render.render()
        images = {name: bpy.data.images.load(f"{folder}/pass-{name}0001.exr") for name in names}
        return {
            name: np.array(image.pixels).reshape(-1, WIDTH, 4)[..., :3]
            for name, image in images.items()
        }


def denoised(passes: dict[str, np.ndarray]) -> np.ndarray:
    """Blurs the light that falls on things, but not across their edges (Dammertz et al., 2010)."""
    emitted, albedo = passes["Emit"] + passes["Env"], passes["DiffCol"] + 0.04
    light = np.maximum(passes["Image"] - emitted, 0) / albedo
    rows = np.arange(len(light))
    for step in (1, 2, 4):
        contrast = np.log(light.mean(2, keepdims=True) + 0.1) * 0.4 * step
        guide = np.dstack([passes["Normal"] * 4, np.sqrt(albedo) * 6, contrast])
        total, weights = np.zeros_like(light), np.zeros_like(contrast)
        for down, right in np.ndindex(5, 5):
            at = np.ix_(
                np.clip(rows + (down - 2) * step, 0, rows[-1]),
                (np.arange(WIDTH) + (right - 2) * step) % WIDTH,
            )
            apart = ((guide[at] - guide) ** 2).sum(2, keepdims=True) + (
                (down - 2) ** 2 + (right - 2) ** 2
            ) / 3
            total, weights = total + np.exp(-apart) * light[at], weights + np.exp(-apart)
        light = total / weights
    return light * albedo + emitted


def main(path: str, samples: str = "64") -> None:
    for thing in list(bpy.data.objects):
        bpy.data.objects.remove(thing)
    build_walls()
    build_window(-2.0, -0.85, 0.45)
    build_window(-0.25, 1.15, 0.15)
    build_furniture()
    build_table()
    build_outdoors()
    light = denoised(render(int(samples))) * WHITE_BALANCE
    codes = np.sqrt(light / (light + KNEE))
    image = bpy.data.images.new("room", WIDTH, WIDTH // 2)
    image.pixels = np.dstack([codes, np.ones(codes.shape[:2])]).ravel()
    image.filepath_raw, image.file_format = str(Path(path).resolve()), "PNG"
    image.save()


main(*sys.argv[sys.argv.index("--") + 1 :])
