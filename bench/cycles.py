"""Compares the CPU time that Marbler and Blender's Cycles need for equal error.

usage: blender --background --python bench/cycles.py -- MARBLER SCENE.json FOLDER

Cycles renders the scene twice, with different seeds and no denoiser. The difference between
those two gives their noise, and their mean is the converged picture plus a known noise, which
is taken out of Marbler's error. Cycles' square error falls as one over its time, and that rule
gives the time at which it would equal Marbler's. The result is written to FOLDER/cycles.md.
"""

import json
import math
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

SAMPLES = 1024
FLOOR_HEIGHT = -1

Keys = dict[str, Any]


def z_up(point: list[float]) -> Vector:
    """Marbler's y is up, and Blender's z."""
    return Vector((point[0], -point[2], point[1]))


class Shader:
    """Builds the nodes of one material, or of the world."""

    def __init__(self, owner: Any) -> None:
        owner.use_nodes = True
        self.tree = owner.node_tree
        self.output = next(node for node in self.tree.nodes if node.type.startswith("OUTPUT"))

    def node(self, kind: str, inputs: dict[str | int, Any], **settings: Any) -> Any:
        """Each input is a constant, or another node's output."""
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node.outputs

    def math(self, operation: str, *terms: Any) -> Any:
        return self.node("Math", dict(enumerate(terms)), operation=operation)[0]

    def show(self, outputs: Any, as_what: str = "Surface") -> None:
        self.tree.links.new(outputs[0], self.output.inputs[as_what])


def give_material(thing: Any) -> Shader:
    material = bpy.data.materials.new(thing.name)
    thing.data.materials.append(material)
    return Shader(material)


def add_ellipsoid(centre: Vector, radius: float, height: float) -> Shader:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=192, ring_count=96, location=centre)
    bpy.ops.object.shade_smooth()
    bpy.context.object.scale = (radius, radius, height)
    return give_material(bpy.context.object)


def add_glass(centre: Vector, radius: float, tint: list[float], ior: float) -> None:
    """The tint is the transmittance of one diameter."""
    shader = add_ellipsoid(centre, radius, radius)
    shader.show(shader.node("BsdfGlass", {"Color": (1, 1, 1, 1), "Roughness": 0, "IOR": ior}))
    absorption = [-math.log(channel) / (2 * radius) for channel in tint]
    most = max(absorption)
    if most > 0:
        color = [1 - channel / most for channel in absorption]
        volume = shader.node("VolumeAbsorption", {"Color": (*color, 1), "Density": most})
        shader.show(volume, "Volume")


def add_core(centre: Vector, radius: float, core: Keys) -> None:
    """Stripes that wind round the upright axis, and take the colours in turn."""
    shader = add_ellipsoid(centre, radius * core["radius"], radius * core["height"])
    x, y, z = shader.node("SeparateXYZ", {0: shader.node("TexCoord", {})["Object"]})
    angle = shader.math("MULTIPLY_ADD", shader.math("ARCTAN2", y, x), -0.5 / math.pi, 0.5)
    turns = shader.math("MULTIPLY_ADD", z, core["twist"] / 2, angle)
    place = shader.math("MULTIPLY", turns, core["stripes"] / len(core["colors"]))
    color = shader.node("ValToRGB", {0: shader.math("FRACT", place)})[0]
    ramp = color.node.color_ramp
    ramp.interpolation = "CONSTANT"
    ramp.elements.remove(ramp.elements[1])
    for i, each in enumerate(core["colors"]):
        stop = ramp.elements.new(i / len(core["colors"])) if i else ramp.elements[0]
        stop.color = (*each, 1)
    shader.show(shader.node("BsdfDiffuse", {"Color": color}))


def add_floor(floor: Keys) -> None:
    """It fades out towards its rim, as Marbler's does."""
    bpy.ops.mesh.primitive_plane_add(size=2 * floor["radius"], location=(0, 0, FLOOR_HEIGHT))
    shader = give_material(bpy.context.object)
    point = shader.node("TexCoord", {})["Object"]
    out = shader.node("VectorMath", {0: point}, operation="LENGTH")["Value"]
    limits = {0: out, 1: floor["radius"] * 0.3 / 1.3, 2: floor["radius"], 3: 1, 4: 0}
    fade = shader.node("MapRange", limits, interpolation_type="SMOOTHSTEP")[0]
    matt = shader.node("BsdfDiffuse", {"Color": (*floor["color"], 1)})[0]
    clear = shader.node("BsdfTransparent", {})[0]
    shader.show(shader.node("MixShader", {0: shader.math("POWER", fade, 2), 1: clear, 2: matt}))


