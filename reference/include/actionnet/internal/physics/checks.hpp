#pragma once

// [physics.limits] Each function finds the first field that is past its limit.

#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/physics/forces.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// It does not check the id. `revision` is that of the body's world.
[[nodiscard]] RangeCheck check_body(const Body& body, uint8_t revision = newest_solver_revision);
[[nodiscard]] RangeCheck check_load(const Load& load);
[[nodiscard]] RangeCheck check_settings(const Settings& settings,
                                        uint8_t newest_revision = newest_solver_revision);

}  // namespace actionnet
