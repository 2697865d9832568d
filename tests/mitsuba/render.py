"""Renders five scenes with Mitsuba 3, as the PFM files that labs 3 and 6 are compared with.

    pip install mitsuba numpy && python3 tests/mitsuba/render.py

It translates only as much of the scene format as these use.
"""

import json
import math
import re
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

mi.set_variant("scalar_rgb")

HERE = Path(__file__).parent
BUILT_IN = HERE.parents[1] / "scenes"
SCENES = [BUILT_IN / "cornell.json", BUILT_IN / "trio.json", *sorted(HERE.glob("*.json"))]
WIDTH, HEIGHT = 96, 64
SAMPLES = 8192
MAX_DEPTH = 16

Node = dict[str, Any]


def rgb(color: float | list[float], scale: float = 1) -> Node:
    channels = color if isinstance(color, list) else [color] * 3
    return {"type": "rgb", "value": [scale * channel for channel in channels]}


def sensor(camera: Node) -> Node:
    pinhole = {
        "type": "perspective",
        "fov": camera["fov"],
        "fov_axis": "y",
        "to_world": mi.ScalarTransform4f().look_at(camera["eye"], camera["target"], [0, 1, 0]),
        "film": {"type": "hdrfilm", "width": WIDTH, "height": HEIGHT, "rfilter": {"type": "box"}},
    }
    if "lens_radius" not in camera:
        return pinhole
    lens = {"aperture_radius": camera["lens_radius"], "focus_distance": camera["focus_distance"]}
    return pinhole | lens | {"type": "thinlens"}


def bsdf(material: Node, outer_ior: float) -> Node:
    kind = material.get("type", "diffuse")
    if kind == "glass":
        return {"type": "dielectric", "int_ior": float(material["ior"]), "ext_ior": outer_ior}
    color = rgb(material["color"])
    one_side = {
        "diffuse": {"type": "diffuse", "reflectance": color},
        "mirror": {"type": "conductor", "specular_reflectance": color},
        "metal": {
            "type": "roughconductor",
            "specular_reflectance": color,
            "distribution": "ggx",
            "alpha": material.get("roughness"),
        },
    }[kind]
    return {"type": "twosided", "bsdf": one_side}


def corners_of(thing: Node) -> list[list[float]]:
    if thing["type"] == "polygon":
        return list(thing["corners"])
    axes = list(zip(thing["corner"], thing["edge_u"], thing["edge_v"], strict=True))
    return [[c + s * u + t * v for c, u, v in axes] for s, t in [(0, 0), (1, 0), (1, 1), (0, 1)]]


def shape(thing: Node, material: Node, outer_ior: float) -> Any:
    parts = {"bsdf": mi.load_dict(bsdf(material, outer_ior))}
    if "emission" in material:
        parts["emitter"] = mi.load_dict({"type": "area", "radiance": rgb(material["emission"])})
    if thing["type"] == "sphere":
        return {"type": "sphere", "center": thing["center"], "radius": thing["radius"]} | parts

    properties = mi.Properties()
    for name, part in parts.items():
        properties[name] = part
    mesh = mi.Mesh("quad", vertex_count=4, face_count=2, props=properties)
    arrays = mi.traverse(mesh)
    arrays["vertex_positions"] = [float(x) for corner in corners_of(thing) for x in corner]
    arrays["faces"] = [0, 1, 2, 0, 2, 3]
    arrays.update()
    return mesh


def ior_around(thing: Node, scene: Node) -> float:
    """Mitsuba must be told the medium outside a ball. It is that of the last ball around it."""
    ior = 1.0
    for other in scene["objects"]:
        if other is thing or "radius" not in thing or "radius" not in other:
            continue
        if math.dist(thing["center"], other["center"]) + thing["radius"] < other["radius"]:
            ior = scene["materials"][other["material"]]["ior"]
    return ior


def paint_sun() -> None:
    """A sky that is redder on one side, and a sun of one texel with 80% of the light."""
    texels = np.zeros((32, 64, 3), np.float32) + [0.1, 0.15, 0.3]
    texels[:, 24:36, 0] = 0.5
    texels[9, 12] = [800, 700, 550]
    mi.Bitmap(texels.astype(np.float32)).write(str(HERE / "sun.hdr"))


def environment(keys: Node) -> Node:
    """Mitsuba's first and last rows lie on the poles, and its first column is -z."""
    texels = np.array(mi.Bitmap(str(HERE / keys["file"])), np.float32)[..., :3].clip(0)
    height, width = texels.shape[:2]
    rows = np.linspace(0, height, 2049) - 0.5
    columns = ((np.arange(4096) + 0.5) / 4096 + 0.5) * width - 0.5
    wide = np.apply_along_axis(
        lambda row: np.interp(columns, np.arange(width), row, period=width), 1, texels
    )
    fine = np.apply_along_axis(lambda column: np.interp(rows, np.arange(height), column), 0, wide)
    return {
        "type": "envmap",
        "bitmap": mi.Bitmap(np.ascontiguousarray(fine, np.float32)),
        "scale": keys["scale"],
        "to_world": mi.ScalarTransform4f().rotate([0, 1, 0], keys["rotate"]),
    }


def translate(scene: Node) -> Node:
    nodes: Node = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": MAX_DEPTH},
        "sensor": sensor(scene["camera"]),
    }
    if "background" in scene:
        nodes["sky"] = {"type": "constant", "radiance": rgb(scene["background"])}
    if "environment" in scene:
        nodes["sky"] = environment(scene["environment"])
    for i, thing in enumerate(scene["objects"]):
        material = scene["materials"][thing["material"]]
        nodes[f"object{i}"] = shape(thing, material, ior_around(thing, scene))
    for i, light in enumerate(scene.get("lights", [])):
        if not light.get("stand_in"):
            intensity = rgb(light["power"], 1 / (4 * math.pi))
            nodes[f"light{i}"] = {
                "type": "point",
                "position": light["position"],
                "intensity": intensity,
            }
    return nodes


def main() -> None:
    paint_sun()
    for path in SCENES:
        scene = json.loads(re.sub(r"//.*", "", path.read_text()))
        image = mi.render(mi.load_dict(translate(scene)), spp=SAMPLES)
        mi.Bitmap(image).write(str(HERE / f"{path.stem}.pfm"))
        print(f"{path.stem}.pfm, by Mitsuba {mi.__version__}")


if __name__ == "__main__":
    main()
