// Where an address leads. As on a GPU, one 64-bit address can name any kind of memory, and its top
// bits say which. Global memory is the emulated device's own, so those addresses are the host's.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "common/device/emulated/kernel.h"
#include "common/device/simulator/card.h"
#include "common/system/sparse_array.h"

namespace rb::simulator {

constexpr std::uint64_t window_bits = std::uint64_t{0xF} << 60;
constexpr std::uint64_t shared_window = std::uint64_t{1} << 60;
constexpr std::uint64_t local_window = std::uint64_t{2} << 60;
constexpr std::uint64_t function_window = std::uint64_t{3} << 60;

inline std::byte* pointer_to(std::uint64_t global_address) {
    return reinterpret_cast<std::byte*>(global_address);  // NOLINT(performance-no-int-to-ptr)
}

// For memory that is aligned as a GPU's is.
struct alignas(line_bytes) Line {
    std::array<std::byte, line_bytes> bytes;
};

struct Sector {
    std::uint32_t entered_l1 = 0;  // when, counted in misses; 0 if it has not reached L2 either
    std::uint8_t used_words = 0;   // a bit for each, since then
    bool is_saved = false;
};

// The atomics that go to 512 bytes of a buffer, which one part of L2 serves one after another.
struct AtomicTarget {
    double steps = 0;
    std::uint64_t last_block = ~std::uint64_t{0};
    std::uint64_t blocks = 0;
};

// The bytes of a buffer that loads, or stores, have moved.
struct Traffic {
    double bytes = 0;
    std::uint64_t first = ~std::uint64_t{0};
    std::uint64_t end = 0;
};

// An allocation, or the variables of a program, with what this launch has done to it.
struct Buffer {
    std::uint64_t start;
    std::uint64_t size;
    SparseArray<Sector> sectors{};
    std::map<std::uint64_t, AtomicTarget> atomic_targets{};
    Traffic loaded{};
    Traffic stored{};

    bool holds(std::uint64_t address, int bytes) const {
        return address - start < size && address - start + bytes <= size;
    }
    Sector& sector_at(std::uint64_t address) {
        return sectors[address / sector_bytes - start / sector_bytes];
    }
};

// Global memory during one launch. The simulator runs only some blocks, so it afterwards puts back
// all that they have written, and the emulated device runs the launch itself.
class GlobalMemory {
public:
    // Kernels may also reach `variables`, besides all allocations.
    explicit GlobalMemory(std::vector<emulated::Bytes> variables) : others_(std::move(variables)) {}
    GlobalMemory(const GlobalMemory&) = delete;
    GlobalMemory& operator=(const GlobalMemory&) = delete;
    ~GlobalMemory();

    // Throws CannotSimulate if these bytes are not device memory.
    Buffer& buffer_at(std::uint64_t address, int bytes) {
        if (last_ == nullptr || !last_->holds(address, bytes)) last_ = &find(address, bytes);
        return *last_;
    }

    // Call this before a write.
    void save_sector_at(std::uint64_t address);
    void keep_writes() { saved_.clear(); }

    // For malloc in a kernel.
    std::uint64_t allocate(std::size_t bytes);

    const std::map<std::uint64_t, Buffer>& used_buffers() const { return buffers_; }

private:
    struct SavedSector {
        std::uint64_t address;
        std::size_t size;
        std::array<std::byte, sector_bytes> bytes;
    };

    Buffer& find(std::uint64_t address, int bytes);

    std::vector<emulated::Bytes> others_;
    std::map<std::uint64_t, Buffer> buffers_;  // by start
    Buffer* last_ = nullptr;
    std::vector<SavedSector> saved_;
    std::vector<Line> heap_;
    std::size_t used_heap_bytes_ = 0;
};

}  // namespace rb::simulator
