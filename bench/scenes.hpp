#pragma once

#include <string_view>
#include <vector>

#include "engine.hpp"

namespace actionnet::bench {

struct Scene {
  std::string_view name;
  World (*make)();
  int steps = 600;
  void (*before_step)(Engine&) = nullptr;
  bool has_peers = true;
  bool sleeps = false;  ///< If so, it is given two seconds to settle before it is timed.

  // Which measures of quality mean something here, beside the overlap.
  bool is_elastic = false;
  bool stands_still = false;
};

const std::vector<Scene>& all_scenes();

}  // namespace actionnet::bench
