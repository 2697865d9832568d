"""Compares labs 3 and 6 with Mitsuba 3, on the Cornell box with water by Cardenas and McGuire.

    pip install mitsuba numpy && python3 bench/water_box.py CornellBox-Water.obj

It exits with 1 if a mean is off by more than 2%. docs/performance.md has the method.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

mi.set_variant("scalar_rgb")

LAUNCHER = Path(__file__).parents[1] / "renderbook"
EYE, TARGET, FOV = [0, 1.0, 3.0], [0, 0.7, 0], 40
SIDE = 64
SAMPLES = 8192
MAX_ERROR = 0.02
RUNS = {
    "lab 3": ["3", "--backend", "tuned", "--spp", str(SAMPLES)],
    "lab 6, progressive": ["6", "--photons", "50000", "--passes", "1024"],
    "lab 6, bidirectional": [
        "6",
        "--photons",
        "50000",
        "--passes",
        "512",
        "--method",
        "bidirectional",
    ],
}

Material = dict[str, list[float]]


def read_materials(path: Path) -> dict[str, Material]:
    materials: dict[str, Material] = {}
    for block in path.read_text().split("newmtl")[1:]:
        name, *statements = [line.split("#")[0].split() for line in block.splitlines()]
        materials[name[0]] = {s[0]: [float(word) for word in s[1:]] for s in statements if s}
    return materials


def parts_of(material: Material) -> dict[str, Any]:
    """Converts an MTL material in the way that docs/scenes.md describes."""
    if material["illum"] == [7]:
        return {"bsdf": {"type": "dielectric", "int_ior": material["Ni"][0], "ext_ior": 1.0}}
    if material["illum"] == [5]:
        side = {
            "type": "conductor",
            "specular_reflectance": {"type": "rgb", "value": material["Ks"]},
        }
    else:
        side = {"type": "diffuse", "reflectance": {"type": "rgb", "value": material["Kd"]}}
    parts: dict[str, Any] = {"bsdf": {"type": "twosided", "bsdf": side}}
    if any(material.get("Ke", [])):
        parts["emitter"] = {"type": "area", "radiance": {"type": "rgb", "value": material["Ke"]}}
    return parts


def by_mitsuba(model: Path, scratch: Path) -> Any:
    """Mitsuba takes one material for a file, so each gets a file of its own."""
    text = model.read_text()
    vertices = [line for line in text.splitlines() if line.startswith("v")]
    materials = read_materials(model.with_suffix(".mtl"))
    scene: dict[str, Any] = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 16},
        "sensor": {
            "type": "perspective",
            "fov": FOV,
            "to_world": mi.ScalarTransform4f().look_at(EYE, TARGET, [0, 1, 0]),
            "film": {"type": "hdrfilm", "width": SIDE, "height": SIDE, "rfilter": {"type": "box"}},
        },
    }
    for block in text.split("usemtl")[1:]:
        name = block.split()[0]
        file = scratch / f"{name}.obj"
        faces = [line for line in block.splitlines() if line.startswith("f")]
        file.write_text("\n".join([*vertices, *faces, ""]))
        scene[name] = {"type": "obj", "filename": str(file)} | parts_of(materials[name])
    return np.array(mi.render(mi.load_dict(scene), spp=SAMPLES))


def by_lab(model: Path, scratch: Path, words: list[str]) -> Any:
    picture = scratch / "picture.pfm"
    camera = ["--eye", ",".join(map(str, EYE)), "--target", ",".join(map(str, TARGET))]
    flags = [*camera, "--fov", str(FOV), "--size", f"{SIDE}x{SIDE}", "--out", str(picture)]
    command = [str(LAUNCHER), "run", *words, str(model), "--solution", *flags]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return np.array(mi.Bitmap(str(picture)))


def main() -> int:
    model = Path(sys.argv[1])
    worst = 0.0
    print(f"{'over Mitsuba ' + mi.__version__:24}{'whole':>8}{'water':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        theirs = by_mitsuba(model, Path(scratch))
        for name, words in RUNS.items():
            ours = by_lab(model, Path(scratch), words)
            whole, water = (ours[top:].mean() / theirs[top:].mean() for top in (0, SIDE * 2 // 3))
            print(f"{name:24}{whole:8.3f}{water:8.3f}")
            worst = max(worst, abs(whole - 1), abs(water - 1))
    return 0 if worst <= MAX_ERROR else 1


if __name__ == "__main__":
    sys.exit(main())
