#include "common/device/checker/loaded_module.h"

#include <span>

#include <link.h>
#include <unwind.h>

// The loader's function for finding a module's thread-local variables. It creates them at the first
// call.
struct ThreadStorageIndex {
    std::size_t module_id;
    std::size_t offset;
};
extern "C" void* __tls_get_addr(ThreadStorageIndex* index);

namespace rb::checker {

LoadedModule::LoadedModule(void* library) {
    link_map* map = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map));
    base_ = map->l_addr;
    const auto visit = [](dl_phdr_info* info, std::size_t /*size*/, void* module) {
        auto& self = *static_cast<LoadedModule*>(module);
        if (info->dlpi_addr != self.base_) return 0;
        self.thread_storage_id_ = info->dlpi_tls_modid;
        for (const auto& header : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            const auto* start = reinterpret_cast<const void*>(self.base_ + header.p_vaddr);
            if (header.p_type == PT_LOAD) self.segments_.push_back({start, header.p_memsz});
        }
        return 1;
    };
    dl_iterate_phdr(visit, this);
}

Bytes LoadedModule::memory_of(const ThreadVariable& variable) const {
    ThreadStorageIndex index{thread_storage_id_, variable.offset};
    return {__tls_get_addr(&index), variable.bytes};
}

std::vector<Site> LoadedModule::call_stack() const {
    std::vector<std::uintptr_t> addresses;
    const auto visit = [](_Unwind_Context* frame, void* list) {
        static_cast<decltype(addresses)*>(list)->push_back(_Unwind_GetIP(frame));
        return _URC_NO_REASON;
    };
    _Unwind_Backtrace(visit, &addresses);

    const Site end = site_of(segments_.back().start);  // the code lies before the variables
    std::vector<Site> sites;
    for (const std::uintptr_t address : addresses) {
        if (address - base_ < end) sites.push_back(address - base_);
    }
    return sites;
}

}  // namespace rb::checker
