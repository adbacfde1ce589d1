#pragma once

#include <functional>

#include "actionnet/net/client.hpp"

namespace actionnet {

/// Changes a client's ghost and every baseline, as a bug would, to test desync recovery. `damage`
/// must leave a state legal.
void corrupt_ghost(ActionNetClient& client, const std::function<void(State&)>& damage);

}  // namespace actionnet
