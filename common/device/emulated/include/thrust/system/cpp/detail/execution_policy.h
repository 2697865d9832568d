// Thrust builds all of its algorithms from a few, and finds each of those by the type of its policy. These
// versions report the call to the timeline, and then pass it on.
#pragma GCC system_header
#include_next <thrust/system/cpp/detail/execution_policy.h>

#if defined(RENDERBOOK_REPORTS_THRUST) && !defined(RENDERBOOK_THRUST_IS_REPORTED)
#define RENDERBOOK_THRUST_IS_REPORTED
#include <iterator>

#include "common/device/emulated/timeline.h"

namespace rb::emulated {

template <class Iterator>
constexpr std::size_t element_bytes_of() {
    if constexpr (requires { sizeof(typename std::iterator_traits<Iterator>::value_type); }) {
        return sizeof(typename std::iterator_traits<Iterator>::value_type);
    }
    return 0;
}

// `end` is an iterator or a count.
template <class... Others, class Iterator, class End>
ThrustCall thrust_call(Algorithm algorithm, Iterator first, End end) {
    std::size_t count = 0;
    if constexpr (std::is_integral_v<End>) {
        count = end;
    } else if constexpr (requires { end - first; }) {
        count = end - first;
    }
    const void* elements = nullptr;
    if constexpr (std::is_lvalue_reference_v<decltype(*first)>) {
        if (count > 0) elements = std::addressof(*first);
    }
    return {algorithm, elements, count,
            (element_bytes_of<Iterator>() + ... + element_bytes_of<Others>())};
}

}  // namespace rb::emulated

#define RENDERBOOK_REPORT(count, kind, name)                                                 \
    template <class Policy, class Iterator, class End, class... Others>                      \
        requires(sizeof...(Others) == count)                                                 \
    auto name(execution_policy<Policy>& policy, Iterator first, End end, Others... others) { \
        const auto call =                                                                    \
            rb::emulated::thrust_call<Others...>(rb::emulated::Algorithm::kind, first, end); \
        thrust::system::detail::sequential::execution_policy<Policy>& sequential = policy;   \
        return name(sequential, first, end, others...);                                      \
    }

THRUST_NAMESPACE_BEGIN
namespace system::cpp::detail {

// The number is that of the arguments after the range, in the version that does the work.
RENDERBOOK_REPORT(1, transform, for_each)
RENDERBOOK_REPORT(1, transform, for_each_n)
RENDERBOOK_REPORT(1, transform, copy)
RENDERBOOK_REPORT(1, transform, copy_n)
RENDERBOOK_REPORT(2, transform, adjacent_difference)
RENDERBOOK_REPORT(2, reduce, reduce)
RENDERBOOK_REPORT(1, reduce, find_if)
RENDERBOOK_REPORT(1, reduce, min_element)
RENDERBOOK_REPORT(1, reduce, max_element)
RENDERBOOK_REPORT(1, reduce, minmax_element)
RENDERBOOK_REPORT(2, scan, inclusive_scan)
RENDERBOOK_REPORT(3, scan, exclusive_scan)
RENDERBOOK_REPORT(4, scan, inclusive_scan_by_key)
RENDERBOOK_REPORT(5, scan, exclusive_scan_by_key)
RENDERBOOK_REPORT(5, select, reduce_by_key)
RENDERBOOK_REPORT(3, select, copy_if)
RENDERBOOK_REPORT(1, select, unique)
RENDERBOOK_REPORT(2, select, unique_copy)
RENDERBOOK_REPORT(2, select, unique_by_key)
RENDERBOOK_REPORT(1, select, remove_if)
RENDERBOOK_REPORT(2, select, remove_if)
RENDERBOOK_REPORT(2, select, remove_copy_if)
RENDERBOOK_REPORT(1, select, partition)
RENDERBOOK_REPORT(1, select, stable_partition)
RENDERBOOK_REPORT(1, sort, stable_sort)
RENDERBOOK_REPORT(2, sort, stable_sort_by_key)

}  // namespace system::cpp::detail
THRUST_NAMESPACE_END

#undef RENDERBOOK_REPORT
#endif
