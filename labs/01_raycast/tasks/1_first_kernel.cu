// Task 1.1: A first kernel (10 points, contract 1)
//
// Launch one thread for each pixel, which writes the film coordinates of the pixel's centre. They
// run from (0, 0) at the top left corner of the image to (1, 1) at the bottom right:
//
//     film[y * width + x] = ((x + 0.5) / width, (y + 0.5) / height)
//
// size.width and size.height are at least 1, and may not be multiples of your block size.
//
// Off limits: film_point. It is in common/, and would do this task for you.
//
//     ./renderbook run 1 --show film --size 501x301
//     ./renderbook grade 1.1
#include "labs/01_raycast/contract.h"

namespace rb::raycast {

__global__ void film_kernel(ImageSize size, DeviceSpan<vec2> film) {
    // SOLUTION: Find this thread's pixel. If it is inside the image, write its film coordinates.
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= size.height) return;

    film[y * size.width + x] = vec2(x + 0.5F, y + 0.5F) / vec2(size.width, size.height);
    // END
}

void first_kernel(ImageSize size, DeviceSpan<vec2> film) {
    // SOLUTION: Launch film_kernel with enough blocks to cover the image, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 block(32, 8);
    const dim3 grid(divide_up(size.width, block.x), divide_up(size.height, block.y));
    film_kernel<<<grid, block>>>(size, film);
    // END
}

}  // namespace rb::raycast
