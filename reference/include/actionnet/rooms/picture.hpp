#pragma once

// [rooms.rewind] What lag compensation returns.

#include <cstdint>

#include "actionnet/world/picture.hpp"

namespace actionnet {

struct Rewound {
  Picture picture;  ///< Excludes the client's own moving bodies.
  /// False if the claimed moment was too old or named a state that was never sent. `picture` is
  /// then the nearest one that the client is allowed.
  bool is_exact = false;
};

}  // namespace actionnet
