// A submission chooses its source, much of what a compiler says about it, and what its process replies.
// Whatever those are, reading them must not crash.
#include <cstdint>

#include "common/device/emulated/rewriter/rewrite.h"
#include "common/system/text.h"
#include "common/tasks/compile_errors.h"
#include "tests/grader/protocol.h"
#include "tools/compile/cuda_rules.h"
#include "tools/compile/warnings.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rb;
    static const Task task = select_tasks("1.1").front();
    static const TemporaryFolder folder;
    const std::string text(data, data + size);

    write_file(folder / "a.cu", text);
    try {
        read_task_files(folder / "a.cu", folder.path(), Author::somebody_else);
    } catch (const InputError&) {
        return 0;
    }
    const TaskFiles files{{"/a.cu", "a.cu", "a.cu", text}};
    warnings_about(files, text);
    first_error(task, files, text);
    cuda_error_in_task(files, {true, text, text});
    emulated::rewrite_cuda(text);
    emulated::with_device_bodies(text, replaced(text, "0", "1"));

    grader::Message reply;
    reply.bytes = text;
    try {
        reply.take<std::optional<LaunchFacts>>();
        reply.take<grader::Inspection>();
    } catch (const grader::MalformedMessage&) {
        return 0;
    }
    return 0;
}
