#include "adapter/adapter.hpp"

#include <istream>
#include <ostream>

namespace actionnet::kit {
namespace {

Answer hello(const Json& /*args*/) {
  return {{{"name", "actionnet-reference"},
           {"version", ACTIONNET_VERSION},
           {"platform", ACTIONNET_PLATFORM},
           {"layers", {"math", "physics", "world"}}}};
}

}  // namespace

Adapter::Adapter() {
  operations_["hello"] = hello;
  add_math_operations(operations_);
  add_physics_operations(operations_);
  add_world_operations(operations_);
}

Answer Adapter::perform(std::string_view op, const Json& args) {
  const auto found = operations_.find(op);
  if (found == operations_.end()) return {{}, "unsupported"};
  if (!args.is_array() && !args.is_null()) return bad_request("\"args\" must be an array");
  return found->second(args);
}

std::string Adapter::reply_to(std::string_view line) {
  const Json request = parse_json(line).value_or(Json{});
  std::string op;
  Answer answer =
      from_json(member(request, "op"), op)
          ? perform(op, member(request, "args"))
          : bad_request(R"(a request is one line of JSON, such as {"id":1,"op":"hello"})");
  Json reply{{"id", member(request, "id")}};
  if (answer.error.empty()) {
    reply["ok"] = std::move(answer.ok);
  } else {
    reply["error"] = answer.error;
    if (!answer.message.empty()) reply["message"] = answer.message;
  }
  return dump(reply);
}

void Adapter::serve(std::istream& in, std::ostream& out) {
  for (std::string line; std::getline(in, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    out << reply_to(line) << '\n' << std::flush;
  }
}

}  // namespace actionnet::kit
