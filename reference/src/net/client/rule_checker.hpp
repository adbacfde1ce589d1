#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/world/world_manager.hpp"
#include "evidence.hpp"
#include "net/baselines.hpp"

namespace actionnet {

/// With `state` replication every snapshot corrects the client, so rules that differ from the
/// server's would never show. This plays the server's frames from one snapshot, and compares the
/// result with the next; or in a game that hides anything, with that of the server's ViewCheck.
class RuleChecker {
 public:
  struct Mismatch {
    Evidence evidence;
    const State* servers;  ///< It lasts until the next check.
  };

  /// The game must outlive this.
  explicit RuleChecker(const Game& game)
      : has_views_(hides_anything(game.schema())),
        world_(game, {}),
        reader_(features_of(game.schema())) {}

  /// Keeps them until both of their snapshots have come.
  void take(const packets::Frames& frames, Tick ghost);
  /// Checks all that it now can. After a mismatch it rests for a second's ticks.
  std::optional<Mismatch> check(const Baselines& baselines);
  /// No state up to that tick is checked from.
  void pass_over(Tick tick) { first_base_ = tick_after(tick); }

  int64_t checked_ticks() const { return checked_ticks_; }

 private:
  struct Waiting {
    Tick base{};
    uint8_t count = 0;  // 0 once it has been used.
    Bytes bytes;
  };

  struct Interval {
    const Waiting& frames;
    const State& start;
    const State& end;
  };

  // What the server's rules gave. Null if the packet's bytes make no sense.
  const State* servers_result(const Interval& interval);
  Evidence evidence_of(const Interval& interval);
  // Leaves the result in `world_`.
  void play(const Interval& interval, std::vector<Evidence::Step>* steps);

  bool has_views_;
  RingBuffer<Waiting> waiting_{8};
  std::optional<Tick> first_base_;
  int64_t checked_ticks_ = 0;
  // Kept for their memory.
  WorldManager world_;
  FrameChecker decoder_;
  SnapshotReader reader_;
  Frame frame_;
};

}  // namespace actionnet
