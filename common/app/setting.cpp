#include "common/app/setting.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "common/system/errors.h"

namespace rb {
namespace {

using Kind = NumberRange::Kind;

bool is_switch(const Setting& setting) {
    return setting.values == on_and_off;
}

std::string text_of(const NumberRange& range) {
    if (range.kind == Kind::above_min) {
        return fmt::format("a number above {:g} and at most {:g}", range.least, range.most);
    }
    if (range.kind == Kind::from_min) {
        return fmt::format("a number from {:g} to {:g}", range.least, range.most);
    }
    return fmt::format("a whole number from {} to {}", std::lround(range.least),
                       std::lround(range.most));
}

bool is_within(const NumberRange& range, const std::string& text) {
    if (range.kind == Kind::whole && !parse_number<int>(text)) return false;
    const float number = number_in(text);
    return number <= range.most &&
           (range.kind == Kind::above_min ? number > range.least : number >= range.least);
}

void require_valid(const Setting& setting, const std::string& text) {
    if (setting.form) return setting.form->check(text);
    if (setting.range && !is_within(*setting.range, text)) {
        throw InputError("expected {}{}", text_of(*setting.range),
                         is_within(*setting.range, setting.default_value)
                             ? ", such as " + setting.default_value
                             : "");
    }
    if (!setting.range && std::ranges::count(setting.values, text) == 0) {
        throw InputError(suggest(text, setting.values));
    }
}

std::string value_name_of(const Setting& setting) {
    if (setting.form) return setting.form->name;
    if (!setting.range) return join(setting.values, "|");
    return setting.range->kind == Kind::whole ? "N" : "X";
}

}  // namespace

std::vector<Flag> flags_of(const Setting& setting, SettingValues& values) {
    const std::string help =
        fmt::format("{} (default {}{})", setting.help, setting.default_value,
                    setting.default_in_window ? "; in a window " + *setting.default_in_window : "");
    if (!is_switch(setting)) {
        return {{"--" + setting.name, value_name_of(setting), help, [&](const std::string& text) {
                     require_valid(setting, text);
                     values[setting.name] = text;
                 }}};
    }
    const auto flag_for = [&](const std::string& value, const std::string& its_help) {
        return Flag{words_for(setting, value).front(), "", its_help,
                    [&, value](const std::string&) { values[setting.name] = value; }};
    };
    return {flag_for("on", help), flag_for("off", "Turn that off")};
}

std::vector<std::string> words_for(const Setting& setting, const std::string& value) {
    if (is_switch(setting)) return {(value == "on" ? "--" : "--no-") + setting.name};
    return {"--" + setting.name, value};
}

std::string value_after(const Setting& setting, const std::string& present, bool backwards) {
    std::vector<std::string> values = setting.values;
    if (backwards) std::ranges::reverse(values);
    const auto lies_ahead = [&](const std::string& value) {
        return backwards ? number_in(value) < number_in(present)
                         : number_in(value) > number_in(present);
    };
    auto next = setting.range ? std::ranges::find_if(values, lies_ahead)
                              : std::ranges::find(values, present);
    if (!setting.range && next != values.end()) ++next;
    return next == values.end() ? values.front() : *next;
}

float number_in(const std::string& value) {
    return parse_number<float>(value).value_or(NAN);
}

bool is_left_open(const Setting& setting, const std::string& value) {
    return setting.range && std::isnan(number_in(value));
}

}  // namespace rb
