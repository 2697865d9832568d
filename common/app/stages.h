// What a lab's pipeline.cu runs its stages with.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "common/device/memory.h"
#include "common/device/processor.h"
#include "common/device/stage_timer.h"

namespace rb {

class TaskRunner;

enum class Backend { cpu, gpu, tuned };

// For filling a buffer in a provided stage. Managed memory is filled like device memory.
inline Memory memory_of(Processor processor) {
    return processor == Processor::cpu ? Memory::host : Memory::device;
}

// A function that a pipeline can run, and its name in the table of times. A lab lists them in main.cpp.
struct Stage {
    using AnyFunction = void (*)();

    // A task. Its reference must have exactly the signature that contract.h gives it.
    template <class Function>
    Stage(const char* its_name, Function* solved, Function* on_cpu)
        : name(its_name), function(erased(solved)), reference(erased(on_cpu)) {}

    // A provided stage, which is written once for both processors.
    template <class... Parameters>
    Stage(const char* its_name, void (*provided)(Processor, Parameters...))
        : name(its_name), function(erased(provided)) {}

    template <class Function>
    static AnyFunction erased(Function* function) {
        return reinterpret_cast<AnyFunction>(function);
    }

    std::string name;
    AnyFunction function;
    AnyFunction reference = nullptr;
};

#define RENDERBOOK_TASK(function) rb::Stage(#function, function, reference::function)
#define RENDERBOOK_PROVIDED(function) rb::Stage(#function, function)

// `run(stage, arguments...)` calls a stage and times it. A stage that another one calls counts towards
// the outer one's time.
class Stages {
public:
    // `tasks` is null unless the back end is gpu. It and `all` outlive this.
    Stages(const std::vector<Stage>& all, Backend backend, TaskRunner* tasks)
        : all_(&all), backend_(backend), tasks_(tasks) {}

    // Without this nothing is timed.
    Stages timed_by(StageTimer& timer) const;

    Backend backend() const { return backend_; }

    // Where the provided stages run.
    Processor processor() const;

    // Where a pipeline's buffers must be, so that every stage can reach them.
    Memory memory() const;

    // Runs the learner's version of a task, the solved one, or with `--backend cpu` and `--skip`, the
    // CPU reference.
    template <class... Parameters>
    void operator()(void (*task)(Parameters...), std::type_identity_t<Parameters>... arguments) {
        run_task(Stage::erased(task), [&](Stage::AnyFunction version) {
            reinterpret_cast<decltype(task)>(version)(arguments...);
        });
    }

    template <class... Parameters>
    void operator()(void (*provided)(Processor, Parameters...),
                    std::type_identity_t<Parameters>... arguments) {
        as(stage_of(Stage::erased(provided)).name, [&] { provided(processor(), arguments...); });
    }

    // Times all of `work` as one stage.
    void as(const std::string& name, const std::function<void()>& work);

    // The stages from here on count towards this row of the table of times, whatever their names.
    void use_row(const std::string& name) { row_ = name; }

private:
    const Stage& stage_of(Stage::AnyFunction function) const;
    void run_task(Stage::AnyFunction task, const std::function<void(Stage::AnyFunction)>& call);

    const std::vector<Stage>* all_;
    Backend backend_;
    TaskRunner* tasks_;
    StageTimer* timer_ = nullptr;
    std::string row_;
};

}  // namespace rb
