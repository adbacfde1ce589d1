#pragma once

// [rollback.replay] Reads replays. Reading a replay does not need its game, but playing it does.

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

/// Human-readable names for some of the bodies.
using BodyNames = std::map<BodyId, std::string>;

/// A *position* in a replay is the number of ticks played since its start.
struct Replay {
  struct Run {
    size_t count = 0;
    Bytes bits;
  };
  struct Keyframe {
    size_t position = 0;
    State state;
    std::vector<Run> runs;  ///< The frames from this keyframe to the next.
  };

  Schema schema;
  BodyNames names;
  std::vector<Keyframe> keyframes;  ///< The first keyframe is the start of the replay.
  std::vector<uint32_t> hashes;     ///< The state's hash at each position, from 0.
  bool complete = false;            ///< False if it was truncated, for example by a crash.
  std::optional<State> witness;     ///< [net.report] In a desync report, the server's state.

  size_t ticks() const { return hashes.size() - 1; }
  Tick tick_at(size_t position) const {
    return tick_after(keyframes.front().state.tick, static_cast<int64_t>(position));
  }
  /// The last keyframe at or before `position`.
  const Keyframe& keyframe_before(size_t position) const;
};

/// Whether `bytes` begin like a replay.
bool looks_like_replay(std::span<const uint8_t> bytes);

/// Validates the whole replay. A truncated replay is read up to its last complete record. A damaged
/// replay is rejected.
Result<Replay> read_replay(std::span<const uint8_t> bytes,
                           const Features& supported = built_in_features());

/// Returns a replay's frames in order, decoding one at a time.
class ReplayCursor {
 public:
  /// The replay must outlive this object.
  explicit ReplayCursor(const Replay& replay, size_t position = 0);
  explicit ReplayCursor(const Replay&& replay, size_t position = 0) = delete;

  size_t position() const { return position_; }
  bool at_end() const { return position_ == replay_->ticks(); }
  /// Returns the frame that leads to the next position. Requires `!at_end()`. The reference is
  /// valid until the next call.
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
