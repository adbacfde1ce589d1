#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "runner/embedded.hpp"
#include "runner/reports/reports.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

// These keep the page to a few megabytes when everything fails.
constexpr size_t cases_in_full = 3;
constexpr size_t drawings_per_cause = 12;
constexpr size_t differences_shown = 12;

std::string differences_table(const BothStates& states) {
  std::string out =
      "<table class=\"fields\"><tr><th>What differs</th><th>Expected</th><th>Actual</th></tr>";
  for (size_t i = 0; i < std::min(states.differences.size(), differences_shown); ++i) {
    const Difference& difference = states.differences[i];
    out += fmt::format("<tr><td>{} <span class=\"name\">{}</span></td><td>{}</td><td>{}</td></tr>",
                       escaped(location_of(difference)),
                       escaped(name_in(states.names, difference.body)), escaped(difference.left),
                       escaped(difference.right));
  }
  if (states.differences.size() > differences_shown) {
    out += "<tr><td colspan=\"3\">and more</td></tr>";
  }
  return out + "</table>";
}

std::string case_html(const Outcome& outcome, const Report& report, bool open) {
  const Finding& finding = outcome.finding;
  std::string out = fmt::format("<details class=\"case\"{}><summary>{}</summary><dl>",
                                open ? " open" : "", escaped(outcome.tested->id));
  for (const auto& [label, text] : explanation_of(outcome, report)) {
    if (label != "case") out += fmt::format("<dt>{}</dt><dd>{}</dd>", label, escaped(text));
  }
  out += "</dl>";
  if (finding.states) {
    out += fmt::format(
        "<figure>{}<figcaption>Tick {}: <b class=\"expected\">expected</b> and <b "
        "class=\"actual\">actual</b>, where "
        "they differ. An arrow is a tenth of a second's travel. A difference of a few thousandths "
        "of a pixel shows "
        "only in the table.</figcaption></figure>{}",
        draw_states(*finding.states), finding.tick.value_or(0), differences_table(*finding.states));
  }
  return out + "</details>\n";
}

std::string cause_html(const Cause& cause, const Report& report,
                       const std::set<const Outcome*>& highlights) {
  const auto is_open = [&](const Outcome* outcome) { return highlights.contains(outcome); };
  const bool open = std::any_of(cause.outcomes.begin(), cause.outcomes.end(), is_open);
  std::string out = fmt::format(
      "<details class=\"cause\"{}><summary>{} <span class=\"count\">{}</span></summary>\n",
      open ? " open" : "", escaped(cause.title), count_of(cause.outcomes.size(), "case"));
  size_t shown = 0;
  size_t drawn = 0;
  for (const Outcome* outcome : cause.outcomes) {
    const bool has_drawing = outcome->finding.states != nullptr;
    const bool can_predict = has_drawing ? drawn++ < drawings_per_cause : shown < cases_in_full;
    if (!can_predict && !is_open(outcome)) continue;
    out += case_html(*outcome, report, is_open(outcome) || shown == 0);
    ++shown;
  }
  if (shown < cause.outcomes.size()) {
    out += fmt::format("<p class=\"more\">{} more; the JSON report lists each.</p>",
                       cause.outcomes.size() - shown);
  }
  if (const Clause* clause = find_clause(cause.outcomes.front()->finding.clause)) {
    out += fmt::format("<h3>{} <span class=\"name\">{}, in {}</span></h3>{}",
                       escaped(clause->title), clause->id, clause->file, clause_html(clause->text));
  }
  return out + "</details>\n";
}

std::string recognitions_html(const Report& report) {
  std::string out;
  for (const Recognition& one : report.recognised) {
    out += fmt::format("<p><strong>{}</strong> {}</p><p class=\"more\">{}</p>\n", escaped(one.says),
                       escaped(one.how), escaped(evidence_of(one)));
  }
  return out.empty() ? "" : "<h2>A known mistake</h2>\n" + out;
}

std::string layer_rows(const Report& report) {
  std::string out;
  for (const std::string& layer : report.layers) {
    const auto counts = tally(report, layer).counts;
    out += fmt::format("<tr><th>{}</th>", layer);
    for (size_t i = 0; i < counts.size(); ++i) {
      out +=
          fmt::format("<td{}>{}</td>", i > 0 && counts[i] > 0 ? " class=\"bad\"" : "", counts[i]);
    }
    out += "</tr>\n";
  }
  return out;
}

}  // namespace

std::string html_report(const Report& report) {
  std::string causes;
  const std::vector<Cause> found = causes_of(report);
  const std::set<const Outcome*> highlights = highlights_of(found);
  for (const Cause& cause : found) causes += cause_html(cause, report, highlights);
  if (!causes.empty()) causes = "<h2>Causes, the likeliest first</h2>\n" + causes;
  return fmt::format(
      fmt::runtime(embedded_files().at("report.html")),
      fmt::arg("palette", embedded_files().at("palette.css")),
      fmt::arg("style", embedded_files().at("page.css")),
      fmt::arg("own_style", embedded_files().at("report.css")),
      fmt::arg("status", is_certified(report) ? "good" : "bad"),
      fmt::arg("conclusion", escaped(conclusion_of(report) + " " + report.ended_early)),
      fmt::arg("name", escaped(report.port.name)),
      fmt::arg("version", escaped(report.port.version)),
      fmt::arg("platform", escaped(report.port.platform)),
      fmt::arg("games", escaped(games_of(report.port))), fmt::arg("suite", spec_version),
      fmt::arg("digest", report.digest), fmt::arg("layers", layer_rows(report)),
      fmt::arg("causes", recognitions_html(report) + causes));
}

}  // namespace actionnet::kit
