"""Times Mitsuba 3 on the work of bench/path_tracing.sh, which runs this on each of its scenes.

    pip install mitsuba && python3 bench/mitsuba_paths.py SCENE.json

It prints the variant, the ms for a sample, and the mean pixel. Mitsuba's own path tracer always samples
lights, which would add a shadow ray to each bounce. So the loop here is ours, with Mitsuba's steps.
"""

import json
import statistics
import sys
from pathlib import Path
from typing import Any

import drjit as dr
import mitsuba as mi

mi.set_variant("cuda_ad_rgb", "llvm_ad_rgb")  # the first that this machine has

SAMPLES = 16
MAX_DEPTH = 5
FRAMES = 5


class BsdfSamplingOnly(mi.SamplingIntegrator):  # type: ignore[misc]
    def sample(self, scene: Any, sampler: Any, ray: Any, *_: Any) -> tuple[Any, Any, list[Any]]:
        ray = mi.Ray3f(ray)
        light, throughput, is_alive = mi.Color3f(0), mi.Color3f(1), mi.Bool(True)
        for _depth in range(MAX_DEPTH):
            surface = scene.ray_intersect(ray, is_alive)
            light += dr.select(is_alive & ~surface.is_valid(), throughput, 0)
            is_alive &= surface.is_valid()
            drawn, weight = surface.bsdf().sample(
                mi.BSDFContext(), surface, sampler.next_1d(), sampler.next_2d(), is_alive
            )
            throughput *= weight
            ray = surface.spawn_ray(surface.to_world(drawn.wo))
        return light, mi.Bool(True), []


def translated(file: Path) -> Any:
    ours = json.loads(file.read_text())
    camera = ours["camera"]
    grey = {"type": "diffuse", "reflectance": ours["materials"]["grey"]["color"]}
    sensor = {
        "type": "perspective",
        "fov": camera["fov"],
        "fov_axis": "y",
        "to_world": mi.ScalarTransform4f().look_at(camera["eye"], camera["target"], [0, 1, 0]),
        "film": {"type": "hdrfilm", "width": 1920, "height": 1080, "rfilter": {"type": "box"}},
    }
    model = {
        "type": "obj",
        "filename": str(file.parent / ours["objects"][0]["file"]),
        "face_normals": True,
        "bsdf": {"type": "twosided", "side": grey},
    }
    return mi.load_dict({"type": "scene", "sensor": sensor, "model": model})


def main() -> None:
    scene = translated(Path(sys.argv[1]))
    integrator = BsdfSamplingOnly(mi.Properties())
    on_gpu = mi.variant().startswith("cuda")
    dr.set_flag(dr.JitFlag.KernelHistory, True)
    times = []
    for seed in range(FRAMES if on_gpu else 1):
        dr.kernel_history_clear()
        image = mi.render(scene, integrator=integrator, spp=SAMPLES, seed=seed)
        dr.eval(image)
        # The kernels alone, without Python and the compiler.
        times.append(sum(kernel["execution_time"] for kernel in dr.kernel_history()))
    mean = dr.mean(image, axis=None).array[0]
    print("GPU" if on_gpu else "CPU", statistics.median(times) / SAMPLES, mean)


main()
