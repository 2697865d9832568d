#include "common/device/warp.cuh"
#include "common/engines/raster/rasterizer.h"

namespace rb {
namespace {

constexpr int block = 256;
constexpr int most_pixels_for_a_thread = 96;
constexpr int patch_blocks = 2048;  // enough to fill a large GPU

// A stamp has a pixel for each lane of a warp, and a patch has a stamp for each.
constexpr int stamp_width = 8;
constexpr int stamp_height = 4;
constexpr int patch_side = 32;

// Its end is two numbers in one word: of triangles, and below that, of patches. One atomic takes a
// slot and a run of patches together, so the queue is in the order of its patches.
struct Queue {
    static constexpr int patch_bits = 37;  // for longest_queue triangles on the largest image

    DeviceSpan<QueuedTriangle> slots;
    DeviceSpan<unsigned long long> end;

    __device__ bool try_push(const ScreenTriangle& triangle, int patches) const {
        const unsigned long long place = atomicAdd(&end[0], (1ULL << patch_bits) + patches);
        const auto slot = static_cast<std::int64_t>(place >> patch_bits);
        if (slot >= slots.size()) return false;
        slots[slot] = {triangle, place & ((1ULL << patch_bits) - 1)};
        return true;
    }

    __device__ int count() const {
        return min(static_cast<int>(end[0] >> patch_bits), slots.size());
    }

    // The last of the first `count` slots that starts at or before this patch.
    __device__ int slot_of(std::uint64_t patch, int count) const {
        int slot = 0;
        for (; count > 1; count -= count / 2) {
            if (slots[slot + count / 2].first_patch <= patch) slot += count / 2;
        }
        return slot;
    }
};

// Patches start at the box's own corner, so that a triangle no larger than one has only one.
__device__ ivec2 patches_in(const PixelBox& box) {
    return (box.end - box.low + (patch_side - 1)) / patch_side;
}

__device__ std::uint64_t end_of(const QueuedTriangle& queued, ImageSize size) {
    const ivec2 patches = patches_in(pixel_box(queued.triangle, size));
    return queued.first_patch + patches.x * patches.y;
}

__device__ PixelBox box_of(std::uint64_t patch, const QueuedTriangle& queued, ImageSize size) {
    const PixelBox box = pixel_box(queued.triangle, size);
    const int across = patches_in(box).x;
    const auto index = static_cast<int>(patch - queued.first_patch);
    const ivec2 low = box.low + patch_side * ivec2(index % across, index / across);
    return box.within({low, low + patch_side});
}

template <class Integer>
__device__ void draw_pixel(const Coverage& coverage, ivec2 pixel, Target target) {
    const Key key = coverage.key_at<Integer>(pixel);
    if (key == no_fragment) return;
    const int index = pixel.y * target.size.width + pixel.x;
    atomicMin(&target.keys[index], key);
    if (!target.layers.empty()) atomicAdd(&target.layers[index], 1);
}

template <class Integer>
__device__ void draw_alone(const Coverage& coverage, PixelBox box, Target target) {
    // One loop and not two, so that lanes whose boxes differ in shape stay together.
    for (ivec2 pixel = box.low; pixel.y < box.end.y;) {
        draw_pixel<Integer>(coverage, pixel, target);
        if (++pixel.x == box.end.x) pixel = {box.low.x, pixel.y + 1};
    }
}

// A triangle's part of a square, ready to be drawn.
struct alignas(16) Patch {
    PixelBox box;
    Coverage coverage;
    int is_compact;
};

// By all lanes of a warp. Each tests one stamp, and then all draw those that passed.
template <class Integer>
__device__ void draw_together(const Patch& patch, Target target) {
    constexpr int across = patch_side / stamp_width;
    const ivec2 size(stamp_width, stamp_height);
    const auto offset_of = [&](unsigned stamp) {
        return size * ivec2(stamp % across, stamp / across);
    };
    const ivec2 low = patch.box.low + offset_of(own_lane());
    const PixelBox own = patch.box.within({low, low + size});
    const ivec2 in_first =
        patch.box.low + ivec2(own_lane() % stamp_width, own_lane() / stamp_width);
    for (unsigned left = lanes_with(!own.is_empty() && !patch.coverage.misses(own)); left != 0;
         left &= left - 1) {
        const ivec2 pixel = in_first + offset_of(__ffs(left) - 1);
        if (pixel.x < patch.box.end.x && pixel.y < patch.box.end.y) {
            draw_pixel<Integer>(patch.coverage, pixel, target);
        }
    }
}

__global__ void project_kernel(Projection projection) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= projection.vertices.size()) return;

