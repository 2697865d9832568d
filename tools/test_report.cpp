#include "tools/test_report.h"

#include <cctype>

#include <nlohmann/json.hpp>

namespace rb {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Refusal, verdict, problem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProcessResult, exit_code, signal, output, overrun, cpu_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, name, is_essential, is_concealed, passed,
                                   is_unchecked, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestReport, refusal, tests, diagnosis, suspicion, process,
                                   has_ended_early, is_starter, is_complete)

namespace {

std::string dump_as_utf8(const json& value) {
    return value.dump(-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

}  // namespace

void save_report(const fs::path& folder, const TestReport& report) {
    write_file(folder / "report", dump_as_utf8(report));
}

TestReport load_report(const fs::path& folder) {
    if (!fs::exists(folder / "report")) return {};
    return json::parse(read_bytes(folder / "report")).get<TestReport>();
}

std::string printable(const std::string& text) {
    auto valid = json::parse(dump_as_utf8(text)).get<std::string>();
    std::erase_if(valid, [](unsigned char letter) {
        return std::iscntrl(letter) != 0 && letter != '\n' && letter != '\t';
    });
    return valid;
}

}  // namespace rb
