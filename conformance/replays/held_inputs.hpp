#pragma once

#include <map>

#include "actionnet/world/commands.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet::kit {

/// [rollback.input] Follows what each player holds from frame to frame, with no need of the game.
class HeldInputs {
 public:
  explicit HeldInputs(const State& start) {
    for (const Player& player : start.players) held_[player.seat] = player.input;
  }

  const std::map<Seat, Input>& held() const { return held_; }

  /// Follows a canonical frame, and returns it without the inputs that change nothing.
  Frame follow(Frame frame) {
    for (const Seat seat : frame.leaves) held_.erase(seat);
    for (const Seat seat : frame.joins) held_.emplace(seat, Input{});
    std::vector<SeatInput> changes;
    for (const SeatInput& given : frame.inputs) {
      const auto found = held_.find(given.seat);
      if (found == held_.end() || found->second == given.input) continue;
      found->second = given.input;
      changes.push_back(given);
    }
    frame.inputs = std::move(changes);
    return frame;
  }

 private:
  std::map<Seat, Input> held_;
};

}  // namespace actionnet::kit
