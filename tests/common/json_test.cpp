#include <fmt/format.h>

#include "common/system/json_value.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

TEST_CASE("a fault in the structure of a JSON text is named with its place", "[json]") {
    const auto error_of = [](const std::string& text) {
        return input_error_of([&] { JsonValue::parse(text, "a.json"); });
    };
    CHECK(error_of(R"({"a": [1, [], {"b": 1, "b": 2}]})") ==
          "a.json: a[2].b: this key appears twice");
    CHECK(contains(error_of(std::string(100000, '[')), "nested more than 64"));
    CHECK(contains(error_of("[1,]"), "no comma after the last item"));
    CHECK(contains(error_of("[1e999]"), "a.json: number overflow"));
    CHECK(error_of("[1] // a comment").empty());
}

// In quadratic time, this would take a minute.
TEST_CASE("a long list of objects is read in linear time", "[json]") {
    const std::string text = fmt::format("[{}]", join(Words(200000, "{}"), ","));
    CHECK(JsonValue::parse(text, "a.json").elements().size() == 200000);
}

}  // namespace
}  // namespace rb
