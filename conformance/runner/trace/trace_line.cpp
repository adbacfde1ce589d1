#include "runner/trace/trace_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace actionnet::kit {
namespace {

std::vector<int64_t> numbers_of(const trace::Value& value) {
  return {value.numbers.begin(), value.numbers.begin() + static_cast<ptrdiff_t>(value.count)};
}

bool concerns(RecordId subject, RecordId wanted) {
  if (wanted.a == 0) return subject.a == wanted.b || subject.b == wanted.b;
  return subject == wanted || subject == RecordId{wanted.b, wanted.a};
}

bool is_in_stage(const TraceLine& line, int stage) {
  return std::ranges::any_of(line.loops, [&](const LoopTurn& at) {
    return at.loop == "stage" && at.turn == std::to_string(stage);
  });
}

}  // namespace

std::string trace_text(const TraceLine& line) {
  std::string text(line.clause);
  const auto end = std::back_inserter(text);
  if (line.subject.a != 0) {
    fmt::format_to(end, " pair={},{}", line.subject.a, line.subject.b);
  } else if (line.subject.b != 0) {
    fmt::format_to(end, " body={}", line.subject.b);
  }
  if (line.point != trace::no_point) fmt::format_to(end, " point={}", line.point);
  for (const auto& [loop, turn] : line.loops) fmt::format_to(end, " {}={}", loop, turn);
  text += ':';
  for (const auto& [name, value] : line.values) {
    fmt::format_to(end, " {}={}", name, fmt::join(numbers_of(value), ","));
  }
  return text;
}

Json trace_json(const TraceLine& line) {
  Json json{{"clause", line.clause}};
  if (line.subject.a != 0) {
    json["pair"] = {{"a", line.subject.a}, {"b", line.subject.b}};
  } else if (line.subject.b != 0) {
    json["body"] = line.subject.b;
  }
  if (line.point != trace::no_point) json["point"] = line.point;
  for (const auto& [loop, turn] : line.loops) {
    json[std::string(loop)] = parse_json(turn).value_or(turn);
  }
  Json& values = json["values"];
  for (const auto& [name, value] : line.values) {
    values[std::string(name)] = value.count == 1 ? Json(value.numbers[0]) : Json(numbers_of(value));
  }
  return json;
}

std::string subject_text(RecordId subject) {
  if (subject.a != 0) return fmt::format("pair {},{}", subject.a, subject.b);
  return subject.b != 0 ? fmt::format("body {}", subject.b) : "";
}

bool selects(const TraceFilter& filter, const TraceLine& line) {
  const auto admits = [](const auto& wanted, auto matches) {
    return wanted.empty() || std::ranges::any_of(wanted, matches);
  };
  return admits(filter.subjects, [&](RecordId one) { return concerns(line.subject, one); }) &&
         admits(filter.clauses, [&](const std::string& one) { return line.clause == one; }) &&
         admits(filter.stages, [&](int one) { return is_in_stage(line, one); });
}

}  // namespace actionnet::kit
