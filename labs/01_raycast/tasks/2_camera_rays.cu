// Task 1.2: Camera rays (15 points, contract 1)
//
// Make the rays of a pinhole camera: rays[i] goes from the eye through the point film[i]. The film's
// centre lies on the line from camera.eye to camera.target. Seen from the eye, its top and bottom
// edges are camera.fov_degrees apart. It is `aspect` times as wide as it is high.
//
// camera.up may not be perpendicular to that line. Directions have length 1, and max_distance is
// `infinity`. `film` may be empty.
//
// Off limits: Pinhole. It is in common/, and would do this task for you.
//
//     ./renderbook run 1 --show rays --fov 100
//     ./renderbook grade 1.2
#include "labs/01_raycast/contract.h"

namespace rb::raycast {

// The film, placed one unit in front of the eye. It is the same for every ray, so the host computes
// it once.
struct FilmFrame {
    vec3 eye;
    vec3 to_center;      // from the eye
    vec3 to_right_edge;  // from the film's centre
    vec3 to_top_edge;    // from the film's centre
};

FilmFrame film_frame(const Camera& camera, float aspect) {
    // SOLUTION: Make an orthonormal basis, and scale two of its axes to reach the film's edges.
    // STARTER: return {};
    const vec3 forward = normalize(camera.target - camera.eye);
    const vec3 right = normalize(cross(forward, camera.up));
    const vec3 up = cross(right, forward);
    const float half_height = tanf(glm::radians(camera.fov_degrees) / 2);
    return {camera.eye, forward, right * (half_height * aspect), up * half_height};
    // END
}

__global__ void ray_kernel(FilmFrame frame, DeviceSpan<const vec2> film, DeviceSpan<Ray> rays) {
    // SOLUTION: Write the ray through this thread's point. Film y runs down, and `up` runs up.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rays.size()) return;

    const vec2 point = film[i];
    const vec3 to_point = frame.to_center + (2 * point.x - 1) * frame.to_right_edge +
                          (1 - 2 * point.y) * frame.to_top_edge;
    rays[i] = {.origin = frame.eye, .direction = normalize(to_point), .max_distance = infinity};
    // END
}

void camera_rays(Camera camera, float aspect, DeviceSpan<const vec2> film, DeviceSpan<Ray> rays) {
    // SOLUTION: Launch a thread for each ray, and delete the next line.
    // STARTER: not_done_yet();
    if (rays.empty()) return;  // a grid with no blocks is an error

    constexpr int block = 256;
    ray_kernel<<<divide_up(rays.size(), block), block>>>(film_frame(camera, aspect), film, rays);
    // END
}

}  // namespace rb::raycast
