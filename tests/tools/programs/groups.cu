// Warp functions and cooperative groups.
#include <array>
#include <vector>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "tests/tools/programs/expect.h"

namespace {

namespace cg = cooperative_groups;

constexpr unsigned all = 0xFFFFFFFF;

// In each of these kernels, one thread writes what it has got.
__global__ void use_warp(int* out) {
    const int lane = threadIdx.x;
    int all_match = 0;
    const int values[]{__shfl_down_sync(all, lane, 33),
                       __shfl_xor_sync(all, lane, 33),
                       __shfl_sync(all, lane, -1),
                       __shfl_xor_sync(all, lane, 8, 8),
                       static_cast<int>(__match_any_sync(all, lane / 4)),
                       static_cast<int>(__match_all_sync(all, 5, &all_match)) + 2 * all_match};
    if (lane == 9) memcpy(out, values, sizeof values);
}

__global__ void use_tiles(int* out) {
    const cg::thread_block block = cg::this_thread_block();
    const int i = block.thread_rank();
    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    const auto eight = cg::tiled_partition<8>(warp);
    const cg::thread_group four = cg::tiled_partition(block, 4);
    const cg::coalesced_group odd = cg::binary_partition(warp, i % 2 == 1);
    const int values[]{static_cast<int>(eight.meta_group_rank() * 10 + eight.meta_group_size()),
                       static_cast<int>(four.thread_rank() * 10 + four.size()),
                       static_cast<int>(eight.ballot(i % 3 == 0 ? 1 : 0)),
                       eight.shfl(make_int4(0, 0, 0, i), 1).w,
                       cg::reduce(eight, i, cg::plus<int>()),
                       cg::reduce(odd, i, cg::less<int>()),
                       cg::inclusive_scan(eight, i),
                       cg::exclusive_scan(odd, 1),
                       static_cast<int>(cg::labeled_partition(warp, i / 5).size())};
    if (i == 43) memcpy(out, values, sizeof values);
}

__global__ void use_wide_tiles(int* out) {
    __shared__ cg::block_tile_memory<128> room;
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block(room));
    const int sum = cg::reduce(tile, static_cast<int>(threadIdx.x), cg::plus<int>());
    if (tile.thread_rank() == 5) out[tile.meta_group_rank()] = sum;
}

// One lane adds for all that are here with it.
__global__ void count_together(int* out) {
    if (threadIdx.x % 3 != 0) return;
    const cg::coalesced_group active = cg::coalesced_threads();
    if (active.thread_rank() != 0) return;
    atomicAdd(out, static_cast<int>(active.size()));
    atomicAdd(out + 1, 1);
}

// Each block passes its value on, twice, and keeps another in shared memory meanwhile.
__global__ void pass_around(int* values, int* out) {
    __shared__ int kept;
    extern __shared__ int also_kept[];
    const cg::grid_group grid = cg::this_grid();
    int value = blockIdx.x;
    if (threadIdx.x == 0) kept = also_kept[0] = 5 * blockIdx.x;
    for (int round = 0; round < 2; ++round) {
        if (threadIdx.x == 1) values[blockIdx.x] = value;
        grid.sync();
        value = values[(blockIdx.x + 1) % gridDim.x];
        cg::sync(grid);
    }
    if (threadIdx.x == 40) out[blockIdx.x] = kept + also_kept[0] + value;
}

bool holds(const int* values, const std::vector<int>& expected) {
    wait_for_kernels();
    return std::vector(values, values + expected.size()) == expected;
}

}  // namespace

void check_groups() {
    int* out = new_ints(9);
    use_warp<<<1, 32>>>(out);
    EXPECT(holds(out, {10, 8, 31, 1, 0xF00, 1}));
    use_tiles<<<1, 64>>>(out);
    EXPECT(holds(out, {14, 34, 0b100100, 41, 348, 33, 166, 5, 5}));
    use_wide_tiles<<<1, 128>>>(out);
    EXPECT(holds(out, {2016, 6112}));

    int* values = new_ints(4);
    count_together<<<1, 64>>>(values);
    EXPECT(holds(values, {22, 2}));
    std::array<void*, 2> arguments{static_cast<void*>(&values), static_cast<void*>(&out)};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(pass_around), 4, 64, arguments.data(),
                                sizeof(int));
    EXPECT(holds(out, {2, 13, 20, 31}));
}
