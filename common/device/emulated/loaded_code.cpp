#include "common/device/emulated/loaded_code.h"

#include <link.h>
#include <unwind.h>

// NOLINTBEGIN(performance-no-int-to-ptr): both libraries give addresses as numbers

namespace rb::emulated {

std::vector<const void*> call_stack() {
    std::vector<const void*> calls;
    const auto visit = [](_Unwind_Context* frame, void* list) {
        // A signal interrupts at an instruction, where a call returns to the one after it.
        int is_interrupted = 0;
        const std::uintptr_t address = _Unwind_GetIPInfo(frame, &is_interrupted);
        static_cast<decltype(calls)*>(list)->push_back(
            reinterpret_cast<const void*>(address + is_interrupted));
        return _URC_NO_REASON;
    };
    _Unwind_Backtrace(visit, &calls);
    return calls;
}

std::optional<Segment> segment_at(const void* address) {
    struct Search {
        const void* address;
        std::optional<Segment> found;
    } search{address, std::nullopt};

    const auto visit = [](dl_phdr_info* module, std::size_t /*size*/, void* data) {
        auto& [wanted, found] = *static_cast<Search*>(data);
        std::size_t thread_bytes = 0;
        std::vector<Bytes> variables;
        for (const auto& header : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
            const Bytes memory{reinterpret_cast<const void*>(module->dlpi_addr + header.p_vaddr),
                               header.p_memsz};
            const bool is_writable = (header.p_flags & PF_W) != 0;
            if (header.p_type == PT_TLS && module->dlpi_tls_data != nullptr) {
                thread_bytes = memory.size;
            }
            if (header.p_type != PT_LOAD) continue;
            if (is_writable) variables.push_back(memory);
            if (memory.offset_of(wanted) < memory.size) found = {memory, is_writable, {}, {}};
        }
        if (!found) return 0;
        found->variables = variables;
        found->thread_variables = {static_cast<std::byte*>(module->dlpi_tls_data), thread_bytes};
        return 1;
    };
    dl_iterate_phdr(visit, &search);
    return search.found;
}

}  // namespace rb::emulated

// NOLINTEND(performance-no-int-to-ptr)
