#pragma once

// The rooms layer's operations that have files of their own.

#include "adapter/layers/net/net_sides.hpp"

namespace actionnet::kit {

void add_view_operations(Operations& operations, const Games& games);
void add_member_operations(Operations& operations, const Sides& sides, const Games& games);

}  // namespace actionnet::kit
