// The reports that programs read: JSON and JUnit.

#include <fmt/format.h>

#include "io/text.hpp"
#include "runner/diagnosis/reproduction_text.hpp"
#include "runner/reports/reports.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

// "failed" includes the three after it, so that the first three add up to the number of cases.
Json tally_json(const VerdictCounts& sum) {
  return {{"passed", sum.of(Verdict::passed)},
          {"failed", sum.total - sum.of(Verdict::passed) - sum.of(Verdict::unsupported)},
          {"unsupported", sum.of(Verdict::unsupported)},
          {"crashed", sum.of(Verdict::crashed)},
          {"timed_out", sum.of(Verdict::timed_out)},
          {"not_run", sum.of(Verdict::not_run)},
          {"known_failures", sum.known_failures},
          {"unexpected_passes", sum.unexpected_passes}};
}

Json outcome_json(const Outcome& outcome, const Report& report) {
  const Finding& finding = outcome.finding;
  Json json{{"case", outcome.tested->id},
            {"layer", outcome.tested->layer},
            {"verdict", to_json(outcome.verdict)},
            {"known_failure", outcome.known_failure}};
  if (finding.tick) json["tick"] = *finding.tick;
  if (finding.body != BodyId::none) json["body"] = raw(finding.body);
  for (const auto& [key, text] : std::initializer_list<std::pair<const char*, std::string>>{
           {"body_name", name_of_body(outcome)},
           {"field", finding.field},
           {"expected", finding.expected},
           {"actual", finding.actual},
           {"clause", finding.clause},
           {"stage", finding.stage},
           {"request", finding.request},
           {"given", finding.given},
           {"note", finding.note},
           {"stderr", finding.standard_error},
           {"fingerprint", finding.fingerprint},
           {"rerun", rerun_command(outcome, report)}}) {
    if (!text.empty()) json[key] = text;
  }
  if (finding.reproduction) json["reproduction"] = reproduction_json(outcome, report);
  return json;
}

// JUnit's name for what happened, or empty for a pass.
std::string_view junit_element(const Outcome& outcome) {
  if (is_as_expected(outcome)) return outcome.known_failure ? "skipped" : "";
  const bool broke = outcome.verdict == Verdict::crashed || outcome.verdict == Verdict::timed_out ||
                     outcome.verdict == Verdict::not_run;
  return broke ? "error" : "failure";
}

std::string junit_case(const Outcome& outcome, const Report& report) {
  const std::string opening = fmt::format(R"(    <testcase classname="{}" name="{}")",
                                          outcome.tested->layer, escaped(outcome.tested->id));
  const std::string_view element = junit_element(outcome);
  if (element.empty()) return opening + "/>\n";
  std::string details;
  for (const auto& [label, text] : explanation_of(outcome, report)) {
    details += fmt::format("{}: {}\n", label, text);
  }
  const std::string message =
      fmt::format("{}{} {}", outcome.known_failure ? "listed as a known failure; " : "",
                  names_of(outcome.verdict)[raw(outcome.verdict)], outcome.finding.clause);
  return fmt::format("{0}><{1} message=\"{2}\">{3}</{1}></testcase>\n", opening, element,
                     escaped(trimmed(message)), escaped(details));
}

}  // namespace

Json port_json(const PortIdentity& port) {
  return {{"name", port.name},
          {"version", port.version},
          {"platform", port.platform},
          {"games", to_json(port.games)}};
}

std::string json_report(const Report& report) {
  Json json{{"format", report_format},
            {"certified", is_certified(report)},
            {"conclusion", conclusion_of(report)},
            {"port", port_json(report.port)},
            {"suite",
             {{"version", spec_version},
              {"digest", report.digest},
              {"kit", ACTIONNET_VERSION},
              {"layers", report.suite_layers}}},
            {"left_out", report.left_out},
            {"ended_early", !report.ended_early.empty()},
            {"totals", tally_json(tally(report))},
            {"layers", Json::object()},
            {"causes", Json::array()},
            {"recognised", Json::array()},
            {"failures", Json::array()}};
  if (!report.other_vectors.empty()) json["suite"]["folder"] = report.other_vectors;
  for (const std::string& layer : report.layers) {
    json["layers"][layer] = tally_json(tally(report, layer));
  }
  for (const Cause& cause : causes_of(report)) {
    const Clause* clause = find_clause(cause.outcomes.front()->finding.clause);
    json["causes"].push_back({{"title", cause.title},
                              {"clause", cause.outcomes.front()->finding.clause},
                              {"cases", cause.outcomes.size()},
                              {"first_case", cause.outcomes.front()->tested->id},
                              {"clause_text", clause != nullptr ? clause->text : ""}});
  }
  if (report.suspect) {
    json["suspect"] = {{"clause", report.suspect->clause}};
    if (!report.suspect->missed.empty()) json["suspect"]["missed"] = report.suspect->missed;
  }
  for (const auto& [mistake, says, how, cases] : report.recognised) {
    json["recognised"].push_back(
        {{"mistake", mistake}, {"says", says}, {"how", how}, {"cases", cases}});
  }
  for (const Outcome& outcome : report.outcomes) {
    if (outcome.verdict != Verdict::passed || outcome.known_failure) {
      json["failures"].push_back(outcome_json(outcome, report));
    }
  }
  return json_text(json, 1);
}

std::string junit_report(const Report& report) {
  std::string out =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ActionNet conformance\">\n";
  for (const std::string& layer : report.layers) {
    std::map<std::string_view, size_t> counts;
    std::string cases;
    for (const Outcome& outcome : report.outcomes) {
      if (outcome.tested->layer != layer) continue;
      ++counts[junit_element(outcome)];
      cases += junit_case(outcome, report);
    }
    out += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}  "
        "</testsuite>\n",
        layer, tally(report, layer).total, counts["failure"], counts["error"], counts["skipped"],
        cases);
  }
  return out + "</testsuites>\n";
}

}  // namespace actionnet::kit
