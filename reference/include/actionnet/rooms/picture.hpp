#pragma once

// [rooms.rewind] What lag compensation returns.

#include <cstdint>

#include "actionnet/world/picture.hpp"

namespace actionnet {

struct Rewound {
  Picture picture;  ///< Without the client's own movers.
  /// Otherwise the claim was too old or named a state that was never sent, and this is the nearest
  /// that it may have.
  bool is_exact = false;
};

}  // namespace actionnet
