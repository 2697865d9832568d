#include "common/device/checker/loaded_module.h"

#include <span>

#include <link.h>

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
    whole_.start = reinterpret_cast<const void*>(map->l_addr);  // NOLINT(performance-no-int-to-ptr)
    const auto visit = [](dl_phdr_info* info, std::size_t /*size*/, void* module) {
        auto& self = *static_cast<LoadedModule*>(module);
        if (info->dlpi_addr != reinterpret_cast<std::uintptr_t>(self.whole_.start)) return 0;
        self.thread_storage_id_ = info->dlpi_tls_modid;
        for (const auto& header : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
            if (header.p_type != PT_LOAD) continue;
            self.segments_.push_back({self.address_of(header.p_vaddr), header.p_memsz});
            self.whole_.size = header.p_vaddr + header.p_memsz;
        }
        return 1;
    };
    dl_iterate_phdr(visit, this);
}

Bytes LoadedModule::memory_of(const Variable& variable) const {
    ThreadStorageIndex index{thread_storage_id_, variable.offset};
    return {__tls_get_addr(&index), variable.bytes};
}

std::vector<Site> LoadedModule::sites_in(const std::vector<const void*>& calls) const {
    std::vector<Site> sites;
    for (const void* call : calls) {
        if (holds(call)) sites.push_back(site_of(call));
    }
    return sites;
}

}  // namespace rb::checker
