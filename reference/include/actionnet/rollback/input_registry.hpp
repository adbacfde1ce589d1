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
  duplicate,  ///< The first to arrive stands.
  late,       ///< Its tick has been simulated.
  too_early,
};
constexpr std::array<std::string_view, 5> names_of(Arrival /*tag*/) {
  return {"stored", "no_such_seat", "duplicate", "late", "too_early"};
}

/// [rollback.input-registry] Each seat's inputs by tick. It allocates once for each seat.
class InputRegistry {
 public:
  static constexpr int32_t default_capacity = 300;
  static constexpr int32_t default_ahead = 120;

  /// `now` is the last tick that has been simulated. A seat keeps its `capacity` latest inputs, at
  /// least 2. `ahead` is how far after `now` one may be, and is held below `capacity`.
  explicit InputRegistry(Tick now = {}, int32_t capacity = default_capacity,
                         int32_t ahead = default_ahead);

  Tick now() const { return now_; }
  /// The ticks up to `tick` have been simulated, so any further input for them is late.
  void seal(Tick tick) { now_ = tick; }

  Arrival store(Seat seat, Tick tick, const Input& input);
  /// For when its player leaves, so that the next one does not inherit the inputs.
  void forget(Seat seat);

  /// Null if the seat has no input for that very tick. The pointer lasts until the next `store`.
  const Input* exact(Seat seat, Tick tick) const;
  /// The seat's latest input that is not after `tick`, or else the neutral one.
  Input fallback(Seat seat, Tick tick) const;

 private:
  const TimedInput* latest_up_to(Seat seat, Tick tick) const;

  Tick now_;
  int32_t capacity_;
  int32_t ahead_;
  std::array<RingBuffer<TimedInput>, limits::players> seats_;
};

}  // namespace actionnet
