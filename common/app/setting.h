// A flag that a lab declares: it takes one of a few words, a number or a text of some form, or is a
// switch.
#pragma once

#include <algorithm>
#include <any>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/system/command_line.h"
#include "common/system/text.h"

namespace rb {

// The values of a switch. One called "clamp" has the flags --clamp and --no-clamp.
inline const std::vector<std::string> on_and_off{"on", "off"};

struct NumberRange {
    enum class Kind { whole, from_min, above_min };

    Kind kind;
    float least;
    float most;
};

struct TextForm {
    std::string name;                        // for the help
    void (*check)(const std::string& text);  // throws InputError
};

// The condition that a flag has one of these values. The flag is "backend", "show" or another
// setting.
struct Condition {
    std::string flag;
    std::vector<std::string> values;
};

// A value that a flag has accepted, as the type that a lab keeps it in. An enum's names are in the order
// of `choices`. A std::optional is empty if the number is left open.
template <class Value>
Value typed_value(const std::string& text, const std::vector<std::string>& choices) {
    if constexpr (std::is_same_v<Value, bool>) {
        return text == "on";
    } else if constexpr (std::is_enum_v<Value>) {
        return static_cast<Value>(std::ranges::find(choices, text) - choices.begin());
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return parse_number<Value>(text).value_or(0);
    } else {
        return parse_number<typename Value::value_type>(text);
    }
}

// The member of a lab's `Settings` struct that a setting's value goes into.
struct SettingField {
    template <class Settings, class Value>
    SettingField(Value Settings::* member)
        : store([member](const std::any& settings, const std::string& text, const auto& choices) {
              std::any_cast<Settings*>(settings)->*member = typed_value<Value>(text, choices);
          }) {}

    // For a value of another type.
    template <class Settings, class Value>
    SettingField(Value Settings::* member, Value (*parse)(const std::string& text))
        : store([member, parse](const std::any& settings, const std::string& text, const auto&) {
              std::any_cast<Settings*>(settings)->*member = parse(text);
          }) {}

    std::function<void(const std::any& settings, const std::string& text,
                       const std::vector<std::string>& choices)>
        store;
};

struct Setting {
    std::string name;
    SettingField field;
    std::string help;
    std::string default_value;

    // A key of the window steps through these. For a number, they are a few typical values in
    // ascending order, or none.
    std::vector<std::string> values;
    std::optional<NumberRange> range{};

    std::optional<Condition> only_with{};  // if that does not hold, the setting has no effect
    std::optional<std::string> default_in_window{};
    std::optional<TextForm> form{};  // for a value that is neither one of `values` nor a number
};

// The value of each setting by its name, as typed. Flags, keys and experiments change these.
using SettingValues = std::map<std::string, std::string>;

// Converts those values to the lab's own struct, which is all that its renderers see.
template <class Settings>
Settings parse_settings(const std::vector<Setting>& settings, const SettingValues& values) {
    Settings parsed{};
    for (const Setting& setting : settings) {
        setting.field.store(&parsed, values.at(setting.name), setting.values);
    }
    return parsed;
}

// The flags that put a checked value into `values`. Both must outlive them.
std::vector<Flag> flags_of(const Setting& setting, SettingValues& values);

// What to type for a value, such as {"--grid", "4"} or {"--no-clamp"}.
std::vector<std::string> words_for(const Setting& setting, const std::string& value);

// The next of the setting's values. After the last comes the first.
std::string value_after(const Setting& setting, const std::string& present, bool backwards);

// The number in a value that a flag has accepted.
float number_in(const std::string& value);

// A number's default may be words, such as "the scene's", which only the lab can work out.
bool is_left_open(const Setting& setting, const std::string& value);

}  // namespace rb
