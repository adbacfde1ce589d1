#include "runner/diagnosis/reproduction_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/text.hpp"

namespace actionnet::kit {
namespace {

using ShellWords = std::vector<std::string>;

constexpr size_t longest_echoed_request = 160;

std::string shell_line(ShellWords words) {
  for (std::string& word : words) word = shell_quoted(word);
  return printable(fmt::format("{}", fmt::join(words, " ")), SIZE_MAX);
}

std::vector<std::string> reproducing_requests(const Outcome& outcome) {
  const Reproduction& reproduction = *outcome.finding.reproduction;
  return reproduction.requests.empty()
             ? request_lines(steps_up_to(*outcome.tested, reproduction.excerpt))
             : reproduction.requests;
}

// Shells differ in what `echo` does with a backslash, and a report replaces unusual characters.
bool can_be_echoed(const std::string& line) {
  const auto is_plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '\\';
  };
  return line.size() <= longest_echoed_request && std::ranges::all_of(line, is_plain);
}

ShellWords asking_for_excerpt(const Outcome& outcome, const Report& report) {
  const Excerpt& excerpt = outcome.finding.reproduction->excerpt;
  ShellWords words = report.ask_command;
  words.insert(words.end(), {"--case", outcome.tested->id});
  if (outcome.tested->steps.size() > 1) {
    words.insert(words.end(), {"--step", std::to_string(excerpt.step + 1)});
  }
  if (excerpt.frame) words.insert(words.end(), {"--frame", std::to_string(*excerpt.frame + 1)});
  if (excerpt.from_state) words.emplace_back("--from-state");
  if (!excerpt.stage_op.empty()) words.insert(words.end(), {"--op", excerpt.stage_op});
  return words;
}

void add_filter_flags(const TraceFilter& filter, ShellWords& words) {
  for (const auto [a, b] : filter.subjects) {
    words.insert(words.end(), {a == 0 ? "--body" : "--pair",
                               a == 0 ? std::to_string(b) : fmt::format("{},{}", a, b)});
  }
  for (const int stage : filter.stages) {
    words.insert(words.end(), {"--stage", std::to_string(stage)});
  }
  if (!filter.clauses.empty()) {
    words.insert(words.end(), {"--clause", fmt::format("{}", fmt::join(filter.clauses, ","))});
  }
}

}  // namespace

std::string differing_record(const Outcome& outcome) {
  const Finding& finding = outcome.finding;
  if (!finding.differing_stage || finding.differing_stage->record == RecordId{}) return "";
  const auto& [op, record] = *finding.differing_stage;
  const BodyNames& known = finding.states ? finding.states->names : outcome.tested->group->names;
  std::string names;
  for (const uint32_t id : {record.a, record.b}) {
    const std::string name = id == 0 ? "" : name_in(known, BodyId{id});
    if (!name.empty()) names += fmt::format("; {} is \"{}\"", id, name);
  }
  return fmt::format("{} is the first to differ in {}{}", subject_text(record), op, names);
}

std::string trace_excerpt(const Outcome& outcome) {
  const std::optional<Reproduction>& reproduction = outcome.finding.reproduction;
  if (!reproduction) return "";
  if (reproduction->trace.empty()) {
    return differing_record(outcome).empty() ? "" : "the reference computes nothing for it there";
  }
  std::string text = fmt::format("{}", fmt::join(reproduction->trace, "\n"));
  const size_t start = reproduction->trace_start;
  if (start > 0) {
    text = fmt::format("after {} up to the end of the first soft pass:\n{}",
                       count_of(start, "line"), text);
  }
  if (const size_t more = reproduction->trace_length - start - reproduction->trace.size();
      more > 0) {
    text +=
        fmt::format("\nand {}; the reference command prints them all", count_of(more, "more line"));
  }
  return text;
}

std::string reproduce_command(const Outcome& outcome, const Report& report) {
  if (!outcome.finding.reproduction) return "";
  const std::vector<std::string> requests = reproducing_requests(outcome);
  ShellWords words{"echo", requests.front()};
  if (requests.size() > 1 || !can_be_echoed(requests.front())) {
    words = asking_for_excerpt(outcome, report);
    words.emplace_back("--requests");
  }
  return shell_line(words) +
         (report.port_command.empty() ? "" : " | " + shell_line(report.port_command));
}

std::string reference_command(const Outcome& outcome, const Report& report) {
  const std::optional<Reproduction>& reproduction = outcome.finding.reproduction;
  if (!reproduction) return "";
  ShellWords words = asking_for_excerpt(outcome, report);
  if (reproduction->filter) {
    add_filter_flags(*reproduction->filter, words);
  } else if (!reproduction->excerpt.from_state && reproduction->excerpt.step > 0) {
    words.emplace_back("--no-trace");  // It could be of thousands of ticks.
  }
  return shell_line(words);
}

Json reproduction_json(const Outcome& outcome, const Report& report) {
  const Finding& finding = outcome.finding;
  Json json{{"requests", reproducing_requests(outcome)},
            {"command", reproduce_command(outcome, report)},
            {"reference", reference_command(outcome, report)}};
  if (finding.differing_stage) {
    const auto& [op, record] = *finding.differing_stage;
    json["op"] = op;
    if (record.a != 0) {
      json["pair"] = {{"a", record.a}, {"b", record.b}};
    } else if (record.b != 0) {
      json["body"] = record.b;
    }
  }
  if (!finding.reproduction->trace.empty()) {
    json["trace"] = finding.reproduction->trace;
    json["trace_start"] = finding.reproduction->trace_start;
    json["trace_length"] = finding.reproduction->trace_length;
  }
  return json;
}

}  // namespace actionnet::kit
