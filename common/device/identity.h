// Which device this build runs on. Every figure is printed with one of these names.
#pragma once

#include <string>

#include <cuda_runtime.h>

namespace rb {

#ifdef RENDERBOOK_EMULATED
constexpr bool device_is_emulated = true;
#else
constexpr bool device_is_emulated = false;
#endif

// The card's name, or "emulated". Also initialises the card, so that no timed stage pays for that.
std::string device_name();

// The same, followed by the launcher's reason for choosing this device.
std::string device_and_reason();

// Such as "CPU, 16 threads".
std::string host_name();

}  // namespace rb