    const vec4 point = projection.clip_position(i);
    unsigned outside = 0;
    for (const float across : {point.x, -point.x, point.y, -point.y}) {
        outside = outside << 1 | (across > point.w ? 1 : 0);
    }
    for (int plane = 0; plane < clip_planes; ++plane) {
        outside = outside << 1 | (inside_by(plane, point) >= 0 ? 0 : 1);
    }
    const bool has_place = (outside & ProjectedVertex::needs_clipping) == 0;
    projection.vertices[i] = {has_place ? screen_vertex(point, projection.size) : ScreenVertex{},
                              outside};
}

__global__ void faces_kernel(Projection projection, Queue queue, Target target) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= projection.models.faces.size()) return;

    projection.for_each_triangle(i, [&](const ScreenTriangle& triangle) {
        const PixelBox box = pixel_box(triangle, target.size);
        if (box.is_empty()) return;
        const ivec2 patches = patches_in(box);
        const bool is_large = box.count() > most_pixels_for_a_thread;
        if (is_large && queue.try_push(triangle, patches.x * patches.y)) return;

        const Coverage coverage(triangle);
        if (is_compact(triangle)) return draw_alone<int>(coverage, box, target);
        draw_alone<std::int64_t>(coverage, box, target);
    });
}

// Only the device knows how many patches there are. So the grid is fixed, and patches are dealt out
// to its warps like cards. Each lane sets up one of its warp's, and drops it if it is empty.
__global__ void patches_kernel(Queue queue, Target target) {
    __shared__ Patch patches[block];
    const int count = queue.count();
    if (count == 0) return;

    const std::uint64_t end = end_of(queue.slots[count - 1], target.size);
    const int warp = (blockIdx.x * blockDim.x + threadIdx.x) / warp_lanes;
    const int warps = gridDim.x * blockDim.x / warp_lanes;
    for (std::uint64_t first = warp; first < end; first += warps * warp_lanes) {
        bool is_reached = false;
        if (const std::uint64_t own = first + own_lane() * warps; own < end) {
            const QueuedTriangle queued = queue.slots[queue.slot_of(own, count)];
            const Patch patch{box_of(own, queued, target.size), Coverage(queued.triangle),
                              is_compact(queued.triangle)};
            is_reached = !patch.coverage.misses(patch.box);
            patches[threadIdx.x] = patch;
        }
        __syncwarp();
        for (unsigned left = lanes_with(is_reached); left != 0; left &= left - 1) {
            const Patch patch = patches[threadIdx.x - own_lane() + __ffs(left) - 1];
            if (patch.is_compact != 0) {
                draw_together<int>(patch, target);
            } else {
                draw_together<std::int64_t>(patch, target);
            }
        }
        __syncwarp();
    }
}

int most_pieces_of(int faces) {
    return std::min(faces, Rasterizer::longest_queue) * (ClipPolygon::most_corners - 2);
}

}  // namespace

Rasterizer::Rasterizer(const DeviceModels& models, int queue_length)
    : models_(models),
      vertices_(models.positions.size()),
      queue_(std::min(queue_length, most_pieces_of(models.faces.size()))),
      queue_end_(1) {}

Projection Rasterizer::project(const Frustum& frustum, ImageSize size, bool culls_back_faces) {
    const Projection projection{models_, clip_from_world(frustum), size, culls_back_faces,
                                vertices_};
    if (vertices_.size() > 0) {
        project_kernel<<<divide_up(vertices_.size(), block), block>>>(projection);
    }
    return projection;
}

void Rasterizer::draw(const Projection& projection, Target target) {
    if (models_.faces.empty()) return;

    const Queue queue{queue_, queue_end_};
    queue_end_.fill_with_zeros();
    faces_kernel<<<divide_up(models_.faces.size(), block), block>>>(projection, queue, target);
    patches_kernel<<<patch_blocks, block>>>(queue, target);
}

}  // namespace rb
