#include "tools/test_report.h"

#include <cctype>

#include <nlohmann/json.hpp>

#include "common/system/text.h"

namespace rb {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, name, is_essential, passed, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestReport, tests, diagnosis, suspicion, is_starter, is_complete)

namespace {

std::string dump_as_utf8(const json& value) {
    return value.dump(-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

}  // namespace

void save_report(const fs::path& folder, const std::string& key, const TestReport& report) {
    const std::string text = dump_as_utf8(report);
    write_file(folder / "report", concat(hash_of(key + text + key), '\n', text));
}

TestReport load_report(const fs::path& folder, const std::string& key) {
    const std::vector<std::string> lines = split(read_if_plain(folder / "report"), '\n');
    if (lines.size() != 2 || lines[0] != hash_of(key + lines[1] + key)) return {};
    return json::parse(lines[1]).get<TestReport>();
}

std::string read_if_plain(const fs::path& file) {
    return fs::is_regular_file(fs::symlink_status(file)) ? read_bytes(file) : "";
}

std::string printable(const std::string& text) {
    auto valid = json::parse(dump_as_utf8(text)).get<std::string>();
    std::erase_if(valid, [](unsigned char letter) {
        return std::iscntrl(letter) != 0 && letter != '\n' && letter != '\t';
    });
    return valid;
}

}  // namespace rb
