#include "common/device/warp.cuh"
#include "common/engines/raster/rasterizer.h"

namespace rb {
namespace {

constexpr int block = 256;
constexpr int max_pixels_per_thread = 96;
constexpr int patch_blocks = 2048;  // enough to fill a large GPU

// A stamp is a block of 8x4 pixels, one for each lane of a warp. A patch is a square of 32 stamps,
// again one for each lane.
constexpr int stamp_width = 8;
constexpr int stamp_height = 4;
constexpr int patch_side = 32;

// The queue of large triangles. `end` packs two counters into one word: triangles in the high bits,
// and patches in the low bits. One atomic addition reserves both a slot and a range of patches, so
// the slots are sorted by their first patch.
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

    // A binary search for the triangle that owns a patch: the last of the first `count` slots that
    // starts at or before it.
    __device__ int slot_of(std::uint64_t patch, int count) const {
        int slot = 0;
        for (; count > 1; count -= count / 2) {
            if (slots[slot + count / 2].first_patch <= patch) slot += count / 2;
        }
        return slot;
    }
};

// Patches start at the corner of the bounding box, so that a triangle that fits in one patch needs
// only one.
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
__device__ void draw_with_thread(const Coverage& coverage, PixelBox box, Target target) {
    // A single loop, not two nested ones, so that lanes whose boxes differ in shape do not diverge.
    for (ivec2 pixel = box.low; pixel.y < box.end.y;) {
        draw_pixel<Integer>(coverage, pixel, target);
        if (++pixel.x == box.end.x) pixel = {box.low.x, pixel.y + 1};
    }
}

// The part of a triangle that lies in one patch, set up for drawing.
struct alignas(16) Patch {
    PixelBox box;
    Coverage coverage;
    int is_compact;
};

// All lanes of a warp call this. Each lane tests one stamp against the edges, and then the whole
// warp draws each stamp that passed.
template <class Integer>
__device__ void draw_with_warp(const Patch& patch, Target target) {
    constexpr int across = patch_side / stamp_width;
    const ivec2 size(stamp_width, stamp_height);
    const auto offset_of = [&](unsigned stamp) {
        return size * ivec2(stamp % across, stamp / across);
    };
    const ivec2 low = patch.box.low + offset_of(lane_id());
    const PixelBox own = patch.box.within({low, low + size});
    const ivec2 in_first = patch.box.low + ivec2(lane_id() % stamp_width, lane_id() / stamp_width);
    for (unsigned remaining = lanes_with(!own.is_empty() && !patch.coverage.misses(own));
         remaining != 0; remaining &= remaining - 1) {
        const ivec2 pixel = in_first + offset_of(__ffs(remaining) - 1);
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
    const bool can_be_projected = (outside & ProjectedVertex::needs_clipping) == 0;
    projection.vertices[i] = {
        can_be_projected ? screen_vertex(point, projection.size) : ScreenVertex{}, outside};
}

__global__ void faces_kernel(Projection projection, Queue queue, Target target) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= projection.models.faces.size()) return;

    projection.for_each_triangle(i, [&](const ScreenTriangle& triangle) {
        const PixelBox box = pixel_box(triangle, target.size);
        if (box.is_empty()) return;
        const ivec2 patches = patches_in(box);
        const bool is_large = box.count() > max_pixels_per_thread;
        if (is_large && queue.try_push(triangle, patches.x * patches.y)) return;

        const Coverage coverage(triangle);
        if (is_compact(triangle)) return draw_with_thread<int>(coverage, box, target);
        draw_with_thread<std::int64_t>(coverage, box, target);
    });
}

// Only the device knows how many patches there are. So the grid has a fixed size, and its warps
// take the patches round-robin. Each lane sets up one of its warp's patches, and drops it if the
// triangle misses it.
__global__ void patches_kernel(Queue queue, Target target) {
    __shared__ Patch patches[block];
    const int count = queue.count();
    if (count == 0) return;

    const std::uint64_t end = end_of(queue.slots[count - 1], target.size);
    const int warp = (blockIdx.x * blockDim.x + threadIdx.x) / warp_lanes;
    const int warps = gridDim.x * blockDim.x / warp_lanes;
    for (std::uint64_t first = warp; first < end; first += warps * warp_lanes) {
        bool may_cover = false;
        if (const std::uint64_t own = first + lane_id() * warps; own < end) {
            const QueuedTriangle queued = queue.slots[queue.slot_of(own, count)];
            const Patch patch{box_of(own, queued, target.size), Coverage(queued.triangle),
                              is_compact(queued.triangle)};
            may_cover = !patch.coverage.misses(patch.box);
            patches[threadIdx.x] = patch;
        }
        __syncwarp();
        for (unsigned remaining = lanes_with(may_cover); remaining != 0;
             remaining &= remaining - 1) {
            const Patch patch = patches[threadIdx.x - lane_id() + __ffs(remaining) - 1];
            if (patch.is_compact != 0) {
                draw_with_warp<int>(patch, target);
            } else {
                draw_with_warp<std::int64_t>(patch, target);
            }
        }
        __syncwarp();
    }
}

int max_triangles_of(int faces) {
    return std::min(faces, Rasterizer::longest_queue) * (ClipPolygon::most_corners - 2);
}

}  // namespace

Rasterizer::Rasterizer(const DeviceModels& models, int queue_length)
    : models_(models),
      vertices_(models.positions.size()),
      queue_(std::min(queue_length, max_triangles_of(models.faces.size()))),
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
