#include "actionnet/rollback/replay_player.hpp"

#include <string>

namespace actionnet {
namespace {

Error past_the_end(const Replay& replay) {
  return {ErrorCode::wrong_tick,
          "the replay has only " + std::to_string(replay.ticks()) + " ticks"};
}

}  // namespace

Result<ReplayPlayer> ReplayPlayer::open(const Game& game, const Replay& replay) {
  if (Refusal refusal = check_same_schema(game.schema(), replay.schema)) return *refusal;
  return ReplayPlayer(game, replay);
}

Refusal ReplayPlayer::step() {
  if (at_end()) return past_the_end(*replay_);
  world_.step(cursor_.next());
  if (world_.hash() == replay_->hashes[position()]) return std::nullopt;
  return Error{ErrorCode::desync,
               "tick " + std::to_string(raw(state().tick)) +
                   " gives another state in this build than it did when it was recorded"};
}

Refusal ReplayPlayer::seek(size_t position) {
  if (position > replay_->ticks()) return past_the_end(*replay_);
  const Replay::Keyframe& keyframe = replay_->keyframe_before(position);
  if (position < cursor_.position() || keyframe.position > cursor_.position()) {
    world_.restore(keyframe.state);
    cursor_ = ReplayCursor(*replay_, keyframe.position);
  }
  while (cursor_.position() < position) {
    if (Refusal refusal = step()) return refusal;
  }
  return std::nullopt;
}

Refusal verify_replay(const Game& game, const Replay& replay) {
  Result<ReplayPlayer> player = ReplayPlayer::open(game, replay);
  if (!player) return player.error();
  while (!player->at_end()) {
    if (Refusal refusal = player->step()) return refusal;
  }
  return std::nullopt;
}

}  // namespace actionnet
