#include "common/scene/readers/mtl_file.h"

#include <algorithm>
#include <set>
#include <span>

#include "common/scene/readers/find_file.h"
#include "common/scene/readers/obj_text.h"
#include "common/system/errors.h"

namespace rb {
namespace {

using Words = std::span<const std::string>;

// What parse(words) makes of a statement, if the material has it and it is valid.
template <class Parse>
auto value_of(const MtlMaterial& material, const std::string& keyword, Parse parse)
    -> std::optional<decltype(parse(Words{}))> {
    static const std::set<std::string> essential{"kd", "ks", "ke", "ni"};
    if (!material.has(keyword)) return std::nullopt;
    const auto& [words, line_number] = material.statements.at(keyword);
    const bool is_spectrum = lower_case(words[0]) == "spectral";
    try {
        if (is_spectrum) throw InputError("spectral colours are not supported");
        return parse(words);
    } catch (const InputError& error) {
        const std::string fault =
            fmt::format("{}:{}: {}", shown(material.file), line_number, error.what());
        if (essential.contains(keyword) && !is_spectrum) throw InputError(fault);
        warn_once(fault + "; using the default");
        return std::nullopt;
    }
}

float parse_scalar(Words words) {
    if (lower_case(words[0]) != "-halo" || words.size() == 1) return number_in_obj(words[0]);

    // "d -halo f" means an opacity of 1 - (1 - f) cos(angle to the eye). We take its mean over the
    // picture of a sphere.
    constexpr float mean_cosine = 2.0F / 3;
    return 1 - (1 - number_in_obj(words[1])) * mean_cosine;
}

// From CIE XYZ to linear sRGB, whose white is D65.
Rgb rgb_of_xyz(glm::dvec3 xyz) {
    const glm::dvec3 rgb(dot(xyz, {3.2406, -1.5372, -0.4986}), dot(xyz, {-0.9689, 1.8758, 0.0415}),
                         dot(xyz, {0.0557, -0.2040, 1.0570}));
    return clamp(rgb, 0.0, double{std::numeric_limits<float>::max()});
}

// One number stands for all three.
Rgb parse_color(Words words) {
    const bool is_xyz = lower_case(words[0]) == "xyz";
    if (is_xyz) words = words.subspan(1);
    if (words.size() != 1 && words.size() < 3) throw InputError("a colour needs 3 numbers");
    vec3 value;
    for (int i = 0; i < 3; ++i) {
        value[i] = number_in_obj(words[words.size() == 1 ? 0 : i]);
    }
    return is_xyz ? rgb_of_xyz(value) : max(value, 0.0F);
}

bool names_image(std::string_view keyword) {
    static const std::set<std::string_view> others{"bump", "decal", "disp", "norm", "refl"};
    return keyword.starts_with("map_") || others.contains(keyword);
}

// How many arguments each option of an image may have.
const std::map<std::string, std::size_t> max_arguments{
    {"-blendu", 1}, {"-blendv", 1},     {"-bm", 1},      {"-boost", 1}, {"-cc", 1},
    {"-clamp", 1},  {"-colorspace", 1}, {"-imfchan", 1}, {"-mm", 2},    {"-o", 3},
    {"-s", 3},      {"-t", 3},          {"-texres", 1},  {"-type", 1}};

// Takes an option's arguments off the front of `words`. Only a single argument can be a word, and
// the others are numbers.
std::vector<std::string> take_arguments(const std::string& option, Words& words) {
    const std::size_t most = max_arguments.contains(option) ? max_arguments.at(option) : 3;
    std::vector<std::string> arguments;
    for (; arguments.size() < most && !words.empty(); words = words.subspan(1)) {
        const std::string word = lower_case(words[0]);
        const bool is_name = most == 1 && word.find_first_of("./\\") == std::string::npos;
        if (!is_name && !try_number_in_obj(word) && word != "on" && word != "off") break;
        arguments.push_back(word);
    }
    return arguments;
}

void apply_option(MtlImage& image, const std::string& option, Words arguments) {
    // m is the matte, and l the luminance, of which green is the largest part.
    static const std::map<std::string, Channel> channels{{"r", Channel::red},
                                                         {"g", Channel::green},
                                                         {"b", Channel::blue},
                                                         {"m", Channel::alpha},
                                                         {"l", Channel::green}};
    if (arguments.empty()) return;
    const auto number = [&](std::size_t i, float otherwise) {
        return i < arguments.size() ? try_number_in_obj(arguments[i]).value_or(otherwise)
                                    : otherwise;
    };
    Mapping& mapping = image.mapping;
    if (option == "-s") {
        mapping.transform[0].x = number(0, 1);
        mapping.transform[1].y = number(1, 1);
    } else if (option == "-o") {
        mapping.transform[2] = {number(0, 0), number(1, 0)};
    } else if (option == "-clamp") {
        mapping.wrap_u = mapping.wrap_v = arguments[0] == "on" ? Wrap::clamp : Wrap::repeat;
    } else if (option == "-bm") {
        image.bump_multiplier = number(0, 1);
    } else if (option == "-imfchan" && channels.contains(arguments[0])) {
        image.channel = channels.at(arguments[0]);
    }
}

// Options belong before the file's name, but some exporters write them after it. The name may have
// spaces. The result's path is as written.
MtlImage parse_image(Words words) {
    MtlImage image;
    std::vector<std::string> name;
    while (!words.empty()) {
        const std::string& word = words[0];
        words = words.subspan(1);
        const std::string option = lower_case(word);
        const bool is_unknown_option = word.starts_with('-') && name.empty() && !words.empty();
        if (max_arguments.contains(option) || is_unknown_option) {
            apply_option(image, option, take_arguments(option, words));
        } else {
            name.push_back(word);
        }
    }
    image.path = join(name, " ");
    return image;
}

}  // namespace

std::optional<float> MtlMaterial::number(const std::string& keyword) const {
    return value_of(*this, keyword, parse_scalar);
}

std::optional<Rgb> MtlMaterial::color(const std::string& keyword) const {
    return value_of(*this, keyword, parse_color);
}

MaterialLibrary read_mtl(const fs::path& path) {
    MaterialLibrary library;
    MtlMaterial ignored;  // takes what comes before the first name, or under a repeated one
    MtlMaterial* material = &ignored;
    const auto read = [&](std::string_view keyword, std::string_view rest, int line_number) {
        if (rest.empty()) return;
        if (keyword == "newmtl") {
            const auto [entry, is_new] = library.try_emplace(std::string(rest));
            material = is_new ? &entry->second : &ignored;
            material->file = path;
            return;
        }
        const std::vector<std::string> words = split(rest, ' ');
        material->statements[std::string(keyword)] = {words, line_number};
        if (!names_image(keyword)) return;

        MtlImage image = parse_image(words);
        if (image.path.empty()) return;
        image.path = find_file(path.parent_path(), image.path);
        note_input(image.path, "the model's image");
        material->images[std::string(keyword)] = image;
    };
    for_each_statement(tidy_statements(path), read);
    return library;
}

}  // namespace rb
