#include "targets/seeds.hpp"

#include <set>

#include "adapter/layers/physics/physics_operations.hpp"

namespace actionnet::kit::targets {
namespace {

void gather_bytes(const Json& json, std::set<Bytes>& found) {
  if (Hex hex; from_json(json, hex)) found.insert(hex.bytes);
  if (!json.is_structured()) return;
  for (const Json& item : json) gather_bytes(item, found);
}

}  // namespace

const Suite& golden_vectors(const std::string& layer) {
  static std::map<std::string, Suite> suites;
  if (!suites.contains(layer)) suites[layer] = load_suite(SOURCE_DIR "/vectors/v1/" + layer);
  return suites[layer];
}

std::vector<Bytes> golden_bytes(const std::string& layer, std::string_view op,
                                std::string_view magic) {
  std::set<Bytes> found;
  for (const Case& golden : golden_vectors(layer).cases) {
    for (const Step& step : golden.steps) {
      if (step.op.starts_with(op)) gather_bytes(step.args, found);
    }
  }
  std::erase_if(found, [&](const Bytes& bytes) { return !text_of(bytes).starts_with(magic); });
  return {found.begin(), found.end()};
}

std::vector<World> golden_worlds() {
  std::vector<World> worlds;
  for (const char* layer : {"physics", "shapes", "joints", "character"}) {
    for (const Case& golden : golden_vectors(layer).cases) {
      const Step& step = golden.steps.front();
      if (PlainWorld given; step.op.ends_with(".tick") && from_json(step.args[0], given)) {
        worlds.push_back(world_from(given));
      }
    }
  }
  return worlds;
}

}  // namespace actionnet::kit::targets
