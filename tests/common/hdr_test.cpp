// Radiance and OpenEXR files.
#include "common/image/hdr_file.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

using namespace std::string_literals;

const std::string header = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n";

// Eight pixels of (2, 1, 0.5), as they are and encoded.
const std::string flat_row = replaced("........", ".", "\x80\x40\x20\x82");
const std::string encoded_row = "\2\2\0\x08\x88\x80\x88\x40\x86\x20\2\x20\x20\x88\x82"s;

Image read(const std::string& bytes) {
    return read_hdr_image(Sandbox().write("sky.hdr", bytes));
}

std::string error_of(const std::string& bytes) {
    return input_error_of([&] { read(bytes); });
}

bool has_openexr() {
    if (input_error_of([] { require_openexr("a.exr"); }).empty()) return true;
    skip_for_lack_of("OpenEXR");
    return false;
}

TEST_CASE("a Radiance image is read whole, or not at all", "[hdr]") {
    for (const std::string& row : {flat_row, encoded_row}) {
        const std::string file = join({header, "-Y 2 +X 8\n", row, row}, "");
        CHECK(read(file).size == ImageSize{8, 2});
        CHECK(read(file).pixels == std::vector(16, Rgb(2, 1, 0.5F)));
        for (std::size_t length = 2; length < file.size(); ++length) {
            CHECK(contains(error_of(file.substr(0, length)), "sky.hdr: it is cut short"));
        }
    }
}

TEST_CASE("a Radiance image that cannot be read is refused by its cause", "[hdr]") {
    CHECK(contains(error_of(header + "+Y 1 +X 8\n" + flat_row), "orientation is '+Y +X'"));
    CHECK(contains(error_of(replaced(header, "rgbe", "xyze")), "XYZE"));
    CHECK(contains(error_of(header + "-Y 8193 +X 8\n"), "it is 8x8193"));
    CHECK(contains(error_of(header + "-Y 0 +X 8\n"), "expected its size"));
    CHECK(contains(error_of(header + "-Y 2 +X 8\n" + encoded_row + flat_row), "damaged in row 2"));
    CHECK(contains(error_of(header + "-Y 1 +X 8\n\2\2\0\x08\0"s), "damaged in row 1"));
    CHECK(contains(error_of("<html>"), "not a Radiance"));
}

TEST_CASE("an OpenEXR file keeps every float, and only light is read from it", "[hdr]") {
    if (!has_openexr()) return;
    const Image image{{1, 2}, {{0.1F, 5e9F, 3}, {-1, std::nanf(""), infinity}}};
    const Image other = filled_image(image.size, vec3(7));
    const std::string file = encode_exr(
        "a.exr", {{{"normal.X", "normal.Y", "normal.Z"}, other}, {{"R", "G", "B"}, image}});
    CHECK(read(file).pixels == std::vector{image.pixels[0], Rgb(0, 0, 65504)});
    CHECK(read(encode_exr("a.exr", {{{"Y", "A", "Z"}, image}})).pixels[0] == Rgb(0.1F));

    CHECK(contains(error_of(file.substr(0, file.size() - 1)), "cut short"));
    CHECK(contains(error_of(file.substr(0, 40)), "cut short"));
    CHECK(contains(error_of(encode_exr("a.exr", {{{"U", "V", "W"}, image}})), "only U, V, W"));
    const Image wide = filled_image({16385, 1}, vec3(0));
    CHECK(contains(error_of(encode_exr("a.exr", {{{"R", "G", "B"}, wide}})), "it is 16385x1"));
}

}  // namespace
}  // namespace rb
