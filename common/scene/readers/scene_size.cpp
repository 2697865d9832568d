#include "common/scene/readers/scene_size.h"

#include "common/device/memory_budget.h"
#include "common/system/errors.h"

namespace rb {

void require_room_for_triangles(std::int64_t count) {
    constexpr double bytes_each = 310;  // at the peak, while the BVH is built
    if (count > max_triangles) {
        throw InputError("a scene may have {} triangles, and this one has {} or more",
                         with_commas(max_triangles), with_commas(count));
    }
    require_host_memory("a scene of " + count_of(count, "triangle"),
                        bytes_each * static_cast<double>(count));
}

}  // namespace rb
