// A PLY file's header declares its elements, such as vertices and faces, and their properties:
//
//     element face 12
//     property list uchar int vertex_indices
//
// The body then has the values of each element in turn: a line of text for each, or packed numbers.
#include "common/scene/readers/ply_check.h"

#include <algorithm>

#include "common/scene/readers/binary_numbers.h"
#include "common/scene/readers/scene_size.h"
#include "common/system/errors.h"

namespace rb {
namespace {

using Words = std::vector<std::string>;

const std::map<std::string, Encoding> types{
    {"char", encoding_of<std::int8_t>},     {"int8", encoding_of<std::int8_t>},
    {"uchar", encoding_of<std::uint8_t>},   {"uint8", encoding_of<std::uint8_t>},
    {"short", encoding_of<std::int16_t>},   {"int16", encoding_of<std::int16_t>},
    {"ushort", encoding_of<std::uint16_t>}, {"uint16", encoding_of<std::uint16_t>},
    {"int", encoding_of<std::int32_t>},     {"int32", encoding_of<std::int32_t>},
    {"uint", encoding_of<std::uint32_t>},   {"uint32", encoding_of<std::uint32_t>},
    {"float", encoding_of<float>},          {"float32", encoding_of<float>},
    {"double", encoding_of<double>},        {"float64", encoding_of<double>},
};

struct Property {
    std::string name;
    Encoding type;
    std::optional<Encoding> length_type{};  // of a list
};

struct Element {
    std::string name;
    int count;
    std::vector<Property> properties{};
    std::string declaration{};  // its lines of the header

    // assimp gets no other element, as it loses its place in one that it does not know.
    bool is_kept() const { return (name == "vertex" || name == "face") && !properties.empty(); }
};

// Removes the first line or word from `text`, and returns it. Empty ones are skipped.
std::string_view take(std::string_view& text, const char* separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(part.size());
    return part;
}

std::string_view take_line(std::string_view& text) {
    std::string_view line;
    while (line.empty() && !text.empty()) {
        line = trim(take(text, "\r\n"));
    }
    return line;
}

Words words_of(std::string_view line) {
    Words words;
    while (!line.empty()) {
        words.emplace_back(take(line, " \t"));
    }
    return words;
}

class PlyChecker {
public:
    PlyChecker(std::string_view bytes, fs::path path) : rest_(bytes), path_(std::move(path)) {}

    CheckedPly check() && {
        read_header();
        const auto has_faces = [](const Element& element) {
            return element.name == "face" && element.count > 0;
        };
        if (std::ranges::none_of(elements_, has_faces)) {
            fail("it has no faces; a point cloud needs to be meshed first");
        }
        write_header();
        for (const Element& element : elements_) {
            for (int i = 0; i < element.count && !element.properties.empty(); ++i) {
                read_record(element);
            }
        }
        if (triangle_count_ == 0) fail("it has no face with a list of 3 or more 'vertex_indices'");
        require_room_for_triangles(triangle_count_);
        return std::move(result_);
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError("{}: {}", shown(path_), problem);
    }

    bool is_text() const { return format_ == "ascii"; }

    Encoding type_named(const std::string& name) const {
        if (!types.contains(name)) fail(fmt::format("PLY has no type {}", in_quotes(name)));
        return types.at(name);
    }

    void read_declaration(const Words& words) {
        const bool is_list = words.size() == 5 && words[1] == "list";
        if (words[0] == "element" && words.size() == 3 && parse_number<int>(words[2]) >= 0) {
            if (words[1] == "tristrips") fail("it has triangle strips; export it with faces");
            elements_.push_back({words[1], leading_number(words[2])});
        } else if (words[0] == "property" && !elements_.empty() && (is_list || words.size() == 3)) {
            elements_.back().properties.push_back(
                {words.back(), type_named(words[words.size() - 2]),
                 is_list ? std::optional(type_named(words[2])) : std::nullopt});
        } else {
            fail(fmt::format("its header has the malformed line {}", in_quotes(join(words, " "))));
        }
        elements_.back().declaration += join(words, " ") + '\n';
    }

