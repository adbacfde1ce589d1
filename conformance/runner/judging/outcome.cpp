#include "runner/judging/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "io/text.hpp"
#include "runner/diagnosis/reproduction_text.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

std::string cause_title(const Outcome& outcome) {
  const std::string& layer = outcome.tested->layer;
  switch (outcome.verdict) {
    case Verdict::passed:
      return "Passed, but listed as a known failure, in " + layer;
    case Verdict::unsupported:
      return "Unsupported in " + layer + ": " + outcome.finding.note;
    case Verdict::not_run:
      return "Not run in " + layer;
    case Verdict::crashed:
      return "Crashed at " + outcome.finding.clause;
    case Verdict::timed_out:
      return "Timed out at " + outcome.finding.clause;
    case Verdict::failed:
      break;
  }
  return "Failed " + outcome.finding.clause;
}

std::string place_of(const Outcome& outcome) {
  const Finding& finding = outcome.finding;
  std::vector<std::string> parts;
  if (finding.tick) parts.push_back(fmt::format("tick {}", *finding.tick));
  if (finding.body != BodyId::none) {
    const std::string name = name_of_body(outcome);
    parts.push_back(
        fmt::format("body {}{}", raw(finding.body), name.empty() ? "" : " \"" + name + "\""));
  }
  if (!finding.field.empty()) parts.push_back(finding.field);
  return fmt::format("{}", fmt::join(parts, ", "));
}

// Those that the case cites, and those that its trace passes through.
std::vector<std::string> related_clauses(const Outcome& outcome) {
  const Finding& finding = outcome.finding;
  if (finding.clause.empty()) return {};
  std::vector<std::string> related = outcome.tested->group->clauses;
  if (finding.reproduction) {
    for (const std::string& line : finding.reproduction->trace) {
      const std::string clause = line.substr(0, line.find_first_of(" :"));
      if (std::ranges::count(related, clause) == 0) related.push_back(clause);
    }
  }
  std::erase(related, finding.clause);
  return related;
}

// For a port that is right as far as it goes.
std::string advice_on_layers(const Report& report) {
  const std::vector<std::string>& claimed = report.port.layers;
  std::string flags;
  for (const std::string& layer : report.layers) {
    if (std::count(claimed.begin(), claimed.end(), layer) == 0) continue;
    const VerdictCounts sum = tally(report, layer);
    if (sum.total == 0 || sum.of(Verdict::passed) < sum.total) return "";
    flags += " --layer " + layer;
  }
  const bool lacks_only_layers = report.left_out == 0 && tally(report).of(Verdict::unsupported) > 0;
  return flags.empty() || !lacks_only_layers
             ? ""
             : " Each layer that it claims passed; to certify those, add" + flags + ".";
}

}  // namespace

VerdictCounts tally(const Report& report, std::string_view layer) {
  VerdictCounts sum;
  for (const Outcome& outcome : report.outcomes) {
    if (!layer.empty() && outcome.tested->layer != layer) continue;
    ++sum.total;
    ++sum.counts[raw(outcome.verdict)];
    if (outcome.known_failure && outcome.verdict == Verdict::passed) ++sum.unexpected_passes;
    if (outcome.known_failure && is_as_expected(outcome)) ++sum.known_failures;
  }
  return sum;
}

bool is_success(const Report& report) {
  return !report.outcomes.empty() && report.ended_early.empty() &&
         std::all_of(report.outcomes.begin(), report.outcomes.end(), is_as_expected);
}

bool is_certified(const Report& report) {
  return is_success(report) && report.left_out == 0 && tally(report).known_failures == 0;
}

std::string layers_not_run(const std::vector<std::string>& run, std::vector<std::string> all) {
  std::erase_if(
      all, [&](const std::string& layer) { return std::count(run.begin(), run.end(), layer) > 0; });
  return all.empty() ? "" : printable(fmt::format(" Not run: {}.", fmt::join(all, ", ")));
}

std::string conclusion_of(const Report& report) {
  const VerdictCounts sum = tally(report);
  if (is_certified(report)) {
    const std::string where = report.other_vectors.empty()
                                  ? ""
                                  : ", on the vectors in " + printable(report.other_vectors);
    return fmt::format("Certified for {}{}: all {} passed.{}", fmt::join(report.layers, ", "),
                       where, count_of(sum.total, "case"),
                       layers_not_run(report.layers, report.suite_layers));
  }
  if (sum.total == 0) return "Not certified: no case was selected.";
  std::string text = fmt::format("Not certified: {} of {} passed", sum.of(Verdict::passed),
                                 count_of(sum.total, "case"));
  if (sum.known_failures > 0) text += "; " + count_of(sum.known_failures, "known failure");
  const size_t unexpected = sum.total - sum.of(Verdict::passed) - sum.known_failures;
  if (sum.known_failures > 0 && unexpected > 0) text += fmt::format(", and {} more", unexpected);
  if (sum.known_failures > 0 && is_success(report)) text += ", and nothing unexpected";
  if (sum.unexpected_passes > 0) {
    text += fmt::format("; {} passed unexpectedly", sum.unexpected_passes);
  }
  if (report.left_out > 0) text += fmt::format("; the selection left out {} more", report.left_out);
  return text + "." + advice_on_layers(report);
}

