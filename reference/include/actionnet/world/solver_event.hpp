#pragma once

#include <array>
#include <cstdint>

#include "actionnet/base/fields.hpp"

namespace actionnet {

/// An event from a solver other than the rigid body solver. Rules read these in `after_physics`,
/// from `Controls::solver_events`.
struct SolverEvent {
  uint8_t solver = 0;  ///< The solver's command kind.
  uint8_t kind = 0;    ///< The solver defines the meaning of `kind` and `values`.
  std::array<int32_t, 6> values{};

  friend bool operator==(const SolverEvent&, const SolverEvent&) = default;

  static constexpr auto fields() {
    return field_list(Field{"solver", &SolverEvent::solver}, Field{"kind", &SolverEvent::kind},
                      Field{"values", &SolverEvent::values});
  }
};

}  // namespace actionnet
