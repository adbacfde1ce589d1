#pragma once

#include <vector>

namespace actionnet::kit {

struct Layer;
using LayerMaker = Layer();

/// One for each folder of `layers/`. The build generates it.
std::vector<LayerMaker*> built_in_layers();

}  // namespace actionnet::kit
