#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ostream>
#include <sstream>

#include "cli/commands/ask_case.hpp"
#include "cli/commands/commands.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/ports/request_reader.hpp"
#include "runner/trace/tracing.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

RecordId pair_named(std::string_view text) {
  const auto read = [](std::string_view digits, uint32_t& id) {
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
    return problem == std::errc{} && end == digits.data() + digits.size() && id != 0;
  };
  RecordId pair;
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos || !read(text.substr(0, comma), pair.a) ||
      !read(text.substr(comma + 1), pair.b)) {
    throw InputError(
        fmt::format("--pair {}: write the ids of two bodies, such as 4,5", printable(text)));
  }
  return pair;
}

std::string suggestion_for(std::string_view word, const std::vector<std::string_view>& known) {
  const std::string_view closest = closest_to(word, known);
  return closest.empty() ? "" : fmt::format("; did you mean {}?", closest);
}

TraceFilter trace_filter_of(const AskOptions& options) {
  TraceFilter filter{{}, options.clauses, options.stages};
  for (const uint32_t body : options.bodies) filter.subjects.push_back({0, body});
  for (const std::string& pair : options.pairs) filter.subjects.push_back(pair_named(pair));
  std::vector<std::string_view> ids;
  for (const Clause& clause : all_clauses()) ids.push_back(clause.id);
  for (const std::string& id : options.clauses) {
    if (find_clause(id) != nullptr) continue;
    throw InputError(fmt::format("--clause {}: the specification has no such clause{}",
                                 printable(id), suggestion_for(id, ids)));
  }
  return filter;
}

// Prints what the flags ask for, one request at a time. Handles last from one request to the next.
class ReplyPrinter {
 public:
  ReplyPrinter(const AskOptions& options, const Games& games, Console& console)
      : options_(options),
        filter_(trace_filter_of(options)),
        console_(console),
        adapter_(games),
        oracle_(choose_oracle(options.oracle, games, options.timeout_us)) {}

  Oracle& oracle() { return oracle_; }

  /// `place` says where the request is, for an error. False if no more can be printed.
  bool answer(const Json& request, const std::string& place) {
    Json numbered{{"id", ++requests_}};
    numbered.update(request);
    const std::string op = member(request, "op").get<std::string>();
    console_.out << (options_.requests ? dump(numbered)
                                       : checked(reply_to(op, numbered), op, place))
                 << std::endl;
    return console_.out.good();
  }

  void finish(const std::string& source) const {
    if (requests_ == 0) throw InputError(source + ": it holds no request");
    const bool filters =
        !filter_.subjects.empty() || !filter_.clauses.empty() || !filter_.stages.empty();
    if (filters && lines_printed_ == 0) {
      console_.err << fmt::format("The trace has {}, and the flags select none.\n",
                                  count_of(lines_traced_, "line"));
    }
  }

 private:
  std::string reply_to(const std::string& op, const Json& request) {
    // A stage needs no game, and only this build has a trace.
    if (!options_.oracle.empty() && !is_stage_operation(op)) {
      return reply_line(member(request, "id"), oracle_.perform(op, member(request, "args")));
    }
    const std::string line = dump(request);
    if (options_.no_trace) return adapter_.reply_to(line);
    std::string reply;
    with_trace(
        op, [this](const TraceLine& traced) { print(traced); },
        [&] { reply = adapter_.reply_to(line); });
    return reply;
  }

  void print(const TraceLine& line) {
    ++lines_traced_;
    if (!console_.out || !selects(filter_, line)) return;
    ++lines_printed_;
    console_.out << (options_.json ? dump(trace_json(line)) : trace_text(line)) << '\n';
  }

  // Any other error is an answer that the specification defines.
  std::string checked(const std::string& reply, const std::string& op,
                      const std::string& place) const {
    const Answer answer = parse_line(reply).reply.answer;
    if (answer.error == "unsupported" && std::ranges::count(adapter_.operation_names(), op) == 0) {
      throw InputError(fmt::format("{}: there is no operation \"{}\"{}", place, printable(op),
                                   suggestion_for(op, adapter_.operation_names())));
    }
    if (answer.error == "unsupported") {
      throw InputError(fmt::format(
          "{}: {}: {}. Use the command that was built with that game", place, op,
          answer.message.empty() ? "it does not know the game" : printable(answer.message)));
    }
    if (answer.error == "bad_request") {
      throw InputError(fmt::format("{}: {}: {}", place, op, printable(answer.message)));
    }
    return reply;
  }

  const AskOptions& options_;
  TraceFilter filter_;
  Console& console_;
  Adapter adapter_;
  Oracle oracle_;
  int64_t requests_ = 0;
  size_t lines_traced_ = 0;
  size_t lines_printed_ = 0;
};

// The stream, and its name.
std::pair<std::unique_ptr<std::istream>, std::string> open_requests(const std::string& source) {
  if (source.empty() || source == "-") return {open_standard_input(), "standard input"};
  std::error_code too_long;
  if (source.find('{') != std::string::npos && !std::filesystem::exists(source, too_long)) {
    return {std::make_unique<std::istringstream>(source), "the argument"};
  }
  return {open_text(source), printable(source)};
}

}  // namespace

Exit ask_command(const AskOptions& options, const Games& games, Console& console) {
  ReplyPrinter printer(options, games, console);
  if (!options.case_id.empty()) {
    const std::string place = printable(options.case_id);
    for (const auto& [op, args] : requests_in_case(options, printer.oracle())) {
      if (!printer.answer({{"op", op}, {"args", args}}, place)) break;
    }
    printer.finish(place);
    return Exit::passed;
  }
  const auto [in, name] = open_requests(options.source);
  RequestReader reader(*in, name);
  while (const std::optional<Json> request = reader.next()) {
    if (!printer.answer(*request, reader.place())) break;
  }
  printer.finish(name);
  return Exit::passed;
}

}  // namespace actionnet::kit
