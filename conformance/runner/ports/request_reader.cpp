#include "runner/ports/request_reader.hpp"

#include <fmt/format.h>

#include <istream>
#include <utility>

#include "io/files.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t most_request_bytes = 64 * megabyte;
constexpr std::string_view example_request = R"({"op":"math.div_trunc","args":["-7","2"]})";

// Empty if it is a request.
std::string fault_in_request(const Json& request) {
  if (!request.contains("op") && (request.contains("ok") || request.contains("error"))) {
    return "this is an answer, not a request";
  }
  if (!member(request, "op").is_string()) {
    return fmt::format(R"(a request names its operation in "op", as in {})", example_request);
  }
  if (request.contains("args") && !member(request, "args").is_array()) {
    return R"("args" must be a list, even if there is one argument)";
  }
  if (request.contains("id") && !member(request, "id").is_number_integer()) {
    return R"("id" must be an integer, or be left out)";
  }
  return "";
}

}  // namespace

RequestReader::RequestReader(std::istream& in, std::string source)
    : in_(*in.rdbuf()), source_(std::move(source)) {}

std::optional<Json> RequestReader::next() {
  if (!find_request()) return std::nullopt;
  std::string complaint;
  std::optional<Json> request = parse_json(take_object(), &complaint);
  if (!request) refuse("the request that begins here is not valid JSON: " + printable(complaint));
  if (const std::string fault = fault_in_request(*request); !fault.empty()) refuse(fault);
  return request;
}

std::string RequestReader::place() const { return fmt::format("{}:{}", source_, first_line_); }

// Any line end is read as LF.
int RequestReader::take() {
  int letter = in_.sbumpc();
  if (letter == '\r') letter = in_.sgetc() == '\n' ? in_.sbumpc() : '\n';
  if (letter == '\n') ++line_;
  return letter;
}

// Enough of it for a message.
std::string RequestReader::take_line(std::string start) {
  constexpr size_t enough = 80;
  for (int letter = 0; start.size() < enough && (letter = take()) != EOF && letter != '\n';) {
    start += static_cast<char>(letter);
  }
  return start;
}

// After its opening brace.
std::string RequestReader::take_object() {
  std::string text = "{";
  bool in_string = false;
  bool is_escaped = false;
  for (size_t depth = 1; depth > 0;) {
    const int letter = take();
    if (letter == EOF) refuse("the request that begins here has no closing brace");
    if (letter == '\n' && in_string) {
      refuse("the request that begins here has a line break inside a string, or lacks a quote");
    }
    if (letter > '~' && !in_string) {
      refuse(
          "the request that begins here has a character that JSON allows only inside a string, "
          "such as a curly quote or a no-break space");
    }
    if (text.size() == most_request_bytes) {
      refuse(fmt::format("a request may have at most {} MB", most_request_bytes / megabyte));
    }
    text += static_cast<char>(letter);
    if (std::exchange(is_escaped, false)) continue;
    is_escaped = in_string && letter == '\\';
    if (letter == '"') in_string = !in_string;
    if (letter == '{' && !in_string) ++depth;
    if (letter == '}' && !in_string) --depth;
  }
  return text;
}

// Takes the opening brace. False at the end.
bool RequestReader::find_request() {
  constexpr size_t mark_bytes = 3;  // Of a byte-order mark, an arrow and a fence alike.
  bool is_answer = false;
  for (std::string mark;;) {
    if (mark.empty()) first_line_ = line_;
    const int letter = take();
    const bool is_gap = letter == ' ' || letter == '\t' || letter == '\n';
    if (mark.empty() && letter == EOF) return false;
    if (mark.empty() && is_gap) continue;
    if (mark.empty() && letter == '{') {
      if (!std::exchange(is_answer, false)) return true;
      take_object();
      continue;
    }
    const bool has_ended = letter == EOF || letter == '\n';
    if (!has_ended) mark += static_cast<char>(letter);
    if (!has_ended && mark.size() < mark_bytes) continue;
    if (mark == "```") {
      take_line("");
    } else if (mark == "←") {
      is_answer = true;
    } else if (mark != "→" && mark != "\xEF\xBB\xBF") {
      refuse(fmt::format("a request is a JSON object, such as {}, but this is: {}", example_request,
                         printable(has_ended ? mark : take_line(mark))));
    }
    mark.clear();
  }
}

void RequestReader::refuse(const std::string& why) const {
  throw InputError(fmt::format("{}: {}", place(), why));
}

}  // namespace actionnet::kit
