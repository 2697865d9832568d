#include "tests/support/sandbox.h"

#include <algorithm>
#include <iostream>

#include "common/scene/readers/load_scene.h"
#include "common/system/errors.h"
#include "common/tasks/folders.h"

namespace rb {

Sandbox::Sandbox() : folder_(parent_ / "my files") {
    fs::create_directory(folder_);
}

fs::path Sandbox::write(const fs::path& name, const std::string& text) const {
    fs::path path = folder_ / name;
    fs::create_directories(path.parent_path());
    write_file(path, text);
    return path;
}

ProcessResult Sandbox::run(const std::string& program, const Words& arguments,
                           const Words& settings) const {
    Words command = in_folder();
    command.insert(command.end(), settings.begin(), settings.end());
    command.push_back(build_folder() / "bin" / program);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_process(command);
}

ProcessResult Sandbox::run_script(const std::string& script) const {
    Words command = in_folder();
    command.insert(command.end(),
                   {"bash", "-c", R"(PATH=$0:$PATH; source "$1"; )" + script,
                    build_folder() / "bin", source_folder() / "tests/support/waiting.sh"});
    return run_process(command);
}

// The checkout's own work/ and course.json are no test's business.
Words Sandbox::in_folder() const {
    return {"env", "--chdir", folder_, "RENDERBOOK_WORK=work", "RENDERBOOK_COURSE=none"};
}

void skip_for_lack_of(const std::string& what) {
    has_skipped_a_test = true;
    std::cout << "Skipped: this test needs " << what << '\n';
}

bool has_programs(const Words& names) {
    if (std::ranges::all_of(names, has_program)) return true;
    skip_for_lack_of(join(names, ", "));
    return false;
}

Scene from_json(const std::string& text, Transport transport) {
    return load_scene(Sandbox{}.write("scene.json", text), {}, transport);
}

std::string input_error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

}  // namespace rb
