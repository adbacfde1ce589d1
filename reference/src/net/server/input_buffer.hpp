#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/net/connection_meter.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/rollback/input_registry.hpp"

namespace actionnet {

/// [net.inputs] One peer's inputs, and the tally of those that were in time. It has no way to name
/// another's.
class InputBuffer {
 public:
  /// `now` is the server's tick. An input may be up to `early_ticks` after it.
  InputBuffer(Tick now, int32_t early_ticks)
      : registry_(now, std::max(InputRegistry::default_capacity, early_ticks + 1), early_ticks) {}

  /// How many of the last ticks in a row had no input.
  int64_t absent_ticks() const { return absent_ticks_; }

  int64_t input_ticks() const { return input_ticks_; }
  int64_t missed_ticks() const { return missed_ticks_; }

  /// [net.sequence] How far after `tick` the latest input is.
  uint8_t ahead_of(Tick tick) const {
    return static_cast<uint8_t>(
        latest_ ? std::clamp<int32_t>(ticks_between(tick, *latest_), 0, UINT8_MAX) : 0);
  }

  /// False if a later packet has come already.
  bool note_sequence(uint16_t sequence) {
    if (sequence_ && sequences_between(*sequence_, sequence) < 0) return false;
    sequence_ = sequence;
    return true;
  }

  void store(Tick last, const InputRun& inputs) {
    Tick tick = tick_after(last, -static_cast<int64_t>(inputs.size()));
    // [net.sequence] Where `missed` begins to count.
    if (!first_ && !inputs.empty()) {
      first_ = tick_after(tick);
      input_ticks_ = missed_ticks_ = std::max(ticks_between(tick, registry_.now()), 0);
    }

    for (const Input& input : inputs) {
      tick = tick_after(tick);
      const bool is_stored = registry_.store(only_seat, tick, input) == Arrival::stored;
      // [net.sequence]
      if (is_stored && (!latest_ || ticks_between(*latest_, tick) > 0)) latest_ = tick;
    }
  }

  /// For the tick that is about to run; null if it has not come.
  const Input* take(Tick tick) {
    registry_.seal(tick);
    const Input* input = registry_.exact(only_seat, tick);
    absent_ticks_ = input != nullptr ? 0 : absent_ticks_ + 1;  // [links.neutral]
    // [net.sequence]
    if (input_ticks_ > 0 || first_ == tick) {
      ++input_ticks_;
      if (input == nullptr) ++missed_ticks_;
    }
    return input;
  }

 private:
  static constexpr Seat only_seat{1};

  InputRegistry registry_;
  std::optional<uint16_t> sequence_;
  std::optional<Tick> first_;
  std::optional<Tick> latest_;
  int64_t input_ticks_ = 0;
  int64_t missed_ticks_ = 0;
  int64_t absent_ticks_ = 0;
};

}  // namespace actionnet
