// The language: ways to launch, shared memory, the device's heap and virtual functions.
#include <array>
#include <cstdlib>
#include <vector>

#include "tests/tools/programs/expect.h"

namespace {

template <int amount>
__global__ void add(int* total) {
    *total += amount;
}

template <class... Numbers>
__global__ void add_all(int* total, const int* unused, Numbers... numbers) {
    if (unused == nullptr) *total += (numbers + ...);
}

struct Step {
    void (*kernel)(int*);
};

void check_launches() {
    int* total = new_ints(1);
    const std::vector<Step> table{{add<1>}, {add<10>}, {add<100>}};
    int next = 0;
    table[next++].kernel<<<1, 1>>>(total);
    (*table[next++].kernel)<<<1, 1>>>(total);
    const Step* last = &table[next];
    last->kernel<<<1, 1>>>(total);
    std::array<void*, 1> arguments{static_cast<void*>(&total)};
    cudaLaunchKernel(reinterpret_cast<void*>(add<1000>), 1, 1, arguments.data());
    add_all<<<1, 1>>>(total, NULL, 4000, 6000);  // NOLINT(modernize-use-nullptr)
    wait_for_kernels();
    EXPECT(*total == 11111 && next == 2);
}

int live_owners = 0;

// Only the host constructs and destroys a kernel's argument.
struct Owner {
    explicit Owner(int* memory) : values(memory) { ++live_owners; }
    Owner(const Owner& other) : Owner(other.values) {}
    ~Owner() { --live_owners; }

    int* values;
};

template <class T>
__global__ void add_through(T owner) {  // NOLINT(performance-unnecessary-value-param)
    atomicAdd(owner.values, 1);
}

void check_arguments() {
    const Owner owner(new_ints(1));
    add_through<<<2, 4>>>(owner);
    add_through<Owner><<<2, 4>>>(owner);
    wait_for_kernels();
    EXPECT(*owner.values == 16 && live_owners == 1);
}

__global__ void transpose(int* values) {
    extern __shared__ int tile[][4];
    const dim3 place = threadIdx;
    tile[place.y][place.x] = place.y * 4 + place.x;
    __syncthreads();
    values[place.y * 4 + place.x] = tile[place.x][place.y];
}

struct Shape {
    __device__ virtual int corners() const = 0;
    __device__ virtual ~Shape() {}  // NOLINT(modernize-use-equals-default): nvcc warns of that
};

struct Triangle : Shape {
    __device__ int corners() const override { return 3; }
};

struct Polygon : Shape {
    __device__ explicit Polygon(int sides) : count(new int(sides)) {}
    __device__ ~Polygon() override { delete count; }
    __device__ int corners() const override { return *count; }

    int* count;
};

__global__ void make_shapes(Shape** shapes) {
    const int i = threadIdx.x;
    shapes[i] = i % 2 == 0 ? static_cast<Shape*>(new Triangle) : new Polygon(i);
}

__global__ void count_corners(Shape** shapes, int* total) {
    const Shape* shape = shapes[blockDim.x - 1 - threadIdx.x];
    atomicAdd(total, shape->corners());
    delete shape;
}

__global__ void exhaust_heap(int* has_memory) {
    void* too_much = malloc(64 << 20);
    auto* some = static_cast<char*>(malloc(1 << 20));
    has_memory[0] = too_much != nullptr ? 1 : 0;
    has_memory[1] = some != nullptr ? 1 : 0;
    memset(some, 0, 1 << 20);
    free(some);
}

void check_heap() {
    int* out = new_ints(3);
    Shape** shapes = nullptr;
    cudaMalloc(&shapes, 8 * sizeof(void*));
    make_shapes<<<1, 8>>>(shapes);
    count_corners<<<1, 8>>>(shapes, out);
    exhaust_heap<<<1, 1>>>(out + 1);
    wait_for_kernels();
    EXPECT(out[0] == 4 * 3 + 1 + 3 + 5 + 7 && out[1] == 0 && out[2] == 1);
}

#ifdef __CUDA_ARCH__
__device__ __noinline__ int only_on_device() {
    return 1;
}
#endif

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return only_on_device();
#else
    return 2;
#endif
}

__global__ void tell_side([[maybe_unused]] int* out) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    *out = side();
#endif
}

__device__ unsigned tickets;

// The block that takes the last ticket adds up what all have written.
__global__ void sum_of_blocks(int* parts) {
    parts[1 + blockIdx.x] = blockIdx.x;
    __threadfence();
    if (atomicInc(&tickets, gridDim.x) + 1 < gridDim.x) return;
    for (unsigned i = 0; i < gridDim.x; ++i) {
        parts[0] += static_cast<volatile int*>(parts)[1 + i];
    }
    tickets = 0;
}

}  // namespace

void check_kernels() {
    check_launches();
    check_arguments();
    check_heap();
    int* out = new_ints(16);
    transpose<<<1, dim3(4, 4), 16 * sizeof(int)>>>(out);
    wait_for_kernels();
    EXPECT(out[1] == 4 && out[14] == 11);

    out = new_ints(10);
    tell_side<<<1, 1>>>(out + 9);
    sum_of_blocks<<<8, 1>>>(out);
    wait_for_kernels();
    EXPECT(out[9] == 1 && side() == 2 && out[0] == 28);
}
