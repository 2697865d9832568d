#include "tests/grader/place_patterns.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::grader {
namespace {

using glm::ivec2;

constexpr std::array block_sizes{32, 64, 128, 256, 512, 1024};
constexpr std::array block_sides{4, 8, 16, 32};

// Of a larger output, only the start is looked at.
constexpr int max_elements = 70'000;

// An element, as a pattern sees it.
struct Place {
    int index;
    ivec2 pixel;
    ivec2 size;

    int count() const { return size.x * size.y; }

    // -1 outside the image.
    int index_of(ivec2 other) const {
        return clamp(other, ivec2(0), size - 1) == other ? other.y * size.x + other.x : -1;
    }
};

template <class Holds>
bool holds_everywhere(const WrongOutputs& outputs, Holds holds) {
    return std::ranges::all_of(outputs, [&](const WrongOutput& output) {
        const auto [width, height] = output.shape;
        for (int i = 0; i < std::min(width * height, max_elements); ++i) {
            if (!holds(output, Place{i, {i % width, i / width}, {width, height}})) return false;
        }
        return true;
    });
}

// Each element has the value that belongs at `source`. Where that is outside, it may have any.
struct Displacement {
    std::function<int(const Place&)> source;
    std::string words;
    double max_right_fraction = 1;  // of the elements
};

bool fits(const Displacement& displacement, const WrongOutputs& outputs) {
    constexpr int min_explained = 6;
    int explained = 0;
    int right = 0;
    const auto holds = [&](const WrongOutput& output, const Place& place) {
        const int source = displacement.source(place);
        if (source < 0 || source >= place.count()) return true;
        ++(output.is_right[place.index] ? right : explained);
        return output.matches(place.index, source);
    };
    return holds_everywhere(outputs, holds) && explained >= min_explained &&
           right <= displacement.max_right_fraction * (right + explained);
}

std::vector<Displacement> displacements() {
    const std::string thread_alone =
        " That happens when threadIdx is used alone, where blockIdx * blockDim + threadIdx is "
        "needed.";
    const std::string stride = " Pixel (x, y) is element y * width + x.";
    // If many elements are like the first, that is a background, which any mistake may spread.
    std::vector<Displacement> all{
        {[](const Place&) { return 0; },
         "Every element has the result that belongs to the first. Is an input read at index 0, or "
         "at the block's index, where the thread's own is needed?",
         /*max_right_fraction=*/0.2},
        {[](const Place& at) { return at.index + 1; },
         "Each element has the result that belongs to the next one. An index is 1 too high."},
        {[](const Place& at) { return at.index - 1; },
         "Each element has the result that belongs to the one before. An index is 1 too low."},
        {[](const Place& at) { return at.index_of({at.pixel.x, at.size.y - 1 - at.pixel.y}); },
         "Your image is the expected one upside down. Row 0 is at the top."},
        {[](const Place& at) { return at.index_of({at.size.x - 1 - at.pixel.x, at.pixel.y}); },
         "Your results are the expected ones in reverse order, from right to left."},
        {[](const Place& at) { return at.index_of({at.pixel.y, at.pixel.x}); },
         "Your image is the expected one transposed: x and y are swapped somewhere."},
        {[](const Place& at) { return at.index_of({at.index / at.size.y, at.index % at.size.y}); },
         "Your image is stored column by column." + stride},
        {[](const Place& at) { return at.index_of({at.index % at.size.y, at.index / at.size.y}); },
         "Your rows are as long as the image is high, so the stride is the height." + stride},
        {[](const Place& at) { return at.pixel.y * at.size.y + at.pixel.x; },
         "Your pixels have the results of element y * height + x." + stride}};
    for (const ivec2 step : {ivec2(0, 1), ivec2(0, -1), ivec2(1, 1), ivec2(-1, -1)}) {
        all.push_back({[=](const Place& at) { return at.index_of(at.pixel + step); },
                       fmt::format("Each pixel has the result of the one at ({}, {}) from it. A "
                                   "coordinate is off by 1.",
                                   step.x, step.y)});
    }
    for (const int block : block_sizes) {
        all.push_back(
            {[=](const Place& at) { return at.index % block; },
             fmt::format(
                 "Your results repeat every {} elements: each block has those of the first.{}",
                 block, thread_alone)});
    }
    for (const int period : block_sides) {
        all.push_back(
            {[=](const Place& at) { return at.size.y == 1 ? at.index % period : -1; },
             fmt::format("Your results repeat every {} elements. Does an index wrap around?",
                         period)});
    }
    for (const int width : block_sides) {
        all.push_back({[=](const Place& at) {
                           const ivec2 within = at.pixel % width;
                           return at.index_of(at.pixel - within + ivec2(within.y, within.x));
                       },
                       fmt::format("Each tile of {}x{} pixels is transposed: its row and column "
                                   "are swapped somewhere.",
                                   width, width)});
        for (const int height : block_sides) {
            all.push_back({[=](const Place& at) {
                               return at.size.y > 1 ? at.index_of(at.pixel % ivec2(width, height))
                                                    : -1;
                           },
                           fmt::format("Your image repeats its first {}x{} pixels.{}", width,
                                       height, thread_alone)});
        }
    }
    return all;
}

// All that is wrong lies inside it.
struct Region {
    std::function<bool(const Place&)> contains;
    std::string words;
    double min_wrong_fraction = 1.0 / 3;  // of the elements inside
    ivec2 period{0};  // if the region repeats, only right elements from here on prove it
};

// A region counts if it is tight, and if what is right outside it is more than a plain background.
bool fits(const Region& region, const WrongOutputs& outputs) {
    constexpr int min_wrong = 3;
    constexpr int min_varied = 8;
    int inside = 0;
    int wrong = 0;
    int varied = 0;
    const auto holds = [&](const WrongOutput& output, const Place& place) {
        const bool is_right = output.is_right[place.index];
        if (region.contains(place)) {
            ++inside;
            wrong += is_right ? 0 : 1;
            return true;
        }
        const bool counts =
            varied < min_varied && all(greaterThanEqual(place.pixel, region.period));
        if (counts && !output.matches(place.index, 0)) ++varied;
        return is_right;
    };
    return holds_everywhere(outputs, holds) && wrong >= min_wrong &&
           wrong >= region.min_wrong_fraction * inside && varied >= min_varied;
}

// Blocks that cover `run` of every `period` rows, columns or elements.
void add_gaps(std::vector<Region>& regions, int run, int period) {
    const auto words = [&](const char* things, const char* index) {
        return fmt::format(
            "Of every {} {}, only the first {} are right, as if the blocks lay {} apart and "
            "covered {}. The index is {}, with the size that the block is launched with.",
            period, things, run, period, run, index);
    };
    regions.push_back({.contains = [=](const Place& at) { return at.pixel.y % period >= run; },
                       .words = words("rows", "blockIdx.y * blockDim.y + threadIdx.y"),
                       .period = {0, period}});
    regions.push_back({.contains = [=](const Place& at) { return at.pixel.x % period >= run; },
                       .words = words("elements of a row", "blockIdx.x * blockDim.x + threadIdx.x"),
                       .period = {period, 0}});
}

std::vector<Region> gaps() {
    std::vector<Region> all;
    for (int period = 8; period <= block_sizes.back(); period *= 2) {
        for (int run = period / 2; run >= block_sides.front(); run /= 2) {
            add_gaps(all, run, period);
        }
    }
    return all;
}

// The narrowest come first.
std::vector<Region> edges() {
    std::vector<Region> all{
        {[](const Place& at) { return at.index == at.count() - 1; },
         "Only the last element is wrong. Look for a bound that is off by 1."},
        {[](const Place& at) { return at.index == 0; },
         "Only the first element is wrong. Look for a bound that is off by 1."},
        {[](const Place& at) { return at.size.y > 1 && any(equal(at.pixel, at.size - 1)); },
         "Only pixels of the last row or column are wrong. Look for a bound that is off by 1."},
        {[](const Place& at) {
             return at.size.y > 1 && any(equal(at.pixel * (at.size - 1 - at.pixel), ivec2(0)));
         },
         "Only pixels on the image's border are wrong. Look at what you take for a neighbour that "
         "lies outside."}};
    for (const int block : block_sizes) {
        all.push_back(
            {[=](const Place& at) { return at.index >= at.count() / block * block; },
             fmt::format("Only the elements after the last multiple of {} are wrong. Is the grid "
                         "rounded up, and does a block that is not full do its work?",
                         block)});
    }
    return all;
}

// The regions that leave only the start right, with the longest start first.
std::vector<Region> remainders() {
    std::vector<Region> all;
    for (const int width : {32, 16, 8}) {
        for (const int height : {32, 16, 8, 4}) {
            all.push_back(
                {[=](const Place& at) {
                     return at.size.y > 1 && (at.pixel.x >= width || at.pixel.y >= height);
                 },
                 fmt::format("Your image is right in its first {}x{} pixels, which is one block, "
                             "and goes wrong beyond them. Check all that depends on blockIdx: is "
                             "it left out, or are its x and y mixed up?",
                             width, height),
                 /*min_wrong_fraction=*/0.85});
        }
    }
    all.push_back({[](const Place& at) { return at.pixel.y > 0; },
                   "Your image is right in its first row, and goes wrong below it. Check the "
                   "stride: pixel (x, y) is element y * width + x."});
    return all;
}

// Whether the results are right up to a power of two, and go wrong just after it.
std::string find_limit(const WrongOutputs& outputs) {
    constexpr int slack = 8;  // a few results may be right by chance
    const auto first_wrong = [](const WrongOutput& output) {
        return std::ranges::find(output.is_right, false) - output.is_right.begin();
    };
    const WrongOutput& output = *std::ranges::min_element(outputs, {}, first_wrong);
    const auto first = static_cast<unsigned>(first_wrong(output));
    const auto limit = static_cast<int>(std::bit_floor(first + 1));
    if (limit < block_sizes.front() || static_cast<int>(first) > limit + slack) return "";
    const bool is_plain = output.matches(limit / 2, 0) && output.matches(limit - 2, 0);
    if (is_plain && std::cmp_not_equal(first, limit)) return "";

    const std::string words =
        fmt::format("Your first {} results are right, and the next is wrong. ", with_commas(first));
    if (limit > block_sizes.back()) {
        return words + "That is next to a power of two: look for an integer type that overflows, " +
               "or a fixed limit.";
    }
    if (std::cmp_less(first, limit) || std::ssize(output.is_right) <= 2 * limit) return "";
    return fmt::format(
        "{}The first {} works and later ones do not. Is something indexed by threadIdx.x alone, is "
        "only one block launched, or is what one block hands to the next wrong?",
        words, limit == 32 ? "warp or block" : "block");
}

template <class Pattern>
std::string first_that_fits(const std::vector<Pattern>& patterns, const WrongOutputs& outputs) {
    const auto found = std::ranges::find_if(
        patterns, [&](const Pattern& pattern) { return fits(pattern, outputs); });
    return found == patterns.end() ? "" : found->words;
}

}  // namespace

std::string find_place_pattern(const WrongOutputs& outputs) {
    if (outputs.empty()) return "";
    // The failure itself names the other ways to leave output unwritten.
    if (outputs.front().is_unwritten) return first_that_fits(gaps(), outputs);

    std::string words = first_that_fits(displacements(), outputs);
    if (words.empty()) words = first_that_fits(edges(), outputs);
    if (words.empty()) words = first_that_fits(gaps(), outputs);
    if (words.empty()) words = first_that_fits(remainders(), outputs);
    return words.empty() ? find_limit(outputs) : words;
}

Sign stop_at_one_block(const std::vector<int>& indices, int count, const std::string& items) {
    const int largest = indices.empty() ? 0 : std::ranges::max(indices);
    const auto block = std::ranges::upper_bound(block_sizes, largest);
    if (block == block_sizes.end()) return {false, ""};
    return {2 * largest > *block && 2 * *block <= count,
            fmt::format(
                "Only the first {} of {} {} ever appear in your output. Do you store a thread's "
                "index within its warp or block, where its index in the whole list is needed?",
                *block, with_commas(count), items)};
}

}  // namespace rb::grader
