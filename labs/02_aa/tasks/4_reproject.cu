// Task 2.4: Motion vectors and reprojection (25 points, contract 1)
//
// The camera has moved, and the scene has not. Find where each pixel's content was in the last
// picture, and fetch its history from there. Positions are in pixels: the image runs from (0, 0) to
// (width, height), and the centre of pixel (x, y) is (x + 0.5, y + 0.5). `move` has the image's
// `size`, and the cameras `before` and `now`.
//
// motion[i]:  Take the ray of move.now through the pixel's centre, and the point that lies
//             nearest_depth(...) along it. A depth of infinity is the background. The motion vector
//             is the centre minus the old position, at which move.before saw that point. If the point
//             was behind that camera, the motion is vec2(unseen), which is so large that it leads
//             outside any image.
//
// history[i]: If the old position is outside the image, the trust is 0. Otherwise, the colour is the
//             bilinear interpolation of the four pixels of last_picture whose centres surround it.
//             For a pixel beyond the border, use the nearest one inside. If (fx, fy) is the position's
//             offset from the top left of those centres, the trust is 1 - fx (1 - fx) - fy (1 - fy).
//
//     ./renderbook run 2 --path orbit --show motion --frames 2
//     ./renderbook run 2 --path orbit --no-clamp
//     ./renderbook grade 2.4
#include "labs/02_aa/contract.h"

namespace rb::aa {

// Provided: the smallest depth in the 3x3 pixels around a pixel (depth dilation). Because of the
// jitter, a pixel on an object's outline sees the object in some frames and what is behind it in
// others. It must move with the object in all of them.
__device__ float nearest_depth(ImageSize size, DeviceSpan<const float> depths, int x, int y) {
    const int left = max(x - 1, 0);
    const int right = min(x + 1, size.width - 1);
    const auto least_in = [&](int row) {
        const int start = row * size.width;
        return min(depths[start + x], min(depths[start + left], depths[start + right]));
    };
    return min(least_in(y), min(least_in(max(y - 1, 0)), least_in(min(y + 1, size.height - 1))));
}

// The motion vector of the point that lies `depth` along the new camera's ray through `center`.
__device__ vec2 motion_of(const Move& move, vec2 center, float depth) {
    // SOLUTION: Find the point on the new camera's ray, and project it onto the old camera's film.
    // STARTER: return vec2(0);
    const vec2 sides(move.size.width, move.size.height);
    const Ray ray = move.now.ray_through(center / sides);

    // From the old eye to the point, divided by the depth, so that an infinite depth works too.
    const vec3 to_point = ray.direction + (move.now.eye - move.before.eye) * (1 / depth);
    const float ahead = dot(to_point, move.before.forward);
    if (ahead <= 0) return vec2(unseen);

    const vec3 right = move.before.to_right_edge;
    const vec3 up = move.before.to_top_edge;
    const vec2 from_middle(dot(to_point, right) / (ahead * dot(right, right)),
                           -dot(to_point, up) / (ahead * dot(up, up)));
    return center - (0.5F + 0.5F * from_middle) * sides;
    // END
}

__device__ History history_at(ImageSize size, DeviceSpan<const Rgb> last_picture, vec2 place) {
    // SOLUTION: Reject a position outside the image. Otherwise, interpolate the four pixels around it.
    // STARTER: return {Rgb(0), 0};
    if (place.x < 0 || place.y < 0 || place.x > size.width || place.y > size.height) {
        return {Rgb(0), 0};
    }
    const vec2 corner = floor(place - 0.5F);
    const vec2 f = place - 0.5F - corner;
    const auto pixel = [&](int right, int down) {
        const int x = min(max(static_cast<int>(corner.x) + right, 0), size.width - 1);
        const int y = min(max(static_cast<int>(corner.y) + down, 0), size.height - 1);
        return last_picture[y * size.width + x];
    };
    const Rgb above = mix(pixel(0, 0), pixel(1, 0), f.x);
    const Rgb below = mix(pixel(0, 1), pixel(1, 1), f.x);
    return {mix(above, below, f.y), 1 - f.x * (1 - f.x) - f.y * (1 - f.y)};
    // END
}

__global__ void reproject_kernel(Move move, DeviceSpan<const float> depths,
                                 DeviceSpan<const Rgb> last_picture, DeviceSpan<vec2> motion,
                                 DeviceSpan<History> history) {
    // SOLUTION: Write the motion and the history of this thread's pixel.
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= move.size.width || y >= move.size.height) return;

    const int i = y * move.size.width + x;
    const vec2 center = vec2(x, y) + 0.5F;
    const vec2 moved = motion_of(move, center, nearest_depth(move.size, depths, x, y));
    motion[i] = moved;
    history[i] = history_at(move.size, last_picture, center - moved);
    // END
}

void reproject(Move move, DeviceSpan<const float> depths, DeviceSpan<const Rgb> last_picture,
               DeviceSpan<vec2> motion, DeviceSpan<History> history) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 block(32, 8);
    const dim3 grid(divide_up(move.size.width, block.x), divide_up(move.size.height, block.y));
    reproject_kernel<<<grid, block>>>(move, depths, last_picture, motion, history);
    // END
}

}  // namespace rb::aa
