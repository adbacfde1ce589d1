#pragma once

#include "actionnet/internal/games/drill.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {

/// The game that `shapes.server` and `shapes.client` play.
const Drill& second_revision_drill();

/// `shapes.server` and `shapes.client`: the two sides of a match in revision 2.
void add_shape_side_operations(OperationTable& table);

}  // namespace actionnet::kit
