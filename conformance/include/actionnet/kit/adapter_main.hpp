#pragma once

#include <vector>

#include "actionnet/world/game.hpp"

namespace actionnet::kit {

/// The games must outlive any function or object that receives this list.
using Games = std::vector<const Game*>;

/// A complete adapter (the program through which the kit tests an implementation) for `games` and
/// the sample games. Link `actionnet::adapter`.
///
///     int main(int argc, char** argv) {
///       const Sumo sumo;
///       return actionnet::kit::adapter_main(argc, argv, {&sumo});
///     }
int adapter_main(int argc, char** argv, const Games& games = {});

}  // namespace actionnet::kit
