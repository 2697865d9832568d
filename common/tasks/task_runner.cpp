#include "common/tasks/task_runner.h"

#include <csignal>
#include <tuple>
#include <utility>

#include <unistd.h>

#include "common/system/errors.h"
#include "common/tasks/folders.h"
#include "common/tasks/not_done.h"

namespace rb {
namespace {

// While this lives, a crash is put down to a task. Without it the program would end in silence.
class CrashNotice {
public:
    explicit CrashNotice(const Task& task)
        : text_(concat("error: task ", task.id(), " crashed. ", likely_cause_of_crash, '\n')),
          outer_(std::exchange(innermost, this)),
          outer_handler_(std::signal(SIGSEGV, report)) {}
    CrashNotice(const CrashNotice&) = delete;
    CrashNotice& operator=(const CrashNotice&) = delete;

    ~CrashNotice() {
        std::signal(SIGSEGV, outer_handler_);
        innermost = outer_;
    }

private:
    static void report(int /*signal*/) {
        std::ignore = write(STDERR_FILENO, innermost->text_.data(), innermost->text_.size());
        _exit(exit_fell_short);
    }

    static inline const CrashNotice* innermost = nullptr;  // one task may call another
    std::string text_;
    const CrashNotice* outer_;
    void (*outer_handler_)(int);
};

}  // namespace

TaskRunner::TaskRunner(const std::string& lab_folder, bool prefer_solved) {
    const fs::path folder = work_folder() / lab_folder;
    if (prefer_solved || !fs::is_directory(folder)) return;

    whose_ = "your tasks in " + shown(folder);
    const std::vector<Task> tasks = select_tasks(lab_folder);
    const std::vector<Module> modules = build_modules(tasks, /*solved=*/false, Purpose::run);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        learners_[tasks[i].function] = {tasks[i], modules[i]};
    }
}

void TaskRunner::call_learners(const std::string& name, const std::function<void(void*)>& invoke) {
    auto& [task, module, function] = learners_.at(name);
    if (!module.problem.empty()) {
        throw std::runtime_error(
            concat("task ", task.id(), ' ', module.verdict, ".\n", module.problem));
    }
    if (function == nullptr) function = load_entry_point(module.file);
    try {
        const CrashNotice notice(task);
        invoke(function);
    } catch (const NotDoneYet&) {
        throw std::runtime_error(concat("task ", task.id(),
                                        " is not done yet: ", shown(task.work_file()),
                                        " still calls not_done_yet(). Each task's file has a "
                                        "command that needs no later task."));
    }
}

}  // namespace rb
