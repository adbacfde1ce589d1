#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "actionnet/physics/forces.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [world.spawn] The body gets the next id, whatever id it has here.
struct Spawn {
  Body body;

  static constexpr std::string_view name = "spawn";
  static constexpr auto fields() { return std::tuple{Field{"body", &Spawn::body}}; }
};

/// [world.despawn]
struct Despawn {
  BodyId id{};

  static constexpr std::string_view name = "despawn";
  static constexpr auto fields() { return std::tuple{Field{"id", &Despawn::id}}; }
};

/// [world.set-body] Replaces every field of the body that has `body.id`.
struct SetBody {
  Body body;

  static constexpr std::string_view name = "set_body";
  static constexpr auto fields() { return std::tuple{Field{"body", &SetBody::body}}; }
};

/// [world.set-body] Nothing on the way is hit.
struct Teleport {
  BodyId id{};
  Vec2 position;
  Angle angle{};

  static constexpr std::string_view name = "teleport";
  static constexpr auto fields() {
    return std::tuple{Field{"id", &Teleport::id}, Field{"position", &Teleport::position},
                      Field{"angle", &Teleport::angle}};
  }
};

/// [world.set-body]
struct SetVelocity {
  BodyId id{};
  Vec2 velocity;
  int32_t spin = 0;

  static constexpr std::string_view name = "set_velocity";
  static constexpr auto fields() {
    return std::tuple{Field{"id", &SetVelocity::id}, Field{"velocity", &SetVelocity::velocity},
                      Field{"spin", &SetVelocity::spin}};
  }
};

/// [world.push]
struct Impulse {
  BodyId id{};
  Load load;

  static constexpr std::string_view name = "impulse";
  static constexpr auto fields() {
    return std::tuple{Field{"id", &Impulse::id}, Field{"load", &Impulse::load}};
  }
};

/// [world.push]
struct Force {
  BodyId id{};
  Load load;

  static constexpr std::string_view name = "force";
  static constexpr auto fields() {
    return std::tuple{Field{"id", &Force::id}, Field{"load", &Force::load}};
  }
};

/// [world.configure] The tick rate cannot change.
struct Configure {
  Settings settings;

  static constexpr std::string_view name = "configure";
  static constexpr auto fields() { return std::tuple{Field{"settings", &Configure::settings}}; }
};

using Command =
    std::variant<Spawn, Despawn, SetBody, Teleport, SetVelocity, Impulse, Force, Configure>;

/// [world.tick] Everything that enters one tick from outside.
struct Frame {
  std::vector<Command> commands;

  static constexpr auto fields() { return std::tuple{Field{"commands", &Frame::commands}}; }
};

/// [world.refusal] A refused command changes nothing.
[[nodiscard]] Refusal apply_command(State& state, const Command& command);

}  // namespace actionnet
