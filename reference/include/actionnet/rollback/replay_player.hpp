#pragma once

#include <cstddef>

#include "actionnet/rollback/replay.hpp"
#include "actionnet/world/world_manager.hpp"

namespace actionnet {

/// [rollback.replay] Plays a replay under a game's rules, and checks the hash of every tick.
class ReplayPlayer {
 public:
  /// Returns a player at the start of the replay. If the schemas differ, fails with `other_game`
  /// and names the first difference. The game and the replay must outlive the player.
  static Result<ReplayPlayer> open(const Game& game, const Replay& replay);
  static Result<ReplayPlayer> open(const Game&& game, const Replay& replay) = delete;
  static Result<ReplayPlayer> open(const Game& game, const Replay&& replay) = delete;

  const WorldManager& world() const { return world_; }
  const State& state() const { return world_.state(); }
  size_t position() const { return cursor_.position(); }
  bool at_end() const { return cursor_.at_end(); }

  /// Plays one tick. Fails with `desync` if this build's hash differs from the recorded hash.
  [[nodiscard]] Refusal step();
  /// Goes to any position, forward or back, using the nearest keyframe at or before it.
  [[nodiscard]] Refusal seek(size_t position);

 private:
  ReplayPlayer(const Game& game, const Replay& replay)
      : replay_(&replay), world_(game, replay.keyframes.front().state), cursor_(replay) {}

  const Replay* replay_;
  WorldManager world_;
  ReplayCursor cursor_;
};

/// [rollback.replay] Plays the whole replay. Succeeds if this build reproduces every tick.
[[nodiscard]] Refusal verify_replay(const Game& game, const Replay& replay);

}  // namespace actionnet
