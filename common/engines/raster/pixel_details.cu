#include "common/device/for_each.cuh"
#include "common/engines/raster/coverage.h"
#include "common/engines/raster/interpolation.h"
#include "common/engines/raster/phong.h"
#include "common/engines/raster/pixel_details.h"
#include "common/scene/material_point.h"
#include "common/scene/pinhole.h"

namespace rb {
namespace {

// One face at one pixel.
struct FacePoint {
    IndexedFace face;
    Triangle corners;  // in world space
    vec3 barycentrics;
    bool is_front;
};

class PixelResolver {
public:
    explicit PixelResolver(const DetailJob& job)
        : job_(job),
          clip_from_world_(clip_from_world(job.frustum)),
          camera_(job.frustum.camera, job.frustum.aspect) {}

    // A task may have named a face that does not exist. A later stage reports that.
    __host__ __device__ bool names_a_face(Key key) const {
        return primitive_in(key) >= 0 && primitive_in(key) < job_.models.faces.size();
    }

    __host__ __device__ bool is_cut_out(int pixel, Key key) const {
        const int material = job_.models.faces[primitive_in(key)].material;
        if (!job_.scene.details[material].may_be_cut_out()) return false;
        const FacePoint point = point_of(pixel, key);
        return material_of(point, key).coverage(point.is_front) == 0;
    }

    // Rasterizes one pixel again from its tile's list, with the alpha test.
    __host__ __device__ Key nearest_key(int pixel) const {
        const OrderedBins& bins = job_.bins;
        const ivec2 place(pixel % job_.size.width, pixel / job_.size.width);
        const ivec2 tile = place / OrderedBins::side;
        const int list = tile.y * bins.tiles().width + tile.x;
        Key nearest = no_fragment;
        for (int entry = bins.starts[list]; entry < bins.starts[list + 1]; ++entry) {
            const ScreenTriangle triangle = bins.triangles[bins.entries[entry]];
            if (pixel_box(triangle, job_.size).within({place, place + 1}).is_empty()) continue;
            if (job_.culls_back_faces && !shows_its_front(triangle)) continue;
            const Key key = Coverage(triangle).key_at(place);
            if (key < nearest && !is_cut_out(pixel, key)) nearest = key;
        }
        return nearest;
    }

    __host__ __device__ PixelDetails details_at(int pixel, Key key) const {
        if (!names_a_face(key)) return {key, Rgb(1), backdrop_at(pixel)};
        const FacePoint point = point_of(pixel, key);
        const MaterialPoint material = material_of(point, key);
        // Shading adds the material's plain emission, so only the difference is needed.
        const Rgb plain = point.is_front ? material.material.emission : Rgb(0);
        return {
            key, material.tint(),
            material.emission(point.is_front) - plain + light_from_spots(point, material.tint())};
    }

private:
    __host__ __device__ FacePoint point_of(int pixel, Key key) const {
        const IndexedFace face = job_.models.faces[primitive_in(key)];
        const vec3 a = world_position(job_.models, face.a);
        const vec3 b = world_position(job_.models, face.b);
        const vec3 c = world_position(job_.models, face.c);
        const auto clip = [&](vec3 corner) { return transformed(clip_from_world_, corner); };
        return {face,
                {a, b, c},
                shares_at(ndc_of(pixel, job_.size), clip(a), clip(b), clip(c), /*is_affine=*/false),
                dot(direction_or(cross(b - a, c - a), vec3(0)), camera_.eye - a) > 0};
    }

    __host__ __device__ MaterialPoint<DeviceScene> material_of(const FacePoint& point,
                                                               Key key) const {
        return {job_.scene, point.face.material, primitive_in(key), point.barycentrics};
    }

    __host__ __device__ Rgb backdrop_at(int pixel) const {
        if (!job_.scene.environment.exists()) return job_.scene.background;
        const vec2 film = film_point(job_.size, pixel % job_.size.width, pixel / job_.size.width);
        return job_.scene.environment.radiance(camera_.ray_through(film).direction);
    }

    __host__ __device__ Rgb light_from_spots(const FacePoint& point, Rgb tint) const {
        if (job_.scene.spots.empty()) return Rgb(0);
        const DeviceModels& models = job_.models;
        const NormalMatrices normal_matrices{models.model_matrices};
        const auto vertex = [&](int i) { return varyings_of(models, normal_matrices, i); };
        const auto [a, b, c, material] = point.face;
        Shading shading{camera_.eye, Rgb(0), Rgb(0), {}, job_.scene.materials, job_.scene.texels};
        Fragment fragment =
            fragment_on(point.corners, material,
                        blend_of(point.barycentrics, vertex(a), vertex(b), vertex(c)), shading);
        fragment.color *= tint;
        fragment.side = Side::back;  // which emits nothing

        Rgb sum(0);
        for (const SpotLight& spot : job_.scene.spots) {
            const PointLight light = spot.seen_from(fragment.position);
            shading.lights = {&light, 1};
            sum += phong_color(fragment, shading);
        }
        return sum;
    }

    // They are computed when they are needed.
    struct NormalMatrices {
        DeviceSpan<const mat4> model_matrices;

        __host__ __device__ mat3 operator[](int object) const {
            return normal_matrix_of(model_matrices[object]);
        }
    };

    DetailJob job_;
    mat4 clip_from_world_;
    Pinhole camera_;
};

}  // namespace

void find_details(Processor processor, DetailJob job, DeviceSpan<Key> keys,
                  DeviceSpan<PixelDetails> details) {
    const PixelResolver resolver(job);
    for_each(processor, details.size(), [=] __host__ __device__(int pixel) {
        Key key = keys.empty() ? no_fragment : keys[pixel];
        if (keys.empty() || (resolver.names_a_face(key) && resolver.is_cut_out(pixel, key))) {
            key = resolver.nearest_key(pixel);
        }
        if (!keys.empty()) keys[pixel] = key;
        details[pixel] = resolver.details_at(pixel, key);
    });
}

void add_details(Processor processor, DeviceSpan<const PixelDetails> details,
                 DeviceSpan<Rgb> picture) {
    for_each(processor, picture.size(), [=] __host__ __device__(int i) {
        const auto [key, tint, light] = details[i];
        picture[i] = key == no_fragment ? light : picture[i] + max(light, -picture[i]);
    });
}

}  // namespace rb
