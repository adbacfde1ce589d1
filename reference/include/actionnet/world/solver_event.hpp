#pragma once

#include <array>
#include <cstdint>

#include "actionnet/base/fields.hpp"

namespace actionnet {

/// Something that a solver other than the rigid bodies' reports of a tick. Rules read it in
/// `after_physics`, from `Simulation::solver_events`.
struct SolverEvent {
  uint8_t solver = 0;  ///< The solver's kind of command.
  uint8_t kind = 0;    ///< The solver defines this, and the values.
  std::array<int32_t, 6> values{};

  friend bool operator==(const SolverEvent&, const SolverEvent&) = default;

  static constexpr auto fields() {
    return field_list(Field{"solver", &SolverEvent::solver}, Field{"kind", &SolverEvent::kind},
                      Field{"values", &SolverEvent::values});
  }
};

}  // namespace actionnet