    void read_header() {
        if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
        if (lower_case(std::string(take_line(rest_))) != "ply") fail("it is not a PLY model");
        if (!contains(rest_, "end_header")) fail("it is truncated: its header has no end");
        for (std::string_view line; (line = take_line(rest_)) != "end_header";) {
            if (line.empty()) fail("'end_header' must have a line to itself");
            const Words words = words_of(line);
            if (words[0] == "element" || words[0] == "property") read_declaration(words);
            if (words.size() > 1 && words[0] == "format") format_ = words[1];
            if (words.size() > 2 && lower_case(words[1]) == "texturefile") {
                result_.images.emplace_back(
                    trim(line.substr(line.find(words[1]) + words[1].size())));
            }
        }
        rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
        if (!is_text() && format_ != "binary_little_endian" && format_ != "binary_big_endian") {
            fail(fmt::format("PLY has no format {}", in_quotes(format_)));
        }
    }

    // assimp skips the first byte of a binary body if it looks like a line break. So a dummy edge
    // of one byte comes first.
    void write_header() {
        result_.bytes = fmt::format("ply\nformat {} 1.0\n", format_);
        if (!is_text()) result_.bytes += "element edge 1\nproperty uchar x\n";
        for (const Element& element : elements_) {
            if (element.is_kept()) result_.bytes += element.declaration;
        }
        result_.bytes += is_text() ? "end_header\n" : "end_header\nx";
    }

    double read_number(const Element& element, const Encoding& type) {
        const std::string_view word = is_text() ? take(line_, " \t") : rest_.substr(0, type.size);
        if (word.size() < (is_text() ? 1 : type.size)) {
            fail(fmt::format("it is truncated: its element {} has fewer values than it declares",
                             in_quotes(element.name)));
        }
        if (is_text()) {
            const std::optional<double> number = parse_number<double>(word);
            if (!number) fail(fmt::format("expected a number, found {}", in_quotes(word)));
            if (type.is_integer && !parse_number<std::int64_t>(word)) {
                fail(fmt::format("expected a whole number, found {}", in_quotes(word)));
            }
            return *number;
        }
        rest_.remove_prefix(type.size);
        if (format_ == "binary_little_endian") return type.read(word, 0);
        return type.read(std::string(word.rbegin(), word.rend()), 0);
    }

    // One vertex, one face, or the like.
    void read_record(const Element& element) {
        if (is_text()) line_ = take_line(rest_);
        const std::string_view start = is_text() ? line_ : rest_;
        for (const auto& [name, type, length_type] : element.properties) {
            const double length = length_type ? read_number(element, *length_type) : 1;
            if (!is_whole(length) || length < 0) fail("a list's length is not a whole number");
            values_.clear();
            while (static_cast<double>(values_.size()) < length) {
                values_.push_back(read_number(element, type));
            }
            if (length_type && element.name == "face") use_face_list(name);
        }
        if (!element.is_kept()) return;
        result_.bytes += start.substr(0, start.size() - (is_text() ? line_ : rest_).size());
        if (is_text()) result_.bytes += '\n';
    }

    void use_face_list(const std::string& name) {
        if (name == "vertex_indices" || name == "vertex_index") {
            triangle_count_ += std::max<std::int64_t>(std::ssize(values_) - 2, 0);
        }
        for (std::size_t i = 0; i + 1 < values_.size() && name == "texcoord"; i += 2) {
            const vec2 uv(values_[i], values_[i + 1]);
            result_.corner_uvs.push_back(std::isfinite(uv.x + uv.y) ? uv : vec2(0));
        }
    }

    std::string_view rest_;       // of the file
    std::string_view line_;       // what is left of the current line of a text body
    std::vector<double> values_;  // of the current property
    fs::path path_;
    std::string format_;
    std::vector<Element> elements_;
    std::int64_t triangle_count_ = 0;
    CheckedPly result_;
};

}  // namespace

CheckedPly check_ply(std::string_view bytes, const fs::path& path) {
    return PlyChecker(bytes, path).check();
}

}  // namespace rb
