// A fault of the machine, such as a full disk or a missing compiler. It ends a command as bad input does,
// and is never turned into a grade.
#pragma once

#include "common/system/errors.h"

namespace rb {

struct MachineError : InputError {
    using InputError::InputError;
};

}  // namespace rb
