// The reports of `compare` and `experiment`.
#pragma once

#include <string>
#include <vector>

#include "common/image/compare.h"
#include "common/report/chart.h"

namespace rb {

struct ComparedPicture {
    std::string name;
    std::string device;
    const Image& values;
    Image display;
    const Comparison* comparison;  // with the first picture, which has none itself
};

struct TitledTable {
    std::string title;
    std::vector<Row> rows;
};

// Each row of `facts` is a label and a text.
std::string compare_page(const std::string& title, const std::vector<Row>& facts,
                         const std::vector<ComparedPicture>& pictures,
                         const std::vector<TitledTable>& tables);

std::string experiment_page(const std::string& title, const std::vector<Row>& facts,
                            const std::vector<ExperimentResult>& results);

}  // namespace rb
