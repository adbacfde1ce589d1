#pragma once

#include <vector>

#include "actionnet/world/game.hpp"

namespace actionnet::kit {

/// They must outlive whatever they are given to.
using Games = std::vector<const Game*>;

/// The whole of an adapter that knows `games`, and the sample games. Link `actionnet::adapter`.
///
///     int main(int argc, char** argv) {
///       const Sumo sumo;
///       return actionnet::kit::adapter_main(argc, argv, {&sumo});
///     }
int adapter_main(int argc, char** argv, const Games& games = {});

}  // namespace actionnet::kit
