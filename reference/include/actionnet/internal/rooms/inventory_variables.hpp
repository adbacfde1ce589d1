#pragma once

// [rooms.slots] Writing the variables that hold inventories. These check nothing.

#include "actionnet/rooms/inventory.hpp"

namespace actionnet {

void write_stacks(const Inventories& inventories, Controls& controls, BodyId body,
                  const Stacks& stacks);
void write_open_bodies(const Inventories& inventories, Controls& controls, Seat seat,
                       const Inventories::OpenBodies& bodies);

}  // namespace actionnet
