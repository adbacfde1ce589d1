#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "io/text.hpp"
#include "matches/timeline.hpp"
#include "runner/embedded.hpp"

namespace actionnet::kit {
namespace {

struct Series {
  const char* name;
  Spread Reading::*value;
};

struct Plot {
  const char* title;
  const char* unit;
  std::vector<Series> series;  // At most two.
};

const std::vector<Plot> plots{
    {"Round trip",
     "ms",
     {{"as the clients measure it", &Reading::rtt_ms}, {"the link's", &Reading::link_rtt_ms}}},
    {"Queue", "ms", {{"a packet waits for the link", &Reading::queue_ms}}},
    {"Lead",
     "ticks beyond half the round trip",
     {{"held", &Reading::lead_ticks}, {"wanted", &Reading::wanted_lead_ticks}}},
    {"Late inputs", "percent", {{"the server had none in time", &Reading::late_percent}}},
    {"Rollbacks",
     "for each client",
     {{"a second", &Reading::rollbacks_per_s}, {"ticks deep", &Reading::rollback_ticks}}},
    {"Bandwidth",
     "kB/s for each client",
     {{"down", &Reading::down_kb_per_s}, {"up", &Reading::up_kb_per_s}}},
};

// Its ends and its marks are at round numbers.
struct Axis {
  double low = 0;
  double high = 1;
  double step = 1;

  double percent(double value) const { return 100 * (value - low) / (high - low); }
  std::vector<double> marks() const {
    std::vector<double> values;
    for (auto i = std::llround(low / step); static_cast<double>(i) * step <= high * 1.0001; ++i) {
      values.push_back(static_cast<double>(i) * step);
    }
    return values;
  }
};

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

Axis value_axis(const Plot& plot, const Timeline& timeline) {
  double low = 0;
  double high = 1;
  for (const Reading& reading : timeline.readings) {
    for (const Series& series : plot.series) {
      low = std::min(low, (reading.*series.value).least);
      high = std::max(high, (reading.*series.value).most);
    }
  }
  const double step = round_step((high - low) / 5);
  return {std::floor(low / step) * step, std::ceil(high / step) * step, step};
}

// The mean as a line, in a band from the least to the most. It breaks where there is no value.
std::string curve(const Series& series, std::span<const Reading> readings, const Axis& x,
                  const Axis& y) {
  const auto has_value = [&](const Reading& reading) { return (reading.*series.value).count > 0; };
  std::string line;
  std::string band;
  for (auto first = readings.begin();
       (first = std::find_if(first, readings.end(), has_value)) != readings.end();) {
    std::string back;
    line += "M";
    band += "M";
    for (; first != readings.end() && has_value(*first); ++first) {
      const Spread& spread = (*first).*series.value;
      const auto point = [&](double value) {
        return fmt::format("{:.2f} {:.1f} ", x.percent(ratio(first->at_us, second_us)),
                           100 - y.percent(value));
      };
      line += point(spread.mean());
      band += point(spread.most);
      back.insert(0, point(spread.least));
    }
    band += back + "Z";
  }
  return fmt::format(R"(<path class="band" d="{}"/><path d="{}"/>)", band, line);
}

std::string scales(const Axis& x, const Axis& y) {
  std::string out;
  for (const double value : y.marks()) {
    out += fmt::format(
        R"(<span class="grid" style="bottom:{0:.2f}%"></span><span class="y" style="bottom:{0:.2f}%">{1:g}</span>)",
        y.percent(value), value);
  }
  for (const double value : x.marks()) {
    out += fmt::format(R"(<span class="x" style="left:{:.2f}%">{:g} s</span>)", x.percent(value),
                       value);
  }
  return out;
}

std::string marked_times(const Timeline& timeline, const Axis& x) {
  std::string out;
  for (const Mark& mark : timeline.marks) {
    const double from = x.percent(ratio(mark.from_us, second_us));
    const double to = std::min(x.percent(ratio(mark.to_us, second_us)), 100.0);
    out +=
        fmt::format(R"(<span class="mark" style="left:{:.2f}%;width:{:.2f}%" title="{}"></span>)",
                    from, to - from, escaped(mark.label));
  }
  return out;
}

std::string figure(const Plot& plot, const Timeline& timeline) {
  const double seconds = ratio(timeline.readings.back().at_us, second_us);
  const Axis x{0, seconds, round_step(seconds / 6)};
  const Axis y = value_axis(plot, timeline);
  std::string legend;
  std::string curves;
  for (const Series& series : plot.series) {
    const char* style = &series == plot.series.data() ? "first" : "second";
    legend += fmt::format(R"( <span class="key {}">{}</span>)", style, series.name);
    curves += fmt::format(R"(<g class="{}">{}</g>)", style, curve(series, timeline.readings, x, y));
  }
  return fmt::format(
      R"(<figure><figcaption><h2>{0}</h2> {1}{2}</figcaption>
<div class="plot">{3}{4}<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{0} over time">{5}</svg></div></figure>
)",
      plot.title, plot.unit, legend, scales(x, y), marked_times(timeline, x), curves);
}

}  // namespace

std::string timeline_page(const std::string& game, const std::string& setting,
                          const MatchStats& match_stats, const Timeline& timeline) {
  std::string rows;
  const auto row = [&](const std::string& label, const std::string& text) {
    rows += fmt::format("<dt>{}</dt><dd>{}</dd>\n", label, escaped(text));
  };
  for (const auto& [label, text] : rows_of(match_stats)) row(label, text);
  for (const Mark& mark : timeline.marks) {
    row(fmt::format("at {:g} s", ratio(mark.from_us, second_us)), mark.label);
  }
  std::string drawn;
  for (const Plot& plot : plots) drawn += figure(plot, timeline);
  const EmbeddedFiles& files = embedded_files();
  return fmt::format(
      fmt::runtime(files.at("netsim.html")), fmt::arg("palette", files.at("palette.css")),
      fmt::arg("style", files.at("page.css")), fmt::arg("own_style", files.at("netsim.css")),
      fmt::arg("game", escaped(printable(game))), fmt::arg("setting", escaped(setting)),
      fmt::arg("status", match_stats.passed() ? "good" : "bad"),
      fmt::arg("conclusion", escaped(conclusion_of(match_stats))), fmt::arg("rows", rows),
      fmt::arg("plots", drawn));
}

}  // namespace actionnet::kit
