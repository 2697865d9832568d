// Gives the functions that test __CUDA_ARCH__ the bodies that nvcc would.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "common/device/emulated/rewriter/cuda_source.h"
#include "common/device/emulated/rewriter/rewrite.h"

namespace rb::emulated {
namespace {

// The line marker that would stand before this place, such as `# 12 "a.cu"`, on a line of its own.
// That of a system header goes on with a 3.
std::string marker_at(const std::string& text, std::size_t place) {
    const std::size_t marker = text.rfind("\n# ", place);
    const std::size_t name = text.find('"', marker);
    const std::size_t end = text.find('\n', name);
    if (end > place) return "";
    const std::size_t name_end = text.rfind('"', end);
    const long line = std::strtol(&text[marker + 3], nullptr, 10) +
                      std::count(&text[end + 1], &text[place], '\n');
    const bool is_system = text.find('3', name_end) < end;
    return "\n# " + std::to_string(line) + ' ' + text.substr(name, name_end + 1 - name) +
           (is_system ? " 3\n" : "\n");
}

struct Function {
    DeviceFunction tokens;
    std::string signature;  // with a number after it, in case several have the same
    std::string whole;      // these two start with their markers
    std::string body;
};

// Those of the user's own files. Inline PTX cannot run here, so a version that has any is left out.
std::vector<Function> functions_in(const CudaSource& source) {
    std::vector<Function> functions;
    std::map<std::string, int> counts;
    for (const DeviceFunction& function : source.device_functions()) {
        const auto [first, open, close] = function;
        if (close == source.tokens().size()) continue;
        const auto text_from = [&, end = source.tokens()[close].end()](std::size_t token) {
            const std::size_t start = source.tokens()[token].start;
            return marker_at(source.text(), start) + source.text().substr(start, end - start);
        };
        if (marker_at(source.text(), source.tokens()[first].start).ends_with(" 3\n")) continue;
        std::string signature;
        for (std::size_t i = first; i < open; ++i) {
            signature += source.tokens()[i].text + ' ';
        }
        signature += std::to_string(counts[signature]++);
        if (!source.find("asm", open, close)) {
            functions.push_back({function, signature, text_from(first), text_from(open)});
        }
    }
    return functions;
}

}  // namespace

std::string with_device_bodies(const std::string& for_host, const std::string& for_device) {
    CudaSource host(for_host);
    const std::vector<Function> host_functions = functions_in(host);
    std::string only_on_device;  // these go before the next function that may call them
    for (const Function& on_device : functions_in(CudaSource(for_device))) {
        const auto on_host =
            std::ranges::find(host_functions, on_device.signature, &Function::signature);
        if (on_host == host_functions.end()) only_on_device += on_device.whole;
        if (on_host == host_functions.end() || on_host->body == on_device.body) continue;

        const auto [first, open, close] = on_host->tokens;
        const std::size_t end = host.tokens()[close].end();
        const std::string body =
            !host.find("__host__", first, open)
                ? on_device.body
                : "{ if (!__builtin_is_constant_evaluated() && ::rb::emulated::in_kernel())" +
                      on_device.body + " else " + on_host->body + " }";
        host.insert_before(first, std::exchange(only_on_device, "") +
                                      marker_at(for_host, host.tokens()[first].start));
        host.replace_text(host.tokens()[open].start, end, body + marker_at(for_host, end));
    }
    return host.edited();
}

}  // namespace rb::emulated
