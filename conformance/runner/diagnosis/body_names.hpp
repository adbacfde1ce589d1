#pragma once

#include <string>

#include "actionnet/rollback/replay.hpp"

namespace actionnet::kit {

/// The name that a scenario gave it; else its blueprint's, with its owner's seat, as in "box.3";
/// else empty.
inline std::string label_of(const Body& body, const Schema& schema, const BodyNames& names) {
  if (const auto found = names.find(body.id); found != names.end()) return found->second;
  const Blueprint* blueprint = find_blueprint(schema, body.blueprint);
  if (blueprint == nullptr) return "";
  return blueprint->name + (body.owner == Seat::none ? "" : "." + std::to_string(raw(body.owner)));
}

/// `names`, and one for each other body of the state that has a blueprint.
inline BodyNames with_blueprint_names(BodyNames names, const State& state, const Schema& schema) {
  for (const Body& body : all_bodies(state.world)) {
    if (std::string name = label_of(body, schema, names); !name.empty()) {
      names[body.id] = std::move(name);
    }
  }
  return names;
}

}  // namespace actionnet::kit
