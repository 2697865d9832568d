#include "common/system/json_value.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/system/errors.h"

namespace rb {
namespace {

using nlohmann::json;

// Far deeper than any scene, and far too shallow to overflow the stack.
constexpr int deepest_nesting = 64;

// "[json.exception.parse_error.101] parse error at line 3, ..." without its bracket.
std::string plain_message(const json::exception& error) {
    const std::string message = error.what();
    const bool follows_comma =
        message.find("unexpected '}'; expected string") != std::string::npos ||
        message.find("unexpected ']'; expected '['") != std::string::npos;
    return message.substr(message.find(' ') + 1) +
           (follows_comma ? " (JSON allows no comma after the last item)" : "");
}

// A list or an object that the parser is in.
struct Open {
    std::set<std::string> keys;
    std::string step;  // to the member that is being read
    int elements = 0;
};

std::string path_through(std::span<const Open> open) {
    std::string path;
    for (const Open& each : open) {
        path += each.keys.empty() ? fmt::format("[{}]", each.elements - 1) : '.' + each.step;
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

// Refuses a repeated key and deep nesting, which the parser allows. This is a pass of its own, because
// the parser takes quadratic time if it is given a callback.
class StructureCheck : public json::json_sax_t {
public:
    explicit StructureCheck(std::string origin) : origin_(std::move(origin)) {}

    bool null() override { return count_element(); }
    bool boolean(bool /*value*/) override { return count_element(); }
    bool number_integer(number_integer_t /*value*/) override { return count_element(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count_element(); }
    bool number_float(double /*value*/, const string_t& /*text*/) override {
        return count_element();
    }
    bool string(string_t& /*value*/) override { return count_element(); }
    bool binary(binary_t& /*value*/) override { return count_element(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        open_.back().step = name;
        if (open_.back().keys.insert(name).second) return true;
        throw InputError("{}: {}: this key appears twice", origin_, path_through(open_));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const json::exception& error) override {
        throw InputError("{}: {}", origin_, plain_message(error));
    }

private:
    bool count_element() {
        if (open_.size() > deepest_nesting) {
            throw InputError("{}: nested more than {} levels deep", origin_, deepest_nesting);
        }
        if (!open_.empty()) ++open_.back().elements;
        return true;
    }

    bool enter() {
        count_element();
        open_.emplace_back();
        return true;
    }

    bool leave() {
        open_.pop_back();
        return true;
    }

    std::string origin_;
    std::vector<Open> open_;
};

}  // namespace

JsonValue::JsonValue(std::shared_ptr<const json> value, std::string origin, std::string path)
    : value_(std::move(value)), origin_(std::move(origin)), path_(std::move(path)) {}

JsonValue JsonValue::parse(const std::string& text, const std::string& origin) {
    StructureCheck check(origin);
    json::sax_parse(text, &check, json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
    return {std::make_shared<json>(
                json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true)),
            origin, ""};
}

void JsonValue::fail(const std::string& problem) const {
    throw InputError("{}: {}{}{}", origin_, path_, path_.empty() ? "" : ": ", problem);
}

void JsonValue::fail_as_unknown(const std::vector<std::string>& choices) const {
    fail(fmt::format("{} is unknown; {}", in_quotes(text()), suggest(text(), choices)));
}

void JsonValue::expect(bool holds, const std::string& what) const {
    if (!holds) fail(fmt::format("expected {}, found {}", what, in_quotes(value_->dump())));
}

JsonValue JsonValue::child(const json& value, const std::string& step) const {
    const bool needs_dot = !path_.empty() && !step.starts_with('[');
    return {{value_, &value}, origin_, fmt::format("{}{}{}", path_, needs_dot ? "." : "", step)};
}

void JsonValue::allow_only(const std::vector<std::string>& keys) const {
    expect(value_->is_object(), "an object in { }");
    std::vector<std::string_view> sorted(keys.begin(), keys.end());
    std::ranges::sort(sorted);
    for (const auto& [key, value] : value_->get_ref<const json::object_t&>()) {
        if (!std::ranges::binary_search(sorted, std::string_view(key))) {
            fail(fmt::format("unknown key {}; {}", in_quotes(key), suggest(key, keys)));
        }
    }
}

std::optional<JsonValue> JsonValue::find(const std::string& key) const {
    expect(value_->is_object(), "an object in { }");
    if (!value_->contains(key)) return std::nullopt;
    return child(value_->at(key), key);
}

JsonValue JsonValue::operator[](const std::string& key) const {
    std::optional<JsonValue> value = find(key);
    if (!value) fail(fmt::format("the key {} is missing", in_quotes(key)));
    return *std::move(value);
}

std::map<std::string, JsonValue> JsonValue::members() const {
    expect(value_->is_object(), "an object in { }");
    std::map<std::string, JsonValue> members;
    for (const auto& member : value_->items()) {
        members.emplace(member.key(), child(member.value(), member.key()));
    }
    return members;
}

std::vector<JsonValue> JsonValue::elements() const {
    expect(value_->is_array(), "a list in [ ]");
    std::vector<JsonValue> elements;
    for (const json& element : *value_) {
        elements.push_back(child(element, fmt::format("[{}]", elements.size())));
    }
    return elements;
}

std::string JsonValue::text() const {
    expect(value_->is_string(), "text in quotes");
    return value_->get<std::string>();
}

std::string JsonValue::one_of(const std::vector<std::string>& choices) const {
    std::string choice = text();
    if (std::ranges::find(choices, choice) == choices.end()) fail_as_unknown(choices);
    return choice;
}

bool JsonValue::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

double JsonValue::number() const {
    expect(value_->is_number(), "a number");
    expect(std::isfinite(value_->get<float>()), "a number that fits a float");
    return value_->get<double>();
}

int JsonValue::whole_number(int least, int most) const {
    const double value = number();
    expect(value == std::floor(value) && value >= least && value <= most,
           fmt::format("a whole number from {} to {}", least, most));
    return static_cast<int>(value);
}

float JsonValue::positive() const {
    const auto value = static_cast<float>(number());
    expect(value > 0, "a number above 0");
    return value;
}

float JsonValue::positive_or(const std::string& key, float default_value) const {
    const std::optional<JsonValue> value = find(key);
    return value ? value->positive() : default_value;
}

float JsonValue::not_negative() const {
    expect(number() >= 0, "0 or more");
    return static_cast<float>(number());
}

glm::dvec3 JsonValue::three_numbers() const {
    expect(value_->is_array() && value_->size() == 3, "three numbers, as in [0, 1, 0]");
    const std::vector<JsonValue> parts = elements();
    return {parts[0].number(), parts[1].number(), parts[2].number()};
}

glm::dvec3 JsonValue::one_or_three_numbers() const {
    return value_->is_number() ? glm::dvec3(number()) : three_numbers();
}

glm::dvec3 JsonValue::lengths() const {
    const glm::dvec3 value = one_or_three_numbers();
    expect(value.x > 0 && value.y > 0 && value.z > 0, "numbers above 0");
    return value;
}

Rgb JsonValue::color() const {
    const Rgb value = one_or_three_numbers();
    expect(value.r >= 0 && value.g >= 0 && value.b >= 0, "no negative number");
    return value;
}

}  // namespace rb
