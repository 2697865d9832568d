// Loops whose steps run in parallel.
#pragma once

#include <cstddef>
#include <exception>
#include <vector>

namespace rb {

// Calls body(i) for each i below `count`, on all cores. Elements differ in cost, so each core takes
// another batch when it is free.
template <int batch = 256, class Body>
void for_each_on_cpu(int count, const Body& body) {
#pragma omp parallel for schedule(dynamic, batch) if (count > batch)
    for (int i = 0; i < count; ++i) {
        body(i);
    }
}

// For a few long steps that may throw. Every step runs. Then the exception of the first that had
// one is thrown.
template <class Step>
void for_each_index(std::size_t count, const Step& step) {
    std::vector<std::exception_ptr> errors(count);
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (std::size_t i = 0; i < count; ++i) {
        try {
            step(i);
        } catch (...) {
            errors[i] = std::current_exception();
        }
    }
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

}  // namespace rb
