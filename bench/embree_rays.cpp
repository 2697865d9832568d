// embree_rays SCENE: lab 1's camera rays at 1920x1080, by Embree 3 on all cores. It prints the pixels
// hit and the median ms of a frame, for single rays and then for packets of 4x4.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <numeric>

#include <embree3/rtcore.h>

#include "common/scene/pinhole.h"
#include "common/scene/readers/load_scene.h"

namespace rb {
namespace {

constexpr ImageSize size{1920, 1080};
constexpr int side = 4;
constexpr int frames = 21;

RTCScene built_from(const Scene& scene) {
    RTCDevice device = rtcNewDevice(nullptr);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::size_t count = scene.triangles.size();
    std::ranges::copy(scene.triangles, static_cast<Triangle*>(rtcSetNewGeometryBuffer(
                                           mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                           sizeof(vec3), 3 * count)));
    auto* corners = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
    std::iota(corners, corners + 3 * count, 0U);
    rtcCommitGeometry(mesh);

    RTCScene built = rtcNewScene(device);
    rtcSetSceneBuildQuality(built, RTC_BUILD_QUALITY_HIGH);
    rtcSetSceneFlags(built, RTC_SCENE_FLAG_ROBUST);  // watertight, as ours is
    rtcAttachGeometry(built, mesh);
    rtcCommitScene(built);
    return built;
}

struct Caster {
    RTCScene scene;
    Pinhole camera;
    std::vector<Hit> hits = std::vector<Hit>(size.pixel_count());

    RTCRayHit query_at(int x, int y) const {
        const Ray ray = camera.ray_through(film_point(size, x, y));
        RTCRayHit query{};
        query.ray = {ray.origin.x,
                     ray.origin.y,
                     ray.origin.z,
                     0,
                     ray.direction.x,
                     ray.direction.y,
                     ray.direction.z,
                     0,
                     infinity,
                     ~0U,
                     0,
                     0};
        query.hit.geomID = query.hit.primID = RTC_INVALID_GEOMETRY_ID;
        return query;
    }

    void cast_square(int left, int top, bool as_packet) {
        RTCRayHit queries[side * side];
        for (int i = 0; i < side * side; ++i) {
            queries[i] = query_at(left + i % side, top + i / side);
        }
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        if (as_packet) {
            context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
            rtcIntersect1M(scene, &context, queries, side * side, sizeof(RTCRayHit));
        }
        for (int i = 0; i < side * side; ++i) {
            if (!as_packet) rtcIntersect1(scene, &context, &queries[i]);
            hits[(top + i / side) * size.width + left + i % side] = {
                queries[i].ray.tfar, static_cast<int>(queries[i].hit.primID), 0, 0};
        }
    }

    double frame_ms(bool as_packets) {
        const auto start = std::chrono::steady_clock::now();
#pragma omp parallel for schedule(dynamic)
        for (int top = 0; top < size.height; top += side) {
            for (int left = 0; left < size.width; left += side) {
                cast_square(left, top, as_packets);
            }
        }
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count();
    }
};

void measure(const std::string& name) {
    const Scene scene = load_scene(name, {size.aspect()});
    Caster caster{built_from(scene), Pinhole(scene.camera, size.aspect())};
    for (const bool as_packets : {false, true}) {
        std::vector<double> times(frames);
        std::ranges::generate(times, [&] { return caster.frame_ms(as_packets); });
        std::ranges::sort(times);
        std::cout << std::ranges::count_if(caster.hits, &Hit::found) << ' ' << times[frames / 2]
                  << ' ';
    }
    std::cout << '\n';
}

}  // namespace
}  // namespace rb

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: embree_rays SCENE");
    rb::measure(argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
