// On a GPU, the checks are those that the spans' logs allow.
#include <map>
#include <utility>

#include <fmt/format.h>

#include "common/device/buffer.h"
#include "common/device/checker/kernel_checks.h"
#include "common/system/text.h"

namespace rb {
namespace {

std::string text_of(uint3 position) {
    return fmt::format("({}, {}, {})", position.x, position.y, position.z);
}

struct LoggedBuffer {
    explicit LoggedBuffer(const NamedBuffer& buffer)
        : name(buffer.name),
          elements(std::vector<ElementLog>(buffer.size)),
          log(std::vector<AccessLog>{{elements.data(), false, 0, 0, {}, {}}}) {}

    std::string name;
    DeviceBuffer<ElementLog> elements;
    DeviceBuffer<AccessLog> log;
    bool is_reported = false;
};

class LogReader final : public KernelChecks {
public:
    AccessLog* watch(const NamedBuffer& buffer) override {
        return buffers_.try_emplace(buffer.elements, buffer).first->second.log.data();
    }

    void forget(const void* elements) override { buffers_.erase(elements); }

    std::optional<std::vector<ElementUse>> uses_of(const void* elements) override {
        const LoggedBuffer& buffer = buffers_.at(elements);
        if (buffer.log.download().front().is_incomplete) return std::nullopt;
        std::vector<ElementUse> uses;
        for (const auto& [accesses, last_thread] : buffer.elements.download()) {
            uses.push_back({accesses, last_thread, 0, accesses > 0});
        }
        return uses;
    }

    std::string take_finding() override {
        if (cudaDeviceSynchronize() != cudaSuccess) return "";  // the logs are lost
        for (auto& [elements, buffer] : buffers_) {
            const AccessLog log = buffer.log.download().front();
            if (log.bad_accesses == 0 || std::exchange(buffer.is_reported, true)) continue;
            return fmt::format(
                "An access is out of bounds.\n"
                "  thread {} of block {} used {}[{}], but {} has {}\nCheck the index.",
                text_of(log.bad_thread), text_of(log.bad_block), buffer.name, log.bad_index,
                buffer.name, count_of(buffer.elements.size(), "element"));
        }
        return "";
    }

private:
    std::map<const void*, LoggedBuffer> buffers_;
};

}  // namespace

std::unique_ptr<KernelChecks> check_kernels(void* /*library*/, DebugInfo& /*info*/) {
    return std::make_unique<LogReader>();
}

}  // namespace rb
