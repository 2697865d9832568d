// One copy in each kind of memory for all renderers that live at the same time, as a window's do.
#pragma once

#include <map>
#include <memory>

#include "common/device/memory.h"

namespace rb {

template <class Buffers>
class SharedUpload {
public:
    // Makes Buffers(sources..., memory), unless an earlier copy is still in use.
    template <class... Sources>
    std::shared_ptr<Buffers> in(Memory memory, const Sources&... sources) {
        std::shared_ptr<Buffers> buffers = latest_[memory].lock();
        if (!buffers) latest_[memory] = buffers = std::make_shared<Buffers>(sources..., memory);
        return buffers;
    }

private:
    std::map<Memory, std::weak_ptr<Buffers>> latest_;
};

}  // namespace rb
