#pragma once

#include "adapter/handles.hpp"

namespace actionnet::kit {

/// The clock, the registries, the sampler and the predictor.
void add_prediction_operations(Operations& operations, const Worlds& worlds);

}  // namespace actionnet::kit
