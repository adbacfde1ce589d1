#pragma once

#include "adapter/adapter.hpp"

namespace actionnet::kit {

/// `write_snapshot` and `read_snapshot`, in the layer that has that solver revision.
void add_snapshot_operations(Operations& operations, uint8_t revision);

}  // namespace actionnet::kit
