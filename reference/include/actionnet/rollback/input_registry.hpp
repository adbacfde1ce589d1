#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/world/input.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

struct TimedInput {
  Tick tick{};
  Input input;

  static constexpr auto fields() {
    return field_list(Field{"tick", &TimedInput::tick}, Field{"input", &TimedInput::input});
  }
};

enum class Arrival : uint8_t {
  stored,
  no_such_seat,
  duplicate,  ///< The input that arrived first is kept.
  late,       ///< The input's tick has already been simulated.
  too_early,
};
constexpr std::array<std::string_view, 5> names_of(Arrival /*tag*/) {
  return {"stored", "no_such_seat", "duplicate", "late", "too_early"};
}

/// [rollback.input-registry] Stores each seat's inputs by tick. Allocates once per seat.
class InputRegistry {
 public:
  static constexpr int32_t default_capacity = 300;
  static constexpr int32_t default_ahead = 120;

  /// `now` is the last simulated tick. Each seat keeps its latest `capacity` inputs, and at least
  /// 2. An input may be up to `ahead` ticks after `now`; `ahead` is clamped to less than
  /// `capacity`.
  explicit InputRegistry(Tick now = {}, int32_t capacity = default_capacity,
                         int32_t ahead = default_ahead);

  Tick now() const { return now_; }
  /// Marks the ticks up to `tick` as simulated, so any further input for them is late.
  void seal(Tick tick) { now_ = tick; }

  Arrival store(Seat seat, Tick tick, const Input& input);
  /// Call this when a player leaves, so that the seat's next player does not inherit the inputs.
  void forget(Seat seat);

  /// Null if the seat has no input for exactly that tick. The pointer is valid until the next
  /// `store`.
  const Input* exact(Seat seat, Tick tick) const;
  /// The seat's latest input at or before `tick`, or the neutral input if there is none.
  Input fallback(Seat seat, Tick tick) const;

 private:
  const TimedInput* latest_up_to(Seat seat, Tick tick) const;

  Tick now_;
  int32_t capacity_;
  int32_t ahead_;
  std::array<RingBuffer<TimedInput>, limits::players> seats_;
};

}  // namespace actionnet
