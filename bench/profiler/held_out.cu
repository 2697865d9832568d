// Kernels of the kinds that learners write. They only test the simulator: never change it to fit them.
// The first word of a kernel's name is its family.
#include <cstdlib>
#include <random>

#include "kernel_helpers.cuh"

namespace {

constexpr int side = 1024;
constexpr int count = side * side;
constexpr int block = 256;
constexpr int tile = 16;

template <class T>
__device__ T clamped(const T* picture, int x, int y) {
    return picture[min(max(y, 0), side - 1) * side + min(max(x, 0), side - 1)];
}

// Sobel's filter.

template <class At>
__device__ float slope(At at) {
    const float across =
        at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
    const float down = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
    return sqrtf(across * across + down * down);
}

__global__ void edges_directly(const float* picture, float* out) {
    const int2 own = thread_place();
    out[own.y * side + own.x] =
        slope([&](int x, int y) { return clamped(picture, own.x + x, own.y + y); });
}

__global__ void edges_tiled(const float* picture, float* out) {
    constexpr int wide = tile + 2;
    __shared__ float staged[wide][wide];
    const int left = blockIdx.x * tile - 1;
    const int top = blockIdx.y * tile - 1;
    for (int i = threadIdx.y * tile + threadIdx.x; i < wide * wide; i += tile * tile) {
        staged[i / wide][i % wide] = clamped(picture, left + i % wide, top + i / wide);
    }
    __syncthreads();
    const int2 own = thread_place();
    out[own.y * side + own.x] =
        slope([&](int x, int y) { return staged[threadIdx.y + 1 + y][threadIdx.x + 1 + x]; });
}

// Other filters.

__global__ void median_of_nine(const float* picture, float* out) {
    const auto [x, y] = thread_place();
    float sorted[9];
    for (int i = 0; i < 9; ++i) {
        const float value = clamped(picture, x + i % 3 - 1, y + i / 3 - 1);
        int place = i;
        for (; place > 0 && sorted[place - 1] > value; --place) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = value;
    }
    out[y * side + x] = sorted[4];
}

__global__ void life_step(const unsigned char* cells, unsigned char* next) {
    const auto [x, y] = thread_place();
    int alive = 0;
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            alive += clamped(cells, x + across, y + down) & 1;
        }
    }
    next[y * side + x] = alive == 3 || (alive == 4 && cells[y * side + x] % 2 == 1);
}

__global__ void halve_picture(const float4* picture, float4* half) {
    const auto [x, y] = thread_place();
    float4 sum{};
    for (int corner = 0; corner < 4; ++corner) {
        const float4 texel = picture[(2 * y + corner / 2) * side + 2 * x + corner % 2];
        sum = make_float4(sum.x + texel.x, sum.y + texel.y, sum.z + texel.z, sum.w + texel.w);
    }
    half[y * side / 2 + x] = make_float4(sum.x / 4, sum.y / 4, sum.z / 4, sum.w / 4);
}

__device__ unsigned char to_srgb(float radiance) {
    const float value = radiance / (1 + radiance);
    return 255 * (value < 0.0031F ? 12.92F * value : 1.055F * powf(value, 1 / 2.4F) - 0.055F);
}

__global__ void tone_map(const float4* picture, uchar4* out) {
    const float4 texel = picture[thread_index()];
    out[thread_index()] = make_uchar4(to_srgb(texel.x), to_srgb(texel.y), to_srgb(texel.z), 255);
}

// The nearest colour of a palette.

constexpr int palette_size = 32;

