#pragma once

// How well an engine plays each scene. The same code judges every engine, from its bodies' motions.

#include <functional>
#include <string>
#include <vector>

#include "engine.hpp"

namespace actionnet::bench {

/// Less is better in each.
struct Figure {
  std::string measure;
  double value = 0;
};

using EngineMaker = std::unique_ptr<Engine> (*)(const World& world);

struct Trial {
  std::string scene;
  std::function<std::vector<Figure>(EngineMaker make)> run;
};

std::vector<Trial> behaviour_trials();

}  // namespace actionnet::bench
