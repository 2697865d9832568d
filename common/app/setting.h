// A flag of a lab's own: it takes one of a few words, a number or a text of some form, or is a switch.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/system/command_line.h"

namespace rb {

// The values of a switch. One called "clamp" has the flags --clamp and --no-clamp.
inline const std::vector<std::string> on_and_off{"on", "off"};

struct NumberRange {
    enum class Kind { whole, from_least, above_least };

    Kind kind;
    float least;
    float most;
};

struct TextForm {
    std::string name;                        // for the help
    void (*check)(const std::string& text);  // throws InputError
};

// That a flag has one of these values. The flag is "backend", "show" or another setting.
struct Condition {
    std::string flag;
    std::vector<std::string> values;
};

struct Setting {
    std::string name;
    std::string help;
    std::string default_value;

    // A key of the window steps through these. For a number they are a few, in rising order, or none.
    std::vector<std::string> values;
    std::optional<NumberRange> range{};

    std::optional<Condition> only_with{};  // if that does not hold, the setting has no effect
    std::optional<std::string> default_in_window{};
    std::optional<TextForm> form{};  // for a value that is neither one of `values` nor a number
};

// The value of each setting, by its name.
using SettingValues = std::map<std::string, std::string>;

// The flags that put a checked value into `values`. Both must outlive them.
std::vector<Flag> flags_of(const Setting& setting, SettingValues& values);

// What to type for a value, such as {"--grid", "4"} or {"--no-clamp"}.
std::vector<std::string> words_for(const Setting& setting, const std::string& value);

// The next of the setting's values, going round.
std::string value_after(const Setting& setting, const std::string& present, bool backwards);

// Of a value that a flag has accepted.
float number_in(const std::string& value);

// A number's default may be words, such as "the scene's", which only the lab can work out.
bool is_left_open(const Setting& setting, const std::string& value);

}  // namespace rb
