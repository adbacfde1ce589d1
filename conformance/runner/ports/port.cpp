#include "runner/ports/port.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace actionnet::kit {
namespace {

class ReferencePort : public Port {
 public:
  explicit ReferencePort(const Games& games) : adapter_(games) {}

  Reply ask(int64_t /*id*/, const std::string& line) override {
    return parse_line(adapter_.reply_to(line)).reply;
  }

 private:
  Adapter adapter_;
};

// A byte-order mark, a prompt, a log's "[{main}] 12:00" or a colour code may surround the reply.
std::string_view object_in(std::string_view line) {
  size_t open = line.find('{');
  while (open != std::string_view::npos && !trimmed(line.substr(open + 1, 16)).starts_with('"')) {
    open = line.find('{', open + 1);
  }
  if (open == std::string_view::npos) return {};
  const size_t close = line.rfind('}');
  return line.substr(
      open, close != std::string_view::npos && close > open ? close + 1 - open : line.size());
}

}  // namespace

std::string hello_request(int64_t id) {
  return dump({{"id", id}, {"op", "hello"}, {"spec", spec_version}});
}

std::string request_line(int64_t id, std::string_view op, const Json& args) {
  return fmt::format(R"({{"id":{},"op":{},"args":{}}})", id, dump(op), dump(args));
}

ParsedLine parse_line(std::string_view line) {
  const std::string_view text = object_in(line);
  const std::optional<Json> json = parse_json(text);
  const auto garbled = [&](std::string_view why) {
    return Reply{Delivery::garbled, {}, fmt::format("its reply {}: {}", why, printable(text, 200))};
  };
  if (!json) {
    if (text.find("\"id\"") == std::string_view::npos) return {};
    return {0, garbled("is not one line of valid JSON")};
  }
  const bool has_ok = json->contains("ok");
  const Json& error = member(*json, "error");
  int64_t id = 0;
  if (!from_json(member(*json, "id"), id)) {
    return has_ok ? ParsedLine{0, garbled("has no integer \"id\"")} : ParsedLine{};
  }
  Reply reply;
  if (error.is_null() && has_ok) {
    reply.answer.ok = member(*json, "ok");
  } else if (!from_json(error, reply.answer.error) || reply.answer.error.empty()) {
    reply = garbled(R"(has neither "ok" nor the name of an "error")");
  }
  from_json(member(*json, "message"), reply.answer.message);
  return {id, reply};
}

std::unique_ptr<Port> reference_port(const Games& games) {
  return std::make_unique<ReferencePort>(games);
}

}  // namespace actionnet::kit
