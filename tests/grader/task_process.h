// The process in which a task runs, as the grader sees it. protocol.h says why there is one.
#pragma once

#include <functional>

#include "common/system/process.h"
#include "tests/grader/protocol.h"

namespace rb::grader {

class TaskProcess {
public:
    // If the process ends, exceeds a limit or breaks the protocol, `on_end` gets its result, and
    // must not return. Without an allowance it is being debugged, and prints where this process
    // does.
    TaskProcess(const std::vector<std::string>& command, const std::optional<Allowance>& allowance,
                std::function<void(const ProcessResult&)> on_end);

    // Returns the fields of the reply, or throws what the task threw. `answer` handles its callbacks.
    Message ask(const Message& request,
                const std::function<void(int function, int value)>& answer = {});

    template <class Result, class... Fields>
    Result ask_for(Request request, const Fields&... fields) {
        return ask(Message::of(request, fields...)).template take<Result>();
    }

    // All that it has printed so far.
    std::string output() const { return output_.contents(); }

    // Kills the process for breaking the protocol.
    [[noreturn]] void reject() { end(Overrun::none, /*is_rejected=*/true); }

private:
    void send(const Message& message);
    Message receive();
    void read_exactly(char* bytes, std::size_t size);
    void wait_until_ready(int pipe, short event);
    [[noreturn]] void end(Overrun overrun, bool is_rejected = false);

    MemoryFile output_;
    std::optional<Allowance> allowance_;
    std::function<void(const ProcessResult&)> on_end_;
    pid_t child_;
    int requests_;
    int replies_;
    std::optional<Watchdog> watchdog_;
    std::chrono::steady_clock::duration waited_{};  // since the watchdog last looked
};

// The process of the task under test.
TaskProcess& task_process();

}  // namespace rb::grader
