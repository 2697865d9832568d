// What a lab's commands say about their measurements, on the terminal and in reports.
#pragma once

#include "common/app/measure.h"
#include "common/system/table.h"

namespace rb {

// Rows of a label and a text: the scene, the picture, and for each back end whose code ran on what.
std::vector<Row> facts_of(const Lab& lab, const Options& options, const LoadedScene& scene,
                          const std::vector<Measurement>& measurements);

// What a report adds to those: the machine and the command.
std::vector<Row> provenance_of(const Lab& lab, const Options& options);

std::string heading(const Lab& lab, const std::vector<Row>& facts);

// A time with about three significant digits.
std::string format_ms(double ms);

// A column for each measurement.
std::vector<Row> counter_rows(const std::vector<Measurement>& measurements);

}  // namespace rb
