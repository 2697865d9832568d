// A face has one candidate for each tile that its triangles' bounding boxes overlap. A prefix sum
// (scan) numbers the candidates in the order of the faces, one thread tests each candidate, and a
// stable sort groups them by tile.
#include <thrust/scan.h>
#include <thrust/sort.h>

#include "common/device/thrust_pointer.h"
#include "common/engines/raster/ordered_bins.h"

namespace rb {
namespace {

constexpr int block = 256;
constexpr int side = OrderedBins::side;
constexpr int no_tile = std::numeric_limits<int>::max();

// A binary search, as std::lower_bound: the index of the first of these sorted values that is not
// below `value`.
template <class T>
__device__ int first_at_least(DeviceSpan<const T> values, T value) {
    int low = 0;
    for (int high = values.size(); low < high;) {
        const int middle = low + (high - low) / 2;
        if (values[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

__global__ void count_kernel(Projection projection, DeviceSpan<std::int64_t> counts) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= counts.size()) return;

    int count = 0;
    projection.for_each_triangle(i, [&](const ScreenTriangle& triangle) {
        count += tiles_of(pixel_box(triangle, projection.size), side).count();
    });
    counts[i] = count;
}

__global__ void candidates_kernel(Projection projection, DeviceSpan<const std::int64_t> ends,
                                  DeviceSpan<ScreenTriangle> triangles, DeviceSpan<int> tiles,
                                  DeviceSpan<int> entries) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= entries.size()) return;

    const int face = first_at_least<std::int64_t>(ends, i + 1);
    int index = face == 0 ? i : i - static_cast<int>(ends[face - 1]);
    int tile_index = no_tile;
    projection.for_each_triangle(face, [&](const ScreenTriangle& triangle) {
        const PixelBox box = pixel_box(triangle, projection.size);
        const PixelBox reached = tiles_of(box, side);
        if (index >= 0 && index < reached.count()) {
            const int across = reached.end.x - reached.low.x;
            const ivec2 tile = reached.low + ivec2(index % across, index / across);
            if (!Coverage(triangle).misses(box.within(box_of_tile(tile, side)))) {
                triangles[i] = triangle;
                tile_index = tile.y * tiles_in(projection.size, side).width + tile.x;
            }
        }
        index -= reached.count();
    });
    tiles[i] = tile_index;
    entries[i] = i;
}

__global__ void starts_kernel(DeviceSpan<const int> tiles, DeviceSpan<int> starts) {
    const int tile = blockIdx.x * blockDim.x + threadIdx.x;
    if (tile < starts.size()) starts[tile] = first_at_least(tiles, tile);
}

}  // namespace

OrderedBins OrderedBinner::bin(const Projection& projection) {
    const DeviceSpan<std::int64_t> ends = ends_.room_for(projection.models.faces.size());
    count_kernel<<<ends.size() / block + 1, block>>>(projection, ends);
    thrust::inclusive_scan(thrust_begin(ends), thrust_end(ends), thrust_begin(ends));
    const std::int64_t count = ends.empty() ? 0 : download(ends.part(ends.size() - 1, 1))[0];

    const DeviceSpan<ScreenTriangle> triangles = triangles_.room_for(count);
    const DeviceSpan<int> tiles = tiles_.room_for(count);
    const DeviceSpan<int> entries = entries_.room_for(count);
    candidates_kernel<<<entries.size() / block + 1, block>>>(projection, ends, triangles, tiles,
                                                             entries);
    thrust::stable_sort_by_key(thrust_begin(tiles), thrust_end(tiles), thrust_begin(entries));

    OrderedBins bins{projection.size, triangles, entries, {}};
    const DeviceSpan<int> starts = starts_.room_for(bins.tiles().pixel_count() + 1);
    starts_kernel<<<starts.size() / block + 1, block>>>(tiles, starts);
    bins.starts = starts;
    return bins;
}

}  // namespace rb
