#include "tools/test_report.h"

#include <cctype>

#include <nlohmann/json.hpp>

namespace rb {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, name, is_essential, passed, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestReport, tests, diagnosis, suspicion, is_starter, is_complete)

namespace {

std::string dump_as_utf8(const json& value) {
    return value.dump(-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

}  // namespace

void save_report(const fs::path& folder, const TestReport& report) {
    write_file(folder / "report.json", dump_as_utf8(report));
}

TestReport load_report(const fs::path& folder) {
    const fs::path path = folder / "report.json";
    return fs::exists(path) ? json::parse(read_bytes(path)).get<TestReport>() : TestReport{};
}

std::string printable(const std::string& text) {
    auto valid = json::parse(dump_as_utf8(text)).get<std::string>();
    std::erase_if(valid, [](unsigned char letter) {
        return std::iscntrl(letter) != 0 && letter != '\n' && letter != '\t';
    });
    return valid;
}

}  // namespace rb
