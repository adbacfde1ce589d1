#include <algorithm>
#include <vector>

#include "adapter/layer_list.hpp"
#include "adapter/layers.hpp"

namespace actionnet::kit {
namespace {

void insert_layer(std::vector<Layer>& layers, const Layer& layer) {
  const auto is_earlier = [&](const Layer& other) { return other.order <= layer.order; };
  layers.insert(std::partition_point(layers.begin(), layers.end(), is_earlier), layer);
}

std::vector<Layer>& layer_registry() {
  static std::vector<Layer> registry = [] {
    std::vector<Layer> layers;
    for (LayerMaker* make : built_in_layers()) insert_layer(layers, make());
    return layers;
  }();
  return registry;
}

}  // namespace

std::span<const Layer> known_layers() { return layer_registry(); }

void register_layer(const Layer& layer) {
  if (layer_rank(layer.name) < known_layers().size()) {
    panic("there is already a layer called \"" + std::string(layer.name) + "\"");
  }
  insert_layer(layer_registry(), layer);
}

size_t layer_rank(std::string_view name) {
  const std::span<const Layer> layers = known_layers();
  size_t rank = 0;
  while (rank < layers.size() && layers[rank].name != name) ++rank;
  return rank;
}

Features known_features() {
  Features features = built_in_features();
  for (const Layer& layer : known_layers()) {
    features = combined(features, {.solvers = layer.solvers});
  }
  return features;
}

}  // namespace actionnet::kit