__device__ int nearest_in(const float4* palette, float4 colour) {
    int best = 0;
    float least = 1e30F;
    for (int i = 0; i < palette_size; ++i) {
        const float red = palette[i].x - colour.x;
        const float green = palette[i].y - colour.y;
        const float blue = palette[i].z - colour.z;
        const float distance = red * red + green * green + blue * blue;
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

__global__ void palette_in_global(const float4* picture, int* out) {
    out[thread_index()] = nearest_in(picture, picture[thread_index()]);
}

__global__ void palette_in_shared(const float4* picture, int* out) {
    __shared__ float4 palette[palette_size];
    if (threadIdx.x < palette_size) palette[threadIdx.x] = picture[threadIdx.x];
    __syncthreads();
    out[thread_index()] = nearest_in(palette, picture[thread_index()]);
}

// A walk through a maze of squares, up to the first wall.

__device__ int steps_to_wall(const int* keys, int ray) {
    const float angle = ray * (6.2831853F / count);
    const float2 direction = make_float2(cosf(angle), sinf(angle));
    const float2 pace = make_float2(1 / fabsf(direction.x), 1 / fabsf(direction.y));
    float2 next = make_float2(pace.x / 2, pace.y / 2);
    int2 cell = make_int2(side / 2, side / 2);
    int steps = 0;
    do {
        if (next.x < next.y) {
            next.x += pace.x;
            cell.x += direction.x > 0 ? 1 : -1;
        } else {
            next.y += pace.y;
            cell.y += direction.y > 0 ? 1 : -1;
        }
    } while (++steps < 200 && keys[cell.y * side + cell.x] % 32 != 0);
    return steps;
}

__global__ void maze_in_order(const int* keys, int* out) {
    out[thread_index()] = steps_to_wall(keys, thread_index());
}

__global__ void maze_at_random(const int* keys, int* out) {
    out[thread_index()] = steps_to_wall(keys, keys[thread_index()]);
}

// Meshes.

struct Vertex {
    float3 place;
    float3 normal;
    float2 uv;
};

__global__ void swell_vertices(const Vertex* in, Vertex* out, float height) {
    Vertex vertex = in[thread_index()];
    const float lift = height * vertex.uv.x * vertex.uv.y;
    vertex.place.x += lift * vertex.normal.x;
    vertex.place.y += lift * vertex.normal.y;
    vertex.place.z += lift * vertex.normal.z;
    out[thread_index()] = vertex;
}

__device__ float area_of(float3 a, float3 b, float3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

__global__ void areas_of_strip(const Vertex* vertices, float* areas) {
    const Vertex* own = vertices + thread_index();
    areas[thread_index()] = area_of(own[0].place, own[1].place, own[2].place);
}

__global__ void areas_by_index(const Vertex* vertices, const int3* corners, float* areas) {
    const int3 own = corners[thread_index()];
    areas[thread_index()] =
        area_of(vertices[own.x].place, vertices[own.y].place, vertices[own.z].place);
}

// Points that land on a picture.

__global__ void splat_light(const float4* points, float* picture) {
    const float4 point = points[thread_index()];
    if (point.w < 0.25F) return;
    const int pixel = static_cast<int>(point.y * side) * side + static_cast<int>(point.x * side);
    atomicAdd(&picture[pixel], point.z);
}

// The largest value of each row.

__global__ void peak_by_threads(const float* picture, float* peaks) {
    float peak = 0;
    for (int x = 0; x < side; ++x) {
        peak = fmaxf(peak, picture[thread_index() * side + x]);
    }
    peaks[thread_index()] = peak;
}

__global__ void peak_by_warps(const float* picture, float* peaks) {
    const int row = thread_index() / 32;
    float peak = 0;
    for (int x = threadIdx.x % 32; x < side; x += 32) {
        peak = fmaxf(peak, picture[row * side + x]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        peak = fmaxf(peak, __shfl_down_sync(0xFFFFFFFF, peak, distance));
    }
    if (threadIdx.x % 32 == 0) peaks[row] = peak;
}

__global__ void peak_by_blocks(const float* picture, float* peaks) {
    __shared__ float partial[block];
    float peak = 0;
    for (int x = threadIdx.x; x < side; x += block) {
        peak = fmaxf(peak, picture[blockIdx.x * side + x]);
    }
    partial[threadIdx.x] = peak;
    for (unsigned half = block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) {
            partial[threadIdx.x] = fmaxf(partial[threadIdx.x], partial[threadIdx.x + half]);
        }
    }
    if (threadIdx.x == 0) peaks[blockIdx.x] = partial[0];
}

// Loops whose lengths depend on the data.

__global__ void probe_table(const int* keys, int* out) {
    int slot = keys[thread_index()];
    while (keys[slot] % 3 != 0) {
        slot = (slot + 1) % count;
    }
    out[thread_index()] = slot;
}

__global__ void collatz_steps(int* out) {
    int steps = 0;
    for (unsigned long long n = thread_index() + 1; n != 1; ++steps) {
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    }
    out[thread_index()] = steps;
}

__global__ void fog_along_rays(const float* density, float* out) {
    const auto [x, y] = thread_place();
    float light = 0;
    float clearness = 1;
    for (int step = 0; step < 64 && clearness > 0.05F; ++step) {
        const float here = clamped(density, x + step, y + step / 2);
        if (here < 0.5F) continue;
        light += clearness * here;
        clearness *= expf(-0.3F * here);
    }
    out[y * side + x] = light;
}

}  // namespace

int main() {
    // Both devices need the same input.
    std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
    const auto uniform = [&] { return (random() >> 8) / 16777216.0F; };
    const auto* keys = filled_by<int>(count, [&](int) { return random() % count; });
    const auto* greys = filled_by<float>(count, [&](int) { return uniform(); });
    const auto* colours = filled_by<float4>(
        count, [&](int) { return float4{uniform(), uniform(), uniform(), uniform()}; });
    const auto* vertices = filled_by<Vertex>(count, [&](int) {
        return Vertex{{uniform(), uniform(), uniform()}, {0, 0, 1}, {uniform(), uniform()}};
    });
    auto* moved = filled_by<Vertex>(count, [](int) { return Vertex{}; });
    auto* half = filled_by<float4>(count / 4, [](int) { return float4{}; });
    auto* reals = filled_by<float>(count, [](int) { return 0; });
    auto* numbers = filled_by<int>(count, [](int) { return 0; });

    const dim3 square(tile, tile);
    const dim3 tiles(side / tile, side / tile);
    constexpr int blocks = count / block;
    edges_directly<<<tiles, square>>>(greys, reals);
    edges_tiled<<<tiles, square>>>(greys, reals);
    median_of_nine<<<tiles, square>>>(greys, reals);
    life_step<<<tiles, square>>>(reinterpret_cast<const unsigned char*>(keys),
                                 reinterpret_cast<unsigned char*>(numbers));
    halve_picture<<<dim3(tiles.x / 2, tiles.y / 2), square>>>(colours, half);
    tone_map<<<blocks, block>>>(colours, reinterpret_cast<uchar4*>(numbers));
    palette_in_global<<<blocks, block>>>(colours, numbers);
    palette_in_shared<<<blocks, block>>>(colours, numbers);
    maze_in_order<<<blocks, block>>>(keys, numbers);
    maze_at_random<<<blocks, block>>>(keys, numbers);
    swell_vertices<<<blocks, block>>>(vertices, moved, 0.1F);
    areas_of_strip<<<blocks / 4, block>>>(vertices, reals);
    areas_by_index<<<blocks / 4, block>>>(vertices, reinterpret_cast<const int3*>(keys), reals);
    splat_light<<<blocks, block>>>(colours, reals);
    peak_by_threads<<<side / block, block>>>(greys, reals);
    peak_by_warps<<<side * 32 / block, block>>>(greys, reals);
    peak_by_blocks<<<side, block>>>(greys, reals);
    probe_table<<<blocks, block>>>(keys, numbers);
    collatz_steps<<<blocks / 4, block>>>(numbers);
    fog_along_rays<<<tiles, square>>>(greys, reals);
    return cudaDeviceSynchronize() == cudaSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
}
