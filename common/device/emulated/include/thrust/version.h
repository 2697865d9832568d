// Every Thrust header includes this one. It tells checked_index.cpp that host code which indexes a
// span may be a functor, which a GPU would run in a kernel.
#pragma GCC system_header
#include_next <thrust/version.h>

#if defined(RENDERBOOK_CHECKED) && !defined(RENDERBOOK_THRUST_IS_NOTED)
#define RENDERBOOK_THRUST_IS_NOTED
#include "common/device/emulated/kernel.h"

static const bool renderbook_thrust_is_noted = rb::emulated::task_includes_thrust = true;
#endif
