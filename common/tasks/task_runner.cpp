#include "common/tasks/task_runner.h"

#include <csignal>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "common/device/identity.h"
#include "common/system/errors.h"
#include "common/system/parallel.h"
#include "common/tasks/folders.h"
#include "common/tasks/not_done.h"

namespace rb {
namespace {

// While this lives, a crash is reported as this task's. Without it the program would end with no
// message.
class CrashNotice {
public:
    explicit CrashNotice(const Task& task)
        : text_(fmt::format("error: task {} crashed. {}\n", task.id(), likely_cause_of_crash)),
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
        _exit(exit_failed);
    }

    static inline const CrashNotice* innermost = nullptr;  // one task may call another
    std::string text_;
    const CrashNotice* outer_;
    void (*outer_handler_)(int);
};

}  // namespace

TaskRunner::TaskRunner(const std::string& lab_folder, bool prefer_solved,
                       const std::set<int>& skipped, const std::optional<Task>& challenge,
                       bool has_details)
    : has_details_(has_details) {
    const fs::path folder = work_folder() / lab_folder;
    const bool is_started = !prefer_solved && fs::is_directory(folder);
    if ((is_started || challenge) && is_installed()) {
        throw InputError(
            "an installed lab cannot compile your tasks; use a checkout, or --solution");
    }
    const std::vector<Task> tasks = select_tasks(lab_folder);
    const bool has_none = !is_started && !tasks.front().is_solved;
    if (is_started) whose_ = "your tasks in " + shown(folder);
    if (has_none) whose_ = "the CPU reference, in place of solved tasks";

    if (has_details && !device_is_emulated && !is_started && !has_none) {
        details_module_ = build_folder() / "lib" / fmt::format("liblab{}_details.so", lab_folder);
    }

    std::vector<std::string> skipped_ids;
    for (const Task& task : tasks) {
        if (has_none || skipped.contains(task.number)) {
            skipped_.insert(task.functions.begin(), task.functions.end());
            skipped_ids.push_back(task.id());
        } else if (is_started) {
            use_learners(task);
        }
    }
    if (!skipped.empty() && !has_none) {
        whose_ += ", with the CPU reference for " + join(skipped_ids, ", ");
    }
    if (challenge) {
        use_learners(*challenge);
        whose_ += fmt::format(", and {} for {}", shown(challenge->work_file()), challenge->id());
    }
    reload();
}

TaskRunner::TaskRunner(const Task& task, const fs::path& module) : whose_("task " + task.id()) {
    for (const Task& other : select_tasks(task.lab_folder)) {
        skipped_.insert(other.functions.begin(), other.functions.end());
    }
    use_learners(task, {module});
}

void TaskRunner::use_learners(const Task& task, const Module& module) {
    learners_[task.number] = {task, module};
    for (const std::string& function : task.functions) {
        skipped_.erase(function);
        task_of_[function] = task.number;
    }
}

bool TaskRunner::reload() {
    std::vector<Task> changed;
    for (auto& [number, learners] : learners_) {
        const std::string version = learners.task.work_version();
        if (std::exchange(learners.version, version) != version) changed.push_back(learners.task);
    }
    if (changed.empty()) return false;
    const Recipe recipe{device_is_emulated ? Device::emulated : Device::cuda, "run", has_details_};
    for_each_index(changed.size(), [&](std::size_t i) {
        LearnersTask& learners = learners_.at(changed[i].number);
        learners.module = build_module(changed[i], recipe);
        learners.functions.clear();
    });
    return true;
}

void* TaskRunner::solved_with_details(const std::string& function) const {
    return details_module_.empty() ? nullptr : find_entry_point(details_module_, function);
}

void TaskRunner::call_learners(const std::string& name, const std::function<void(void*)>& invoke) {
    auto& [task, module, version, functions, label] = learners_.at(task_of_.at(name));
    if (module.refusal) {
        throw std::runtime_error(fmt::format("task {} {}.\n{}", task.id(), module.refusal.verdict,
                                             module.refusal.problem));
    }
    void*& function = functions[name];
    if (function == nullptr) function = load_entry_point(module.file, name);
    try {
        const CrashNotice notice(task);
        invoke(function);
    } catch (const NotDoneYet&) {
        throw std::runtime_error(
            fmt::format("task {} is not done yet: {} still calls not_done_yet(). With --skip {}, "
                        "the CPU reference runs instead.",
                        task.id(), label, task.number));
    }
}

}  // namespace rb
