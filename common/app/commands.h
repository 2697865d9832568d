// A lab's subcommands. Each returns its exit code.
#pragma once

#include "common/app/options.h"

namespace rb {

int run_command(const Lab& lab, const Options& options);
int view_command(const Lab& lab, const Options& options);
int compare_command(const Lab& lab, const Options& options);
int experiment_command(const Lab& lab, const Options& options);

}  // namespace rb
