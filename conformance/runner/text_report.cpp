#include <fmt/format.h>

#include "runner/clauses.hpp"
#include "runner/reports.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

// Later failures mostly follow from the first, so a wall of them would only hide it.
constexpr size_t causes_in_full = 3;
constexpr size_t causes_listed = 20;

std::string indented(std::string_view text, std::string_view first, std::string_view rest) {
  std::string out;
  for (const std::string_view line : lines_of(text))
    out += fmt::format("{}{}\n", out.empty() ? first : rest, line);
  return out;
}

std::string cause_in_full(const Cause& cause, const Report& report) {
  const Outcome& first = *cause.outcomes.front();
  std::string out =
      fmt::format("{} ({})\n\n", cause.title, count_of(cause.outcomes.size(), "case"));
  for (const auto& [label, text] : explanation_of(first, report)) {
    out += indented(text, fmt::format("  {:<10}", label), std::string(12, ' '));
  }
  const Clause* clause = find_clause(first.finding.clause);
  if (clause != nullptr && !first.finding.expected.empty()) {
    out += fmt::format("\n  {}: {} ({})\n", clause->id, clause->title, clause->file);
    out += indented(clause->text, "  | ", "  | ");
  }
  return out + "\n";
}

std::string causes_text(const Report& report) {
  const std::vector<Cause> causes = causes_of(report);
  std::vector<std::string> brief;
  std::string out;
  size_t in_full = 0;
  for (const Cause& cause : causes) {
    const Outcome& first = *cause.outcomes.front();
    const bool died = first.verdict == Verdict::crashed || first.verdict == Verdict::timed_out;
    const bool ran = first.verdict != Verdict::unsupported && first.verdict != Verdict::not_run;
    const bool is_first_death = died && !report.ended_early.empty() &&
                                out.find("  stderr") == std::string::npos &&
                                !first.finding.standard_error.empty();
    if ((ran && in_full < causes_in_full) || is_first_death) {
      out += cause_in_full(cause, report);
      ++in_full;
    } else {
      brief.push_back(fmt::format(
          "  {} ({}, from {}){}\n", cause.title, count_of(cause.outcomes.size(), "case"),
          first.tested->id, first.verdict == Verdict::not_run ? ": " + first.finding.note : ""));
    }
  }
  if (brief.empty()) return out;
  if (in_full > 0) out += "Also, perhaps as a result:\n";
  for (size_t i = 0; i < std::min(brief.size(), causes_listed); ++i) out += brief[i];
  if (brief.size() > causes_listed)
    out += fmt::format("  and {} more; --html shows them all\n", brief.size() - causes_listed);
  return out + "\n";
}

std::string layers_table(const Report& report) {
  constexpr std::string_view row = "  {:<9}{:>8}{:>8}{:>13}{:>9}{:>11}{:>9}\n";
  std::string out = fmt::format(row, "layer", "passed", "failed", "unsupported", "crashed",
                                "timed out", "not run");
  for (const std::string& layer : report.layers) {
    const auto counts = tally(report, layer).counts;
    out +=
        fmt::format(row, layer, counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]);
  }
  return out;
}

}  // namespace

std::string text_report(const Report& report) {
  return fmt::format(
      "{}  port     {} {}\n  platform {}\n  suite    version {}, digest {}\n\n{}\n{}{}\n",
      causes_text(report), report.port.name, report.port.version, report.port.platform,
      spec_version, report.digest, layers_table(report),
      report.ended_early.empty() ? "" : report.ended_early + "\n", conclusion_of(report));
}

}  // namespace actionnet::kit
