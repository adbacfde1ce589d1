#pragma once

#include "adapter/layers.hpp"

namespace actionnet::kit {

/// It is not built in, since it needs libsodium. Pass it to `register_layer`.
Layer sealing_layer();

}  // namespace actionnet::kit
