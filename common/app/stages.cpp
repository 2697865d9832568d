#include "common/app/stages.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/tasks/task_runner.h"

namespace rb {

Stages Stages::timed_by(StageTimer& timer) const {
    Stages timed = *this;
    timed.timer_ = &timer;
    return timed;
}

Processor Stages::processor() const {
    return backend_ == Backend::cpu ? Processor::cpu : Processor::gpu;
}

Memory Stages::memory() const {
    if (backend_ == Backend::cpu) return Memory::host;
    return tasks_ != nullptr && tasks_->skips_any() ? Memory::managed : Memory::device;
}

void Stages::as(const std::string& name, const std::function<void()>& work) {
    if (timer_ == nullptr) {
        work();
    } else {
        StageTimer* const timer = std::exchange(timer_, nullptr);
        timer->run(row_.empty() ? name : row_, work);
        timer_ = timer;
    }
    // The caller may be a reference, which goes on to read the results on the CPU.
    if (memory() == Memory::managed) finish_kernels();
}

const Stage& Stages::stage_of(Stage::AnyFunction function) const {
    const auto stage = std::ranges::find(*all_, function, &Stage::function);
    if (stage == all_->end()) {
        throw std::logic_error("the pipeline runs a stage that the lab's main.cpp does not list");
    }
    return *stage;
}

void Stages::run_task(Stage::AnyFunction task,
                      const std::function<void(Stage::AnyFunction)>& call) {
    const Stage& stage = stage_of(task);
    as(stage.name, [&] {
        if (tasks_ != nullptr && tasks_->skips(stage.name)) {
            finish_kernels();
            return call(stage.reference);
        }
        if (tasks_ != nullptr && tasks_->is_learners(stage.name)) {
            return tasks_->call_learners(stage.name, [&](void* learners) {
                call(reinterpret_cast<Stage::AnyFunction>(learners));
            });
        }
        if (void* detailed =
                tasks_ != nullptr ? tasks_->solved_with_details(stage.name) : nullptr) {
            return call(reinterpret_cast<Stage::AnyFunction>(detailed));
        }
        call(backend_ == Backend::cpu ? stage.reference : stage.function);
    });
}

}  // namespace rb
