#include "tests/grader/trial.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "tests/grader/grader.h"
#include "tests/grader/recorder.h"

namespace rb::grader {
namespace {

// A grid-stride loop, or a few elements for each thread, is as parallel as it needs to be.
// A thread for each row is not.
constexpr int max_elements_per_thread = 16;

// Whether what is written is the start of the buffer, or a rectangle at the image's top left, of a
// size that whole blocks could have.
bool is_cut_at_blocks(const std::vector<bool>& written, ImageSize shape) {
    const auto count = std::ranges::count(written, true);
    if (count > 0 && count % 32 == 0 && std::ranges::is_partitioned(written, std::identity())) {
        return true;
    }

    int width = 0;
    int height = 0;
    while (width < shape.width && written[width]) {
        ++width;
    }
    while (height < shape.height && written[height * shape.width]) {
        ++height;
    }
    for (int i = 0; i < shape.pixel_count(); ++i) {
        if (written[i] != (i % shape.width < width && i / shape.width < height)) return false;
    }
    return shape.height > 1 && width > 0 && (width == shape.width || width % 4 == 0) &&
           (height == shape.height || height % 4 == 0);
}

bool has_threads_for(ImageSize shape, const LaunchFacts& launch) {
    if (shape.height == 1 || launch.threads_down == 1) {
        return launch.threads_across * launch.threads_down >= shape.pixel_count();
    }
    return launch.threads_across >= shape.width && launch.threads_down >= shape.height;
}

// On a GPU nothing is known of the launch, so there the cause is put as a question.
std::string advice_on(const std::vector<bool>& written, ImageSize shape,
                      const std::optional<LaunchFacts>& launch) {
    if (!is_cut_at_blocks(written, shape)) {
        return "Either no thread has that index, or a path through the kernel writes nothing.";
    }
    if (!launch) return "Is the grid rounded up? Is the index blockIdx * blockDim + threadIdx?";
    return has_threads_for(shape, *launch)
               ? "There are enough threads, so look at the index: blockIdx * blockDim + threadIdx."
               : "The grid is too small. It needs the number of elements divided by the block's "
                 "size, rounded up.";
}

}  // namespace

WatchedBytes::WatchedBytes(std::string name, ImageSize shape, std::size_t element_bytes,
                           bool is_output)
    : name_(std::move(name)),
      shape_(shape),
      size_(shape.pixel_count()),
      bytes_(static_cast<int>((size_ + 1) * element_bytes)),
      log_(checks().watch({name_, data_, element_bytes, size_, is_output})) {}

// On a GPU, nothing counts what a task does through a plain pointer. An element that it has not
// written is then found by its value.
std::vector<ElementUse> WatchedBytes::uses() const {
    if (std::optional<std::vector<ElementUse>> uses = checks().uses_of(data_)) {
        if (std::ssize(*uses) != size_) task_process().reject();
        return *std::move(uses);
    }
    if (task_is_emulated() && !recording.report.is_complete) task_process().reject();
    if (!recording.report.is_complete && recording.report.tests.back().is_essential) {
        throw CannotCount();
    }
    std::vector<ElementUse> uses(size_);
    for (unsigned i = 0; i < uses.size(); ++i) {
        uses[i] = {.accesses = 1, .last_thread = i, .last_launch = 0, .is_written = true};
    }
    return uses;
}

std::int64_t WatchedBytes::accesses() const {
    std::int64_t total = 0;
    for (const ElementUse& element : uses()) {
        total += element.accesses;
    }
    return total;
}

std::map<unsigned, int> WatchedBytes::elements_by_thread() const {
    std::map<unsigned, int> counts;
    for (const ElementUse& element : uses()) {
        if (element.accesses > 0) ++counts[element.last_thread];
    }
    return counts;
}

void WatchedBytes::require_all_written() const {
    std::vector<bool> is_written;
    for (const ElementUse& element : uses()) {
        is_written.push_back(element.is_written);
    }
    const auto first = std::ranges::find(is_written, false);
    if (first == is_written.end()) return;
    const std::optional<LaunchFacts> launch = checks().last_launch(data_);
    fail(
        "Output is left unwritten.\n  No kernel wrote {}[{}]; {} of {} missing{}\n"
        "{}{}",
        name_, first - is_written.begin(), with_commas(std::ranges::count(is_written, false)),
        count_of(size_, "element"),
        shape_.height > 1 ? fmt::format(", in an image of {}x{}", shape_.width, shape_.height) : "",
        launch ? launch->text + '\n' : "", advice_on(is_written, shape_, launch));
}

void WatchedBytes::require_thread_per_element() const {
    require_all_written();
    require_no_busy_thread();
}

void WatchedBytes::require_no_busy_thread() const {
    int most = 0;
    for (const auto& [thread, count] : elements_by_thread()) {
        most = std::max(most, count);
    }
    if (most <= max_elements_per_thread) return;
    std::set<unsigned> launches;
    for (const ElementUse& element : uses()) {
        if (element.accesses > 0) launches.insert(element.last_launch);
    }
    if (std::ssize(launches) > max_elements_per_thread) {
        fail(
            "It took {} launches to write the {} elements of {}. Launches run one after another, "
            "and\n"
            "each costs microseconds. Launch one grid with a thread for each element.",
            with_commas(std::ssize(launches)), with_commas(size_), name_);
    }
    fail(
        "One thread wrote {} of the {} elements of {}. Give each element a thread of its own; at "
        "most {} may share one.",
        with_commas(most), with_commas(size_), name_, max_elements_per_thread);
}

void Trial::finish() const {
    if (const std::string finding = checks().take_finding(); !finding.empty()) fail(finding);
    finish_kernels();
}

}  // namespace rb::grader
