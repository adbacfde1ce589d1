#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "results.hpp"

namespace actionnet::bench {
namespace {

struct Series {
  std::string_view engine;
  std::string_view label;
  std::string_view colour;
};

constexpr std::array<Series, 3> all_series{{{"box2d-3", "Box2D 3", "#0072b2"},
                                            {"chipmunk", "Chipmunk 7", "#e69f00"},
                                            {"box2d-2.4", "Box2D 2.4", "#999999"}}};

constexpr int chart_width = 760;
constexpr int top = 84;
constexpr int bar_height = 11;
constexpr int row_height = 44;

// The scale is logarithmic.
double x_of(double ratio) { return 250 + 52 * std::log2(std::clamp(ratio, 0.25, 512.0)); }

std::string text_at(double x, double y, std::string_view text, std::string_view style = "") {
  return fmt::format("<text x='{:.0f}' y='{:.0f}' {}>{}</text>\n", x, y, style, text);
}

std::string bar_at(double from, double to, double y, std::string_view colour) {
  return fmt::format("<rect x='{:.1f}' y='{:.0f}' width='{:.1f}' height='{}' fill='{}'/>\n",
                     std::min(from, to), y, std::abs(to - from), bar_height - 1, colour);
}

std::string row_of(const Task& task, int y) {
  std::string svg = text_at(16, y + 21, task.name.substr(task.name.find('/') + 1));
  for (const Series& series : all_series) {
    for (const Measurement& peer : task.engines) {
      if (peer.engine != series.engine) continue;
      const double ratio = peer.microseconds / task.reference()->microseconds;
      svg += bar_at(x_of(1), x_of(ratio), y, series.colour);
      svg += text_at(std::max(x_of(ratio), x_of(1)) + 4, y + 9,
                     fmt::format("{:.{}f}", ratio, ratio < 10 ? 1 : 0), "font-size='10'");
    }
    y += bar_height;
  }
  return svg;
}

std::string frame_of(int bottom) {
  std::string svg = text_at(16, 26, "How many times as long a step takes as in the reference",
                            "font-size='16' font-weight='bold'");
  double x = 16;
  for (const Series& series : all_series) {
    svg += bar_at(x, x + 14, 40, series.colour) + text_at(x + 20, 50, series.label);
    x += 120;
  }
  for (const double ratio : {0.25, 1.0, 4.0, 16.0, 64.0, 256.0}) {
    svg += fmt::format("<path d='M{:.0f} {}V{}' stroke='{}'/>\n", x_of(ratio), top - 6, bottom,
                       ratio == 1 ? "#222" : "#e4e4e4");
    svg += text_at(x_of(ratio), top - 11, fmt::format("{:g}×", ratio), "text-anchor='middle'");
  }
  return svg;
}

}  // namespace

std::string chart_of(const std::vector<Task>& tasks) {
  std::string rows;
  int y = top;
  for (const Task& task : tasks) {
    const bool has_peer =
        task.engines.back().engine != "reference" && task.engines.back().engine != "plain";
    if (!task.name.starts_with("step/") || task.reference() == nullptr || !has_peer) continue;
    rows += row_of(task, y);
    y += row_height;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13' fill='#222'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{2}{3}</svg>\n",
      chart_width, y + 8, frame_of(y - 4), rows);
}

}  // namespace actionnet::bench
