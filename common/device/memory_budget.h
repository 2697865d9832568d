// How much a job may allocate, so that one which is too large is refused before it starts.
#pragma once

#include <string>

namespace rb {

// Half of the machine's, since Linux promises more than it has, and ends a program that takes it up on
// that. In a container, or under `ulimit -v`, it is also within their limit. What the program holds
// already is taken off.
double host_bytes_to_spend();

// What is free on the card. The emulated device spends the host's.
double device_bytes_to_spend();

std::string in_gigabytes(double bytes);

// Each throws an InputError that names `what` and both sizes.
void require_host_memory(const std::string& what, double bytes);
void require_device_memory(const std::string& what, double bytes);

}  // namespace rb