std::vector<Cause> causes_of(const Report& report) {
  const auto is_suspect = [&](const Outcome* outcome) {
    return report.suspect && report.suspect->clause == outcome->finding.clause;
  };
  std::vector<const Outcome*> unexpected;
  for (const Outcome& outcome : report.outcomes) {
    if (!is_as_expected(outcome)) unexpected.push_back(&outcome);
  }
  std::stable_partition(unexpected.begin(), unexpected.end(), is_suspect);

  std::map<std::tuple<bool, size_t, bool, const Clause*, std::string>, Cause> causes;
  std::map<std::string, const Outcome*> first_crashes;  // By their standard error.
  for (const Outcome* outcome : unexpected) {
    // Crashes that print the same have one cause, whatever their cases were meant to show.
    const std::string& printed = outcome->finding.standard_error;
    const Outcome* first = outcome->verdict == Verdict::crashed && !printed.empty()
                               ? first_crashes.emplace(printed, outcome).first->second
                               : outcome;
    const std::string title = cause_title(*first);
    const Clause* clause = find_clause(first->finding.clause);
    const size_t layer = layer_rank(clause != nullptr ? clause->id.substr(0, clause->id.find('.'))
                                                      : first->tested->layer);
    Cause& cause = causes[{!is_suspect(first), layer, clause == nullptr, clause, title}];
    cause.title = title;
    cause.outcomes.push_back(outcome);
  }
  std::vector<Cause> ordered;
  ordered.reserve(causes.size());
  for (auto& [key, cause] : causes) ordered.push_back(std::move(cause));
  return ordered;
}

std::set<const Outcome*> highlights_of(const std::vector<Cause>& causes) {
  // A few causes are likely to be unrelated, and many to have one root.
  const size_t leading_causes = causes.size() <= 5 ? causes.size() : 2;
  std::set<const Outcome*> leaders;
  const Outcome* first_with_a_tick = nullptr;
  const Outcome* first_death = nullptr;
  for (const Cause& cause : causes) {
    const Outcome* first = cause.outcomes.front();
    if (first->verdict == Verdict::unsupported || first->verdict == Verdict::not_run) continue;
    if (leaders.size() < leading_causes) leaders.insert(first);
    const bool died = first->verdict == Verdict::crashed || first->verdict == Verdict::timed_out;
    if (first_death == nullptr && died) first_death = first;
    for (const Outcome* outcome : cause.outcomes) {
      if (first_with_a_tick == nullptr && outcome->finding.tick) first_with_a_tick = outcome;
    }
  }
  leaders.insert({first_with_a_tick, first_death});
  leaders.erase(nullptr);
  return leaders;
}

std::string name_in(const BodyNames& names, BodyId body) {
  constexpr std::array<const char*, 5> walls{"", "left wall", "right wall", "top wall",
                                             "bottom wall"};
  if (is_wall(body)) return walls[raw(body)];
  const auto found = names.find(body);
  return found == names.end() ? "" : printable(found->second, 80);
}

std::string name_of_body(const Outcome& outcome) {
  const Finding& finding = outcome.finding;
  return name_in(finding.states ? finding.states->names : outcome.tested->group->names,
                 finding.body);
}

std::string games_of(const PortIdentity& port) {
  std::vector<std::string> games;
  for (const GameId& game : port.games) games.push_back(game.name + " " + game.schema);
  return games.empty() ? "none" : printable(fmt::format("{}", fmt::join(games, ", ")), 1000);
}

std::string evidence_of(const Recognition& recognition) {
  return fmt::format("{}: the same in {}, from {}", recognition.mistake,
                     count_of(recognition.cases.size(), "case"), recognition.cases.front());
}

std::string rerun_command(const Outcome& outcome, const Report& report) {
  std::vector<std::string> words = report.rerun_before;
  words.insert(words.end(), {"--filter", outcome.tested->id});
  words.insert(words.end(), report.rerun_after.begin(), report.rerun_after.end());
  for (std::string& word : words) word = shell_quoted(word);
  return printable(fmt::format("{}", fmt::join(words, " ")), SIZE_MAX);
}

std::vector<std::pair<std::string, std::string>> explanation_of(const Outcome& outcome,
                                                                const Report& report) {
  const Finding& finding = outcome.finding;
  const bool is_suspect = report.suspect && report.suspect->clause == finding.clause;
  std::vector<std::pair<std::string, std::string>> lines{
      {"case", outcome.tested->id},
      {"purpose", printable(outcome.tested->group->purpose)},
      {"likely", is_suspect ? report.suspect->missed : ""},
      {"request", finding.request},
      {"given", finding.given},
      {"at", place_of(outcome)},
      {"expected", finding.expected},
      {"actual", finding.actual},
      {"stage", finding.stage},
      {"record", differing_record(outcome)},
      {"note", outcome.verdict == Verdict::passed ? "remove it from the known-failures file"
                                                  : finding.note},
      {"stderr", finding.standard_error},
      {"trace", trace_excerpt(outcome)},
      {"reproduce", reproduce_command(outcome, report)},
      {"reference", reference_command(outcome, report)},
      {"see also", printable(fmt::format("{}", fmt::join(related_clauses(outcome), ", ")))},
      {"rerun", rerun_command(outcome, report)},
  };
  std::erase_if(lines, [](const auto& line) { return line.second.empty(); });
  return lines;
}

}  // namespace actionnet::kit
