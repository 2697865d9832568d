#include "tests/support/pages.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/system/text.h"
#include "tests/support/catch.h"

namespace rb {
namespace {

// As GitHub makes them.
Words anchors_in(const fs::path& page) {
    Words anchors;
    for (std::string line : split(read_text(page), '\n')) {
        if (!line.starts_with('#')) continue;
        std::erase_if(line, [](unsigned char letter) {
            return std::isalnum(letter) == 0 && letter != ' ' && letter != '-' && letter != '_';
        });
        anchors.push_back(replaced(lower_case(std::string(trim(line))), " ", "-"));
    }
    return anchors;
}

bool leads_somewhere(const fs::path& page, const std::string& link) {
    const Words parts = split(link, '#');
    const fs::path target = parts[0].empty() ? page : page.parent_path() / parts[0];
    return fs::exists(target) &&
           (parts.size() == 1 || std::ranges::count(anchors_in(target), parts[1]) > 0);
}

}  // namespace

Words dead_links_under(const fs::path& root) {
    const std::vector<fs::path> pages =
        files_matching(root, {"README.md", "docs/*.md", "labs/*.md"});
    REQUIRE(pages.size() > 5);
    Words dead;
    for (const fs::path& page : pages) {
        const std::string text = read_text(root / page);
        for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
            if (link.find_first_of(": ") == std::string::npos &&
                !leads_somewhere(root / page, link)) {
                dead.push_back(fmt::format("{}: {}", page.string(), link));
            }
        }
    }
    return dead;
}

void check_none(const Words& faults) {
    INFO(join(faults, "\n"));
    CHECK(faults.empty());
}

}  // namespace rb
