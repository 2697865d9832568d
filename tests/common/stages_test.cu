// What every lab's pipeline is built on: `run`, buffers that choose their memory, and typed settings.
#include <numeric>

#include "common/app/lab.h"
#include "common/device/arena.h"
#include "common/device/for_each.cuh"
#include "common/device/host_copies.h"
#include "tests/support/catch.h"

namespace rb {
namespace stages_test {

// The two versions differ, so that a result shows which of them ran.
void write_marks(DeviceSpan<int> values) {
    for_each(Processor::gpu, values.size(), [=] __host__ __device__(int i) { values[i] = 1; });
}

namespace reference {

void write_marks(DeviceSpan<int> values) {
    std::fill_n(values.data(), values.size(), 2);
}

}  // namespace reference

void add_index(Processor processor, DeviceSpan<int> values) {
    for_each(processor, values.size(), [=] __host__ __device__(int i) { values[i] += i; });
}

void unlisted(DeviceSpan<int> /*values*/) {}

const std::vector<Stage> all{RENDERBOOK_TASK(write_marks), RENDERBOOK_PROVIDED(add_index)};

}  // namespace stages_test

namespace {

using namespace stages_test;

std::vector<std::string> names_in(StageTimer& timer) {
    return names_of(timer.finish_frame(), &StageTime::name);
}

TEST_CASE("one pipeline runs the task on the device and the reference on the CPU", "[stages]") {
    const Backend backend = GENERATE(Backend::cpu, Backend::gpu);
    const int count = GENERATE(0, 1, 1000);
    StageTimer timer(StageTimer::Clock::host);
    Stages run = Stages(all, backend, nullptr).timed_by(timer);
    Arena arena(run.memory());
    const DeviceSpan<int> values = arena.allocate<int>(count);

    run(write_marks, values);
    run(add_index, values);

    std::vector<int> expected(count);
    std::iota(expected.begin(), expected.end(), backend == Backend::cpu ? 2 : 1);
    CHECK(download(values, run.memory()) == expected);
    CHECK(names_in(timer) == std::vector<std::string>{"write_marks", "add_index"});
    CHECK(run.memory() == (backend == Backend::cpu ? Memory::host : Memory::device));
}

TEST_CASE("a stage inside another has no time of its own", "[stages]") {
    StageTimer timer(StageTimer::Clock::host);
    Stages run = Stages(all, Backend::cpu, nullptr).timed_by(timer);
    run.as("both", [&] {
        run(write_marks, {});
        run(add_index, {});
    });
    run(add_index, {});
    CHECK(names_in(timer) == std::vector<std::string>{"both", "add_index"});
    CHECK_THROWS_WITH(run(unlisted, {}), Catch::Contains("does not list"));
}

TEST_CASE("a buffer behaves alike in each kind of memory", "[stages]") {
    const Memory memory = GENERATE(Memory::device, Memory::host, Memory::managed);
    DeviceBuffer<int> buffer(3, memory);
    CHECK(buffer.download() == std::vector{-1, -1, -1});
    buffer.upload({4, 5, 6});
    CHECK(HostCopies(memory).of(buffer.part(1, 5)).size() == 2);
    fill_with_zeros(buffer.part(1, 1), memory);
    CHECK(buffer.download() == std::vector{4, 0, 6});
    CHECK(buffer.room_for(100).size() == 100);
    CHECK(buffer.memory() == memory);

    Arena arena(memory);
    const std::vector values{7, 8};
    const DeviceSpan<const int> shared = arena.share(values);
    CHECK(download(shared, memory) == values);
    CHECK((shared.data() == values.data()) == (memory == Memory::host));
}

TEST_CASE("a dry run counts bytes and allocates none", "[stages]") {
    Arena arena = Arena::dry_run();
    CHECK(arena.allocate<vec4>(2'000'000'000).empty());
    arena.allocate<char>(5);
    CHECK(arena.bytes() == 32e9 + 5);
}

TEST_CASE("settings are parsed into the types of their fields", "[stages]") {
    enum class Shape { round, square };
    struct Settings {
        bool is_on;
        Shape shape;
        int count;
        std::optional<float> radius;
        std::size_t length;
    };
    const auto length_of = +[](const std::string& text) { return text.size(); };
    const std::vector<Setting> declared{{"on", &Settings::is_on, "", "off", on_and_off},
                                        {"shape", &Settings::shape, "", "", {"round", "square"}},
                                        {"count", &Settings::count, "", "", {}},
                                        {"radius", &Settings::radius, "", "", {}},
                                        {"word", {&Settings::length, length_of}, "", "", {}}};
    SettingValues values{
        {"on", "on"}, {"shape", "square"}, {"count", "+12"}, {"radius", "1e-1"}, {"word", "four"}};
    const auto settings = parse_settings<Settings>(declared, values);
    CHECK(settings.is_on);
    CHECK(settings.shape == Shape::square);
    CHECK(settings.count == 12);
    CHECK(settings.radius == 0.1F);
    CHECK(settings.length == 4);

    values["radius"] = "the scene's";
    CHECK_FALSE(parse_settings<Settings>(declared, values).radius.has_value());
}

}  // namespace
}  // namespace rb
