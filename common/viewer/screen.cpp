#include "common/viewer/screen.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/app/measure.h"
#include "common/app/summary.h"
#include "common/image/false_color.h"
#include "common/system/text.h"

namespace rb {
namespace {

constexpr glm::u8vec4 ink(235, 235, 235, 255);
constexpr glm::u8vec4 faint_ink(165, 175, 190, 255);
constexpr glm::u8vec4 error_ink(255, 150, 140, 255);
constexpr glm::u8vec4 shade(0, 0, 0, 160);
constexpr int margin = 4;  // in the font's pixels, as is the gap
constexpr int column_gap = 8;

class Pen {
public:
    explicit Pen(Window& window)
        : window_(window),
          size_(window.size()),
          zoom_(std::max(1, std::min(size_.width / 600, size_.height / 340))) {}

    int zoom() const { return zoom_; }

    void write(const std::string& text, int x, int y, glm::u8vec4 color) const {
        window_.fill(strokes_of(text, x, y, zoom_), color);
    }

    int height_of(const std::vector<Row>& panel_rows) const {
        return (line_height * static_cast<int>(panel_rows.size()) - 3 + 2 * margin) * zoom_;
    }

    // Rows of one text, or of a label and a text, on a dark panel. `anchor` is the point of the panel,
    // from (0, 0) to (1, 1), that lies at `place`.
    void panel(const std::vector<Row>& rows, glm::ivec2 place, vec2 anchor,
               glm::u8vec4 color = ink) const {
        int labels = 0;
        int width = 0;
        for (const Row& row : rows) {
            if (row.size() == 2) labels = std::max(labels, width_of(row[0]) + column_gap);
        }
        for (const Row& row : rows) {
            width = std::max(width, (row.size() == 2 ? labels : 0) + width_of(row.back()));
        }
        const glm::ivec2 size((width + 2 * margin) * zoom_, height_of(rows));
        const glm::ivec2 corner = place - glm::ivec2(anchor * vec2(size));
        window_.fill(std::array{Rectangle{corner.x, corner.y, size.x, size.y}}, shade);

        const int x = corner.x + margin * zoom_;
        int y = corner.y + margin * zoom_;
        for (const Row& row : rows) {
            if (row.size() == 2) write(row[0], x, y, faint_ink);
            write(row.back(), x + (row.size() == 2 ? labels * zoom_ : 0), y, color);
            y += line_height * zoom_;
        }
    }

    // A row for each line of a text, and more for those that are wider than the window.
    std::vector<Row> wrapped(const std::string& text) const {
        std::vector<Row> rows;
        for (const std::string& line : split(text, '\n')) {
            rows.push_back({""});
            for (const std::string& word : split(line, ' ')) {
                if ((width_of(rows.back()[0] + word) + 4 * margin) * zoom_ > size_.width) {
                    rows.push_back({""});
                }
                rows.back()[0] += word + ' ';
            }
        }
        return rows;
    }

private:
    Window& window_;
    ImageSize size_;
    int zoom_;
};

std::vector<Row> status_rows(const Request& request, const Painting& painting) {
    const bool is_emulated = painting.device == "emulated";
    std::vector<Row> rows{{painting.device + (is_emulated ? ": times are not a GPU's" : "")},
                          {painting.code},
                          {state_of(request, painting)}};
    for (const auto& [name, ms] : painting.stages) {
        rows.push_back({name, format_ms(ms) + " ms"});
    }
    rows.push_back({"frame", format_ms(total_ms(painting.stages)) + " ms"});
    if (painting.passes_done > 0) rows.push_back({"passes", with_commas(painting.passes_done)});
    if (painting.outliers) rows.push_back({"pixels that differ", with_commas(*painting.outliers)});
    return rows;
}

void draw_error_scale(Window& window, const Pen& pen) {
    const auto [width, height] = window.size();
    const int length = 200 * pen.zoom();
    const Rectangle bar{width - length - 20 * pen.zoom(), height - 24 * pen.zoom(), length,
                        6 * pen.zoom()};
    window.draw(for_screen(error_scale(length)), bar, bar);
    for (std::size_t i = 0; i < error_scale_labels.size(); ++i) {
        const auto x = static_cast<int>(bar.x + length * i / (error_scale_labels.size() - 1));
        pen.panel({{error_scale_labels[i]}}, {x, bar.y + bar.height}, {0.5, 0});
    }
}

void draw_wipe(Window& window, const Controls& controls, const Pen& pen) {
    const int x = controls.wipe_x();
    const int height = window.size().height;
    window.fill(std::array{Rectangle{x - 1, 0, 2, height}}, ink);
    if (!controls.shows_text()) return;

    const std::string backend = name_of(controls.request().backend);
    const bool has_difference = controls.request().wipe == Wipe::backend_and_difference;
    pen.panel({{has_difference ? backend : "cpu"}}, {x - 1, 0}, {1, 0});
    pen.panel({{has_difference ? "difference" : backend}}, {x + 1, 0}, {0, 0});
    if (has_difference) draw_error_scale(window, pen);
}

}  // namespace

void draw_screen(Window& window, const Controls& controls, const Painting& painting) {
    const auto [width, height] = window.size();
    const Rectangle whole{0, 0, width, height};
    const Pen pen(window);
    const bool has_picture = !painting.left.pixels.empty();
    if (has_picture) window.draw(painting.left, whole, whole);
    if (painting.right) {
        window.draw(*painting.right, whole,
                    {controls.wipe_x(), 0, width - controls.wipe_x(), height});
        draw_wipe(window, controls, pen);
    }
    if (!has_picture) {
        const bool has_failed = !painting.error.empty();
        pen.panel(
            pen.wrapped(has_failed ? painting.error + "\n\nSave a task, or choose another view."
                                   : "Loading..."),
            {0, 0}, {0, 0}, has_failed ? error_ink : ink);
    }
    if (controls.shows_text()) {
        const std::vector<Row> status = status_rows(controls.request(), painting);
        const std::vector<Row> help = controls.help();
        const int side =
            pen.height_of(status) + pen.height_of(help) > height ? 1 : 0;  // 1 is the right
        if (has_picture) pen.panel(status, {side * width, 0}, {side, 0});
        pen.panel(help, {0, height}, {0, 1});
    }
    window.present();
}

std::string state_of(const Request& request, const Painting& painting) {
    const auto [width, height] = painting.left.size;
    return fmt::format("{}, {}, {}{}", request.job.view, name_of(request.backend),
                       painting.error.empty() ? fmt::format("{}x{}", width, height) : "failed",
                       painting.is_final ? "" : " ...");
}

}  // namespace rb
