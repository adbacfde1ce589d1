#include "adapter/adapter.hpp"

#include <istream>
#include <ostream>

#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer other_specification() {
  return {{}, "unknown_version", "it implements version " + std::to_string(spec_version)};
}

Answer hello(const std::string& name, const Games& games) {
  std::vector<GameId> ids;
  for (const Game* game : games) ids.push_back(id_of(game->schema()));
  return {{{"name", name},
           {"version", ACTIONNET_VERSION},
           {"platform",
            ACTIONNET_PLATFORM ", " + std::string(name_of(default_code_path())) + " code path"},
           {"layers", list_of(known_layers(), [](const Layer& layer) { return layer.name; })},
           {"games", to_json(ids)}}};
}

}  // namespace

Answer wrong_argument(const Json& args, size_t index, FormTest has_form) {
  const std::string part = wrong_part_of(args[index], has_form);
  return bad_request("argument " + std::to_string(index + 1) + " has the wrong form" +
                     (part.empty() ? "" : ": " + part + " is unknown, or has a wrong value"));
}

std::string reply_line(const Json& id, Answer answer) {
  Json reply{{"id", id}};
  if (answer.error.empty()) {
    reply["ok"] = std::move(answer.ok);
  } else {
    reply["error"] = answer.error;
    if (!answer.message.empty()) reply["message"] = answer.message;
  }
  return dump(reply);
}

Adapter::Adapter(const Games& own_games, const std::string& name) {
  OperationTable table;
  const Games& games = table.games = with_sample_games(own_games);
  for (const Layer& layer : known_layers()) layer.add_operations(table);
  operations_ = std::move(table.operations);
  operations_["hello"] = [name, games](const Json& /*args*/) { return hello(name, games); };
  state_of_ = [worlds = table.handles<OpenWorld>()](const std::string& handle) {
    const OpenWorld* world = worlds.find(handle);
    return world != nullptr ? &world->manager.state() : nullptr;
  };
}

Answer Adapter::perform(std::string_view op, const Json& args) {
  const auto found = operations_.find(op);
  if (found == operations_.end()) return {{}, "unsupported"};
  if (!args.is_array() && !args.is_null()) return bad_request("\"args\" must be an array");
  return found->second(args);
}

std::vector<std::string_view> Adapter::operation_names() const {
  std::vector<std::string_view> names;
  names.reserve(operations_.size());
  for (const auto& [name, operation] : operations_) names.push_back(name);
  return names;
}

std::string Adapter::reply_to(std::string_view line) {
  const Json request = parse_json(line).value_or(Json{});
  std::string op;
  Answer answer =
      from_json(member(request, "op"), op)
          ? perform(op, member(request, "args"))
          : bad_request(R"(a request is one line of JSON, such as {"id":1,"op":"hello"})");
  if (const Json& spec = member(request, "spec"); !spec.is_null() && spec != spec_version) {
    answer = other_specification();
  }
  return reply_line(member(request, "id"), std::move(answer));
}

void Adapter::serve(std::istream& in, std::ostream& out) {
  for (std::string line; std::getline(in, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    out << reply_to(line) << '\n' << std::flush;
  }
}

}  // namespace actionnet::kit
