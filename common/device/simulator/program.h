// One source file's PTX, linked to the native code of the same file. The two share their __device__ and
// __constant__ variables.
#pragma once

#include <deque>
#include <memory>

#include "common/device/simulator/address_space.h"
#include "common/device/simulator/library.h"
#include "common/device/simulator/ptx/syntax.h"
#include "common/device/simulator/symbols.h"

namespace rb::simulator {

// What a call leads to. Besides these two, a warp knows a few functions by their names.
struct Callee {
    std::string name;
    const Function* function;
    const LibraryFunction* library;
};

class Program {
public:
    explicit Program(std::string_view ptx);

    const ptx::Module& text() const { return text_; }

    // Call this first, with the symbols of the native code, and the address at which that is loaded.
    void link_to(std::shared_ptr<const Symbols> symbols, std::uint64_t start);

    // Null if the PTX does not define it.
    const Function* function_named(const std::string& name);

    // The address may also be a native one, as in an object that an earlier launch has constructed.
    const Callee& callee_at(std::uint64_t address);

    // All global memory that is not from cudaMalloc.
    const std::vector<emulated::Bytes>& variables() const { return variables_; }

    // Each __shared__ variable of the file has its own place. Dynamic shared memory follows them.
    std::size_t static_shared_bytes() const { return shared_bytes_; }

private:
    std::string name_of_function_at(std::uint64_t address) const;
    std::optional<std::uint64_t> address_of(const std::string& name);
    std::uint64_t place(const ptx::Variable& variable);

    ptx::Module text_;
    std::shared_ptr<const Symbols> symbols_;
    std::uint64_t native_start_ = 0;
    std::size_t shared_bytes_ = 0;
    std::map<std::string, std::uint64_t> addresses_;
    std::vector<std::string> function_names_;  // by address
    std::map<std::string, Function> functions_;
    std::map<std::uint64_t, Callee> callees_;
    std::vector<emulated::Bytes> variables_;
    std::deque<std::vector<Line>> own_variables_;
};

}  // namespace rb::simulator
