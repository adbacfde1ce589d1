#pragma once

// The specification's layers. Each is described once, by the function `NAME_layer()` in the folder
// `layers/NAME/`, which the build finds.

#include <span>
#include <string_view>

#include "actionnet/world/features.hpp"

namespace actionnet::kit {

class OperationTable;

struct Layer {
  std::string_view name;
  /// Layers are ported, run and listed in this order. A layer uses only those before it.
  int order = 0;
  bool core = false;  ///< A port is checked against a core layer whether or not it claims it.
  void (*add_operations)(OperationTable& table) = nullptr;
  /// Those that it specifies. The kit then reads the states and replays that have them.
  Solvers solvers;
  /// The Markdown of its clauses, unless that is `spec/NAME.md`.
  std::string_view chapter;
};

/// In their order.
std::span<const Layer> known_layers();
/// Adds one that is not built in. Call it before anything else of the kit.
void register_layer(const Layer& layer);

/// The layer's index in `known_layers`, or the number of layers.
size_t layer_rank(std::string_view name);

/// What the kit can read: the library's features, and the solvers of every layer.
Features known_features();

}  // namespace actionnet::kit
