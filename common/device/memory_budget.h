// How much a job may allocate, so that one which is too large is refused before it starts.
#pragma once

#include <string>

namespace rb {

// Half of the machine's memory, because Linux overcommits: it promises more than it has, and kills
// a program that uses it all. In a container, or under `ulimit -v`, the result also stays within
// that limit. Memory that the program already uses is subtracted.
double available_host_bytes();

// What is free on the card. The emulated device uses host memory.
double available_device_bytes();

std::string in_gigabytes(double bytes);

// Each throws an InputError that names `what` and both sizes.
void require_host_memory(const std::string& what, double bytes);
void require_device_memory(const std::string& what, double bytes);

}  // namespace rb
