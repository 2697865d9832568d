#include "common/app/lab.h"

#include "common/app/commands.h"
#include "common/system/errors.h"

namespace rb {

int lab_main(const Lab& lab, int argc, char** argv) {
    return report_errors([&] {
        const std::optional<Options> options = parse_options(lab, argc, argv);
        if (!options) return exit_done;
        note_input(options->scene, "the scene");
        if (options->command == "run") return run_command(lab, *options);
        if (options->command == "view") return view_command(lab, *options);
        if (options->command == "compare") return compare_command(lab, *options);
        return experiment_command(lab, *options);
    });
}

}  // namespace rb
