#pragma once

// [physics.limits] Each function finds the first field that is past its limit.

#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/physics/forces.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// It does not check the id. `revision` is that of the body's world, and `compound` is the body's
/// geometry there.
[[nodiscard]] RangeCheck check_body(const Body& body, uint8_t revision = newest_solver_revision,
                                    const Compound* compound = nullptr);
[[nodiscard]] RangeCheck check_load(const Load& load);
[[nodiscard]] RangeCheck check_settings(const Settings& settings,
                                        uint8_t newest_revision = newest_solver_revision);

/// [shapes.commands] Fails in a world of revision 1. `what` needs revision 2: "a joint".
[[nodiscard]] Refusal check_revision(const World& world, std::string_view what);
/// [shapes.legal] It checks only the ranges. `make_compound` also checks the outline's form.
[[nodiscard]] RangeCheck check_collider(const Collider& collider);
/// [joints.legal] It must be a unit vector, apart from rounding.
void check_direction(std::string_view field, Direction direction, RangeCheck& check);
/// [joints.legal] It checks neither the id nor the bodies.
[[nodiscard]] RangeCheck check_joint_fields(const Joint& joint, bool is_a_static, bool is_b_static);
/// [joints.legal] It does not check the id.
[[nodiscard]] Refusal check_joint(const World& world, const Joint& joint);
/// [character.settings]
[[nodiscard]] RangeCheck check_character_settings(const CharacterSettings& settings);

}  // namespace actionnet
