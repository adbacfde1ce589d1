#pragma once

// Where two replays part, or a replay and a build.

#include <string>
#include <vector>

#include "replays/playback.hpp"

namespace actionnet::kit {

struct Comparison {
  bool agree = false;
  std::string text;  ///< Lines for a person.
};

/// A replay holds only a hash for most ticks. The states behind them come from its keyframes, or
/// from whichever of `oracles` gives the same hashes.
Comparison compare_replays(const ReplayFile& a, const ReplayFile& b, std::vector<Oracle> oracles);

/// [net.report] How a client's state differed from the server's, and which of them `oracles` give.
Comparison explain_report(const ReplayFile& report, std::vector<Oracle> oracles);

/// For an oracle whose first wrong hash is at `position`: how its state differs there, if that can
/// be found, and otherwise at the next keyframe.
std::string explain_desync(const ReplayFile& file, Oracle& oracle, size_t position);

}  // namespace actionnet::kit
