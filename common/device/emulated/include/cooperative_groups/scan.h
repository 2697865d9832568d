// Replaces NVIDIA's header of this name: prefix sums over a group, and their operators.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define RENDERBOOK_OPERATOR(name, result)         \
    template <class T>                            \
    struct name {                                 \
        __device__ T operator()(T a, T b) const { \
            return (result);                      \
        }                                         \
    };

RENDERBOOK_OPERATOR(plus, a + b)
RENDERBOOK_OPERATOR(less, b < a ? b : a)
RENDERBOOK_OPERATOR(greater, a < b ? b : a)
RENDERBOOK_OPERATOR(bit_and, (a & b))
RENDERBOOK_OPERATOR(bit_or, a | b)
RENDERBOOK_OPERATOR(bit_xor, a ^ b)

#undef RENDERBOOK_OPERATOR

template <class T, class Combine = plus<T>>
__device__ T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const T earlier = group.shfl_up(value, step);
        if (group.thread_rank() >= step) value = combine(earlier, value);
    }
    return value;
}

template <class T, class Combine = plus<T>>
__device__ T exclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    const T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() > 0 ? earlier : T{};
}

}  // namespace cooperative_groups
