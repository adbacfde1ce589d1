#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "actionnet/rollback/replay.hpp"

namespace actionnet {

/// Receives each complete record as it is produced. If you append each record to a file and flush
/// it, a crash loses no earlier record.
using ByteSink = std::function<void(std::span<const uint8_t>)>;

struct RecordingOptions {
  int32_t record_ticks = 0;    ///< The most ticks that a crash can lose. 0 means one second.
  int32_t keyframe_ticks = 0;  ///< The most ticks that a seek must play. 0 means 30 seconds.
  BodyNames names;             ///< Each name is truncated to 255 bytes.
};

/// [rollback.replay] Writes a replay while the match runs.
class ReplayWriter {
 public:
  /// Recording may start at any tick of a match.
  ReplayWriter(Schema schema, const State& start, ByteSink sink,
               const RecordingOptions& options = {});
  ReplayWriter(ReplayWriter&& other) noexcept;
  ReplayWriter& operator=(ReplayWriter&& other) noexcept;
  ~ReplayWriter();

  /// Call this after every tick, with the complete frame (including the logic's commands) and the
  /// resulting state. If a tick is missed, the replay stops there and `finish` returns an error.
  void add(const Frame& frame, const State& after);
  /// The same, for a tick whose state is no longer available. This tick is never a keyframe.
  void add(const Frame& frame, uint32_t hash);

  /// Writes the remaining data, and marks the replay complete unless a tick was missed. `last` is
  /// the last state added. Passing a `witness` makes the replay a desync report ([net.report]).
  [[nodiscard]] Refusal finish(const State& last, const State* witness = nullptr);

 private:
  struct Impl;

  void write_record(uint8_t kind, const Bytes& content);
  void write_keyframe(const State& state);
  void write_ticks();

  Schema schema_;
  ByteSink sink_;
  size_t record_ticks_;
  size_t keyframe_ticks_;
  Tick tick_;
  bool is_finished_ = false;
  Refusal missed_;
  uint32_t checksum_ = 0;     // Of the last record.
  uint32_t last_hash_ = 0;    // Of the last tick that is written.
  SharedList<Body> statics_;  // Of the last keyframe.
  size_t since_keyframe_ = 0;
  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
