#pragma once

// The rule check for a game that hides anything, whose true frames would reveal what is hidden.
// Both sides play one peer's view instead, with inputs that the peer can work out from its
// snapshots.

#include <cstdint>
#include <optional>

#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/world/world_manager.hpp"

namespace actionnet {

/// The frame of every tick from one view to the next: the players of `start`, with their inputs in
/// `end`.
void frame_between(const State& start, const State& end, Frame& frame);

/// The server's side. It costs as much as the ticks that it plays, so the peers take turns.
class ViewCheck {
 public:
  /// The game must outlive this. Views that are more than `most_ticks` apart are not checked.
  ViewCheck(const Game& game, int32_t most_ticks)
      : most_ticks_(most_ticks), sections_(features_of(game.schema())), world_(game, {}) {}

  /// After each tick.
  void begin_tick();
  /// Nothing unless it is this peer's turn, and the result fits a packet. It lasts until the next.
  std::optional<packets::Frames> packet_for(const State& start, const State& end);

 private:
  int32_t most_ticks_;
  SectionTable sections_;
  size_t asked_ = 0;  // In this tick.
  size_t turn_ = 0;
  // Kept for their memory.
  WorldManager world_;
  Frame frame_;
  BitWriter content_;
};

}  // namespace actionnet
