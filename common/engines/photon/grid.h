// A spatial hash grid: photons, sorted by the cubic cell that they lie in.
#pragma once

#include "common/device/span.h"
#include "common/engines/photon/photon.h"

namespace rb {

using glm::ivec3;

// The hash function. Space has an unlimited number of cells, and few of them hold a photon. So
// cells are hashed into a table, and several cells may collide in one bucket.
__host__ __device__ inline int bucket_of(ivec3 cell, int bucket_count) {
    const glm::uvec3 parts = glm::uvec3(cell) * glm::uvec3(0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D);
    const unsigned sum = parts.x + parts.y + parts.z;
    const unsigned mixed = (sum ^ sum >> 15) * 0x2C1B3C6DU;
    return static_cast<int>(std::uint64_t{mixed} * static_cast<unsigned>(bucket_count) >> 32);
}

// Cell (x, y, z) reaches from (x, y, z) * cell_size to (x + 1, y + 1, z + 1) * cell_size.
struct PhotonGrid {
    float cell_size;
    DeviceSpan<const Photon> photons;
    DeviceSpan<const int> starts;  // bucket b has photons starts[b] to starts[b + 1] - 1

    __host__ __device__ int bucket_count() const { return starts.size() - 1; }
};

}  // namespace rb
