#include "common/system/errors.h"

#include <filesystem>
#include <iostream>
#include <mutex>
#include <new>
#include <set>

namespace rb {

void warn(const std::string& message) {
    std::cerr << "warning: " << message << '\n';
}

void warn_once(const std::string& message) {
    static std::mutex mutex;
    static std::set<std::string> shown;
    const std::scoped_lock lock(mutex);
    if (shown.insert(message).second) warn(message);
}

int report_errors(const std::function<int()>& command) {
    const auto fail = [](const char* message, int exit_code) {
        std::cerr << "error: " << message << '\n';
        return exit_code;
    };
    try {
        return command();
    } catch (const InputError& error) {
        return fail(error.what(), exit_bad_input);
    } catch (const std::filesystem::filesystem_error& error) {
        return fail(error.what(), exit_bad_input);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; try a smaller image or model", exit_bad_input);
    } catch (const std::exception& error) {
        return fail(error.what(), exit_failed);
    }
}

}  // namespace rb
