#include "tests/grader/illustration.h"

#include "common/image/compare.h"
#include "common/image/false_color.h"
#include "common/image/image_file.h"
#include "common/image/sheet.h"
#include "common/system/text.h"

namespace rb::grader {

void save_illustration(const Illustration& illustration, const fs::path& file) {
    const auto& [expected, actual] = illustration;
    const Comparison comparison = compare_images(expected, actual);
    const int wrong = comparison.outliers + comparison.not_finite;
    const std::string difference =
        wrong == 0 ? "no difference in this scene" : "difference: " + count_of(wrong, "pixel");
    const Image sheet = make_sheet(
        {{"expected", expected}, {"yours", actual}, {difference, as_errors(comparison.errors)}}, 3);
    write_file(file, encode_png(magnified(sheet, 2)));
}

}  // namespace rb::grader
