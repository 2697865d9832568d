// Replaces NVIDIA's header of this name.
#pragma once

#include <cooperative_groups/scan.h>

namespace cooperative_groups {

// Every thread of the group gets the result.
template <class T, class Combine>
__device__ T reduce(const coalesced_group& group, T value, Combine combine) {
    if (group.lanes() != 0) {
        return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
    }

    // A tile of several warps reduces each warp, and then combines their results.
    __shared__ T of_warp[32];
    const auto warp = tiled_partition<32>(this_thread_block());
    const T sum = warp.shfl(inclusive_scan(warp, value, combine), 31);
    if (warp.thread_rank() == 0) of_warp[warp.meta_group_rank()] = sum;
    group.sync();
    const unsigned first = warp.meta_group_rank() - group.thread_rank() / 32;
    T result = of_warp[first];
    for (unsigned i = 1; i < group.size() / 32; ++i) {
        result = combine(result, of_warp[first + i]);
    }
    group.sync();
    return result;
}

}  // namespace cooperative_groups
