// bench/ideas.tsv is applied only where there is a GPU, and would go stale unnoticed.
#include "common/system/files.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"

namespace rb {
namespace {

TEST_CASE("each edit that switches an idea off has one place to go", "[ideas]") {
    int edits = 0;
    for (const std::string& line : split(read_text(source_folder() / "bench/ideas.tsv"), '\n')) {
        if (line.empty() || line.starts_with('#')) continue;
        INFO(line);
        const std::vector<std::string> fields = split(line, '\t');
        REQUIRE(fields.size() == 5);
        const std::string text = read_text(source_folder() / fields[2]);
        CHECK(text.find(fields[3]) != std::string::npos);
        CHECK(text.find(fields[3]) == text.rfind(fields[3]));
        ++edits;
    }
    CHECK(edits > 0);
}

}  // namespace
}  // namespace rb
