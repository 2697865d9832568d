// stb decodes the pixels. It takes a truncated file for a whole one, or never returns from it, so every
// row is measured first.
#include "common/image/radiance_file.h"

#include <array>
#include <memory>
#include <sstream>
#include <utility>

// This copy of stb is private, so that the one which reads textures cannot meet such a file.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#include <stb_image.h>

#include "common/system/errors.h"

namespace rb {
namespace {

constexpr std::size_t pixel_bytes = 4;

// An encoded row begins with 2, 2, and its width in two bytes.
bool is_encoded(std::string_view row, int width) {
    constexpr int min_width = 8;
    return width >= min_width && row.size() >= pixel_bytes && row.starts_with("\2\2") &&
           static_cast<unsigned char>(row[2]) < 128;
}

// Steps through encoded rows without decoding them.
class RowChecker {
public:
    RowChecker(std::string_view rows, ImageSize size, const fs::path& path)
        : rest_(rows), size_(size), path_(path) {}

    // Returns the number of bytes that follow the last row.
    std::size_t check_all() {
        for (; row_ <= size_.height; ++row_) {
            const std::array<int, 4> start{take(), take(), take(), take()};
            if (start != std::array{2, 2, size_.width / 256, size_.width % 256}) fail("damaged");
            for (std::size_t channel = 0; channel < pixel_bytes; ++channel) {
                check_channel();
            }
        }
        return rest_.size();
    }

private:
    // A count above 128 repeats one value. Any other is followed by that many values.
    void check_channel() {
        for (int left = size_.width; left > 0;) {
            const int count = take();
            const bool is_run = count > 128;
            left -= is_run ? count - 128 : count;
            if (count == 0 || left < 0) fail("damaged");
            take(is_run ? 1 : count);
        }
    }

    // Returns the first of the bytes.
    int take(std::size_t count = 1) {
        if (rest_.size() < count) fail("cut short");
        const auto first = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(count);
        return first;
    }

    [[noreturn]] void fail(const char* fault) const {
        throw InputError("{}: it is {} in row {} of {}", shown(path_), fault, row_, size_.height);
    }

    std::string_view rest_;
    ImageSize size_;
    const fs::path& path_;
    int row_ = 1;
};

// The number of bytes that the rows take, if they are all there.
std::size_t length_of(std::string_view rows, ImageSize size, const fs::path& path) {
    if (is_encoded(rows, size.width)) return rows.size() - RowChecker(rows, size, path).check_all();

    const std::size_t row_bytes = pixel_bytes * size.width;
    if (rows.size() >= row_bytes * size.height) return row_bytes * size.height;
    for (std::size_t at = 0; at < rows.size(); at += pixel_bytes) {
        if (!rows.substr(at).starts_with("\1\1\1")) continue;
        throw InputError("{}: it has Radiance's old run-length encoding; save it again",
                         shown(path));
    }
    throw InputError("{}: it is cut short in row {} of {}", shown(path),
                     rows.size() / row_bytes + 1, size.height);
}

}  // namespace

// Lines of text up to an empty one, and then a line such as "-Y 512 +X 1024".
RadianceHeader read_radiance_header(std::string_view file, const fs::path& path) {
    std::size_t length = 0;
    const auto next_line = [&] {
        const std::size_t end = file.find('\n', length);
        if (end == std::string_view::npos) {
            throw InputError("{}: it is cut short in its header", shown(path));
        }
        const std::size_t start = std::exchange(length, end + 1);
        return trim(file.substr(start, end - start));
    };
    for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
        if (!line.starts_with("FORMAT=") || line.ends_with("32-bit_rle_rgbe")) continue;
        throw InputError("{}: it has {}, and only RGBE is supported", shown(path),
                         line.ends_with("xyze") ? "XYZE pixels" : in_quotes(line));
    }
    const std::string line(next_line());
    RadianceHeader header{.width = 0, .height = 0, .length = length};
    std::string down;
    std::string across;
    if (!(std::istringstream(line) >> down >> header.height >> across >> header.width) ||
        header.width < 1 || header.height < 1) {
        throw InputError("{}: expected its size, as in '-Y 512 +X 1024', found {}", shown(path),
                         in_quotes(line));
    }
    if (down != "-Y" || across != "+X") {
        throw InputError("{}: its orientation is {}, and only '-Y +X' is supported", shown(path),
                         in_quotes(down + ' ' + across));
    }
    return header;
}

Image decode_radiance(std::string_view rows, ImageSize size, const fs::path& path) {
    // stb accepts few of the headers that programs write.
    std::string file =
        fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", size.height, size.width);
    file += rows.substr(0, length_of(rows, size, path));
    const std::unique_ptr<float, void (*)(void*)> values(
        stbi_loadf_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                               static_cast<int>(file.size()), &size.width, &size.height, nullptr,
                               3),
        stbi_image_free);
    if (values == nullptr) throw std::bad_alloc();
    const auto* pixels = reinterpret_cast<const Rgb*>(values.get());
    return {size, {pixels, pixels + size.pixel_count()}};
}

}  // namespace rb