def add_sky(brightness: float, lamp: Keys) -> None:
    """An even sky with one round lamp in it. Cycles samples it by importance."""
    bpy.context.scene.world = bpy.data.worlds.new("sky")
    shader = Shader(bpy.context.scene.world)
    radius = math.radians(lamp["size"]) / 2
    way = {0: shader.node("TexCoord", {})["Generated"], 1: z_up(lamp["from"]).normalized()}
    cosine = shader.node("VectorMath", way, operation="DOT_PRODUCT")["Value"]
    inside = shader.math("GREATER_THAN", cosine, math.cos(radius))
    radiance = lamp["strength"] / math.sin(radius) ** 2
    strength = shader.math("MULTIPLY_ADD", inside, radiance, brightness)
    shader.show(shader.node("Background", {"Color": (1, 1, 1, 1), "Strength": strength}))


def add_camera(camera: Keys) -> None:
    position = z_up(camera["position"])
    rotation = (z_up(camera["target"]) - position).to_track_quat("-Z", "Y").to_euler()
    bpy.ops.object.camera_add(location=position, rotation=rotation)
    bpy.context.scene.camera = bpy.context.object
    bpy.context.object.data.sensor_fit = "VERTICAL"
    bpy.context.object.data.angle_y = math.radians(camera["fov"])


def build(keys: Keys) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_camera(keys["camera"])
    add_sky(keys["environment"]["brightness"], keys["lights"][0])
    add_floor(keys["floor"])
    for each in keys["marbles"]:
        centre, radius = z_up(each["marble"]["position"]), each["marble"]["radius"]
        add_glass(centre, radius, each["surface"]["tint"], keys["surface"]["ior"])
        if "core" in each:
            add_core(centre, radius, each["core"])

    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = keys["film"]["size"]
    scene.render.image_settings.color_depth = "16"
    scene.render.dither_intensity = 0
    scene.view_settings.view_transform = "Standard"
    cycles = scene.cycles
    cycles.samples, cycles.pixel_filter_type = SAMPLES, "BOX"
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    # By default Cycles clamps and blurs caustics, and would converge to another picture.
    cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.max_bounces = cycles.glossy_bounces = cycles.transmission_bounces = 32
    cycles.diffuse_bounces = 8


def read_codes(path: Path) -> np.ndarray:
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "Non-Color"
    return np.array(image.pixels).reshape(-1, 4)[:, :3]


def render_with_cycles(seed: int, path: Path) -> float:
    """Returns the CPU seconds of all threads."""
    bpy.context.scene.cycles.seed = seed
    bpy.context.scene.render.filepath = str(path)
    start = time.process_time()
    bpy.ops.render.render(write_still=True)
    return time.process_time() - start


def render_with_marbler(marbler: str, scene: str, path: Path) -> float:
    """Returns the CPU seconds of a whole process, which bakes the light and saves the file."""
    sky = bpy.data.images.new("sky", 64, 32)
    sky.generated_color = (1, 1, 1, 1)
    sky.save_render(str(path.with_name("sky.png")))
    words = ["--threads", "1", "--set", f"environment.map={path.with_name('sky.png')}"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([marbler, "render", scene, *words, "--quiet", "-o", path], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def decibels(square_error: float) -> str:
    return f"{-10 * math.log10(square_error):.1f}"


def main(marbler: str, scene: str, folder: Path) -> None:
    build(json.loads(Path(scene).read_text()))
    paths = [folder / f"{name}.png" for name in ("marbler", "cycles-1", "cycles-2")]
    ours = min(render_with_marbler(marbler, scene, paths[0]) for _ in range(3))
    theirs = min(render_with_cycles(seed, paths[seed]) for seed in (1, 2))
    picture, first, second = (read_codes(path) for path in paths)
    noise = np.mean((first - second) ** 2) / 2
    error = np.mean((picture - (first + second) / 2) ** 2) - noise / 2
    equal = theirs * noise / error
    peer = f"Cycles of Blender {bpy.app.version_string}"
    (folder / "cycles.md").write_text(
        "| Renderer | PSNR, dB | CPU seconds | Against Marbler |\n|---|---|---|---|\n"
        f"| Marbler | {decibels(error)} | {ours:.3f} | |\n"
        f"| {peer}, no denoiser, {SAMPLES} samples | {decibels(noise)} | {theirs:.0f} | |\n"
        f"| The same, scaled to equal error | {decibels(error)} | {equal:.0f} "
        f"| {equal / ours:.0f} times as long |\n"
    )


arguments = sys.argv[sys.argv.index("--") + 1 :]
main(arguments[0], arguments[1], Path(arguments[2]).resolve())
