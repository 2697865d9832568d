#include "common/scene/readers/gltf/uri.h"

#include <algorithm>

#include "common/system/text.h"

namespace rb::gltf {
namespace {

// A % that two hexadecimal digits do not follow stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '%' && i + 2 < text.size()) {
            const char* digits = &text[i + 1];
            unsigned char code = 0;
            if (std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
                byte = code;
                i += 2;
            }
        }
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

// Each digit holds six bits.
std::optional<std::string> base64_decoded(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0;
    int bit_count = 0;
    for (const char digit : text) {
        if (digit == '=' || digit == '\n' || digit == '\r') continue;
        const std::size_t value = digits.find(digit);
        if (value == std::string_view::npos) return std::nullopt;
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes += static_cast<char>(bits >> bit_count);
        }
    }
    return bytes;
}

}  // namespace

bool is_data(const JsonValue& uri) {
    return uri.text().starts_with("data:");
}

bool is_remote(const JsonValue& uri) {
    const std::string text = uri.text();
    return contains(text, "://") && !text.starts_with("file://") && !is_data(uri);
}

std::string data_in(const JsonValue& uri) {
    const std::string text = percent_decoded(uri.text());
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) uri.fail("a data URI needs a comma before its data");
    std::string data = text.substr(comma + 1);
    if (!text.substr(0, comma).ends_with(";base64")) return data;

    std::optional<std::string> bytes = base64_decoded(data);
    if (!bytes) uri.fail("its data is not valid base64");
    return *std::move(bytes);
}

std::string name_in(const JsonValue& uri) {
    constexpr std::string_view scheme = "file://";
    const std::string name = percent_decoded(uri.text());
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
        uri.fail("a file's name cannot have control characters");
    }
    return name.substr(name.starts_with(scheme) ? scheme.size() : 0);
}

}  // namespace rb::gltf
