#pragma once

// [rollback.replay] Reading a replay. It needs no game; playing one does.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "actionnet/world/commands.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

inline constexpr uint16_t replay_format = 1;

/// What people call some bodies.
using BodyNames = std::map<BodyId, std::string>;

/// Places in a replay are *positions*: how many ticks have been played since its start.
struct Replay {
  struct Run {
    size_t count = 0;
    Bytes bits;
  };
  struct Keyframe {
    size_t position = 0;
    State state;
    std::vector<Run> runs;  ///< The frames from here to the next keyframe.
  };

  Schema schema;
  BodyNames names;
  std::vector<Keyframe> keyframes;  ///< The first is where it starts.
  std::vector<uint32_t> hashes;     ///< Of the state at each position, from 0.
  bool complete = false;            ///< Otherwise it was cut short, as by a crash.
  std::optional<State> witness;     ///< [net.report] The server's state, if it is a desync report.

  size_t ticks() const { return hashes.size() - 1; }
  Tick tick_at(size_t position) const {
    return tick_after(keyframes.front().state.tick, static_cast<int64_t>(position));
  }
  /// The last that is not after `position`.
  const Keyframe& keyframe_before(size_t position) const;
};

/// Whether `bytes` begin as a replay does.
bool looks_like_replay(std::span<const uint8_t> bytes);

/// Checks all of it. One that was cut short is read to its last whole record; a damaged one is
/// refused.
Result<Replay> read_replay(std::span<const uint8_t> bytes,
                           const Features& supported = built_in_features());

/// Gives a replay's frames in order, decoding one at a time.
class ReplayCursor {
 public:
  /// The replay must outlive this.
  explicit ReplayCursor(const Replay& replay, size_t position = 0);
  explicit ReplayCursor(const Replay&& replay, size_t position = 0) = delete;

  size_t position() const { return position_; }
  bool at_end() const { return position_ == replay_->ticks(); }
  /// The frame that leads to the next position, which there must be. It lasts until the next call.
  const Frame& next();

 private:
  const Replay* replay_;
  const Replay::Keyframe* keyframe_;
  size_t position_;
  size_t next_run_ = 0;
  size_t left_in_run_ = 0;
  size_t next_bit_ = 0;
  Frame frame_;
};

}  // namespace actionnet
