#pragma once

#include <optional>

#include "actionnet/world/commands.hpp"

namespace actionnet {

/// A game's settings that do not choose a revision keep the world's, so a rebuilt game plays its
/// old replays. This is the command to give in place of `command`, if it needs that.
inline std::optional<Configure> keeping_revision(const Command& command, const World& world) {
  const auto* given = std::get_if<Configure>(&command);
  if (given == nullptr || given->settings.solver != default_solver_revision ||
      world.settings.solver == default_solver_revision) {
    return std::nullopt;
  }
  Configure kept = *given;
  kept.settings.solver = world.settings.solver;
  return kept;
}

}  // namespace actionnet
