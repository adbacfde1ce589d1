#pragma once

// Seeded random colliders, joints, characters and worlds of solver revision 2.

#include <vector>

#include "actionnet/world/commands.hpp"
#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

/// Star-shaped about the origin, so it never crosses itself. It may be a sliver.
std::vector<Vec2> random_polygon(Rng& rng, int32_t radius, int count, bool is_convex);
/// A legal collider within about `size` of the origin. It is a chain only if `may_be_line`.
Collider random_collider(Rng& rng, int32_t size, bool may_be_line);
/// A legal collider that is one convex piece.
Collider random_convex(Rng& rng, int32_t size, bool may_be_line);

/// For colliders that are known to be legal for the body.
BodyId put(World& world, const Body& body, const std::vector<Collider>& colliders);
JointId put(World& world, const Joint& joint);
/// A dynamic body that is made a character.
BodyId put_character(World& world, const Body& body, const CharacterSettings& settings = {});

/// A legal joint between the two, with any of its options. It is at rest, or nearly.
Joint random_joint(Rng& rng, const Body& a, const Body& b, JointKind kind);
CharacterSettings random_character_settings(Rng& rng);

/// Which layers a world or a command may use.
enum class Reach : uint8_t { shapes, joints, character };

/// Bodies of every type and shape, close enough to collide and overlap, above uneven ground.
World busy_world(Rng& rng, int count, Reach reach);
/// Such a world with nearly every number at one of its limits.
World extreme_busy_world(Rng& rng, int count, Reach reach);

/// Mostly one that the world accepts.
Command random_command(Rng& rng, const World& world, Reach reach);

}  // namespace actionnet::kit
