#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "actionnet/rollback/replay.hpp"

namespace actionnet {

/// Takes each whole record as it is made. Append it to a file and flush, and a crash loses nothing
/// older.
using ByteSink = std::function<void(std::span<const uint8_t>)>;

struct RecordingOptions {
  int32_t record_ticks = 0;    ///< The most that a crash can lose; 0 for a second's worth.
  int32_t keyframe_ticks = 0;  ///< The most that a seek must play; 0 for 30 seconds' worth.
  BodyNames names;             ///< Each is cut to 255 bytes.
};

/// [rollback.replay] Writes a replay as the match goes.
class ReplayWriter {
 public:
  /// It may start at any tick of a match.
  ReplayWriter(Schema schema, const State& start, ByteSink sink,
               const RecordingOptions& options = {});
  ReplayWriter(ReplayWriter&& other) noexcept;
  ReplayWriter& operator=(ReplayWriter&& other) noexcept;
  ~ReplayWriter();

  /// Call it after every tick, with the whole frame, the logic's commands included, and the state
  /// that it led to. If a tick is missed the replay stops there, and `finish` says so.
  void add(const Frame& frame, const State& after);
  /// The same, for a tick whose state is no longer at hand. It is never a keyframe.
  void add(const Frame& frame, uint32_t hash);

  /// Writes what is left, and unless a tick was missed marks the replay complete. `last` is the
  /// state that was added last. A `witness` makes it a desync report ([net.report]).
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
