#include "common/app/idle_settings.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/app/options.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// The first of a setting's conditions that does not hold: its own, or that of the setting it names.
std::optional<Condition> unmet_condition(const Lab& lab, const Setting& setting, const Job& job,
                                         Backend backend) {
    if (!setting.only_with) return std::nullopt;
    const auto& [flag, values] = *setting.only_with;
    SettingValues present = job.settings;
    present.insert({{"backend", name_of(backend)}, {"show", job.view}});
    if (std::ranges::count(values, present.at(flag)) == 0) return setting.only_with;
    const auto other = std::ranges::find(lab.settings, flag, &Setting::name);
    return other == lab.settings.end() ? std::nullopt : unmet_condition(lab, *other, job, backend);
}

}  // namespace

bool has_effect(const Lab& lab, const Setting& setting, const Job& job, Backend backend) {
    return !unmet_condition(lab, setting, job, backend);
}

void warn_of_idle_settings(const Lab& lab, const Job& job, const std::vector<Backend>& backends) {
    for (const Setting& setting : lab.settings) {
        const std::string& value = job.settings.at(setting.name);
        const std::optional<Condition> unmet = unmet_condition(lab, setting, job, backends.back());
        const auto is_used_by = [&](Backend backend) {
            return has_effect(lab, setting, job, backend);
        };
        if (value == setting.default_value || !unmet || std::ranges::any_of(backends, is_used_by)) {
            continue;
        }
        warn(fmt::format("{} has no effect without --{} {}", words_for(setting, value).front(),
                         unmet->flag, join(unmet->values, " or ")));
    }
    for (const auto& [flag, values] : view_of(lab, job).is_blank_without) {
        if (std::ranges::count(values, job.settings.at(flag)) > 0) continue;
        const Setting& setting = *std::ranges::find(lab.settings, flag, &Setting::name);
        if (!has_effect(lab, setting, job, backends.back())) continue;
        warn(fmt::format("--show {} is blank unless you add {}", job.view,
                         join(words_for(setting, values.front()), " ")));
    }
}

}  // namespace rb
