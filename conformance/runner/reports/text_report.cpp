#include <fmt/format.h>

#include "io/text.hpp"
#include "runner/reports/reports.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t causes_listed = 20;

std::string indented(std::string_view text, std::string_view first, std::string_view rest) {
  std::string out;
  for (const std::string_view line : lines_of(text)) {
    out += fmt::format("{}{}\n", out.empty() ? first : rest, line);
  }
  return out;
}

std::string in_full(const Outcome& outcome, const Report& report, std::set<const Clause*>& quoted) {
  std::string out;
  for (const auto& [label, text] : explanation_of(outcome, report)) {
    // A case that is rerun alone gets its whole request.
    const size_t most = label == "request" && report.outcomes.size() > 1 ? 240 : SIZE_MAX;
    out +=
        indented(printable_lines(text, most), fmt::format("  {:<10}", label), std::string(12, ' '));
  }
  const Clause* clause = find_clause(outcome.finding.clause);
  if (clause != nullptr && !outcome.finding.expected.empty() && quoted.insert(clause).second) {
    out += fmt::format("\n  {}: {} ({})\n", clause->id, clause->title, clause->file);
    out += indented(clause->text, "  | ", "  | ");
  }
  return out + "\n";
}

std::string listed(std::string heading, const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::string out = std::move(heading);
  for (size_t i = 0; i < std::min(lines.size(), causes_listed); ++i) out += lines[i];
  if (lines.size() > causes_listed) {
    out += fmt::format("  and {} more; --html shows them all\n", lines.size() - causes_listed);
  }
  return out + "\n";
}

std::string recognitions_text(const Report& report) {
  std::string out;
  for (const Recognition& one : report.recognised) {
    out += fmt::format("{}\n  {}\n  ({})\n\n", one.says, one.how, evidence_of(one));
  }
  return out;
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

std::string causes_text(const Report& report) {
  const std::vector<Cause> causes = causes_of(report);
  const std::set<const Outcome*> highlights = highlights_of(causes);
  std::set<const Clause*> quoted;
  std::vector<std::string> brief;
  std::vector<std::string> lacking;
  std::string out;
  for (const Cause& cause : causes) {
    const std::string count = count_of(cause.outcomes.size(), "case");
    std::string details;
    for (const Outcome* outcome : cause.outcomes) {
      if (highlights.contains(outcome)) details += in_full(*outcome, report, quoted);
    }
    const Outcome& first = *cause.outcomes.front();
    if (details.empty()) {
      (first.verdict == Verdict::unsupported ? lacking : brief)
          .push_back(
              fmt::format("  {} ({}, from {}){}\n", cause.title, count, first.tested->id,
                          first.verdict == Verdict::not_run ? ": " + first.finding.note : ""));
    } else {
      out += fmt::format("{} ({})\n\n{}", cause.title, count, details);
    }
  }
  const bool has_details = !out.empty();
  out += listed(has_details ? "Also, perhaps as a result:\n" : "", brief);
  if (has_details && report.left_out > 0) {
    out += "Only some cases were run. A run of the whole layer names the clause more reliably.\n\n";
  }
  return out + listed(has_details ? "The port also lacks what these cases need:\n" : "", lacking);
}

std::string text_report(const Report& report) {
  return fmt::format(
      "{}  port     {} {}\n  platform {}\n  games    {}\n  suite    version {}, digest "
      "{}\n\n{}\n{}{}\n",
      causes_text(report) + recognitions_text(report), report.port.name, report.port.version,
      report.port.platform, games_of(report.port), spec_version, report.digest,
      layers_table(report), report.ended_early.empty() ? "" : report.ended_early + "\n",
      conclusion_of(report));
}

}  // namespace actionnet::kit
