#pragma once

// What a blueprint has besides its body: colliders, a character's settings, parts and joints.

#include "actionnet/world/commands.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [shapes.blueprints] Whether it has any of those.
bool is_extended(const Blueprint& blueprint);
/// [shapes.blueprints] The oldest revision in which all of the schema's blueprints can be spawned.
uint8_t least_revision_for(const Schema& schema);
/// [shapes.blueprints] The body, and all that it has besides.
[[nodiscard]] Refusal check_blueprint(const Schema& schema, const Blueprint& blueprint);

/// [shapes.blueprints] Adds `body`, which is the blueprint's in some place, and all that goes with
/// it. The parts and then the joints get the ids that follow. If any is refused, nothing changes.
Result<BodyId> add_blueprint_body(World& world, const Schema& schema, const Blueprint& blueprint,
                                  const Body& body);

}  // namespace actionnet
