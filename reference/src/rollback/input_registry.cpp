// [rollback.input-registry]

#include "actionnet/rollback/input_registry.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

bool is_seat(Seat seat) { return seat_numbered(raw(seat)) != Seat::none; }

}  // namespace

InputRegistry::InputRegistry(Tick now, int32_t capacity, int32_t ahead)
    : now_(now), capacity_(std::max(capacity, 2)), ahead_(std::clamp(ahead, 1, capacity_ - 1)) {}

Arrival InputRegistry::store(Seat seat, Tick tick, const Input& input) {
  if (!is_seat(seat)) return Arrival::no_such_seat;
  if (exact(seat, tick) != nullptr) return Arrival::duplicate;
  if (ticks_between(now_, tick) <= 0) return Arrival::late;
  if (ticks_between(now_, tick) > ahead_) return Arrival::too_early;

  RingBuffer<TimedInput>& inputs = seats_[raw(seat) - 1];
  if (inputs.capacity() == 0) inputs = RingBuffer<TimedInput>(capacity_);
  inputs.append() = {tick, input};
  for (size_t i = inputs.size() - 1; i > 0 && ticks_between(tick, inputs[i - 1].tick) > 0; --i) {
    std::swap(inputs[i - 1], inputs[i]);
  }
  return Arrival::stored;
}

void InputRegistry::forget(Seat seat) {
  if (is_seat(seat)) seats_[raw(seat) - 1].truncate(0);
}

const TimedInput* InputRegistry::latest_up_to(Seat seat, Tick tick) const {
  if (!is_seat(seat)) return nullptr;
  const RingBuffer<TimedInput>& inputs = seats_[raw(seat) - 1];
  const size_t count = inputs.count_while(
      [tick](const TimedInput& kept) { return ticks_between(tick, kept.tick) <= 0; });
  return count > 0 ? &inputs[count - 1] : nullptr;
}

const Input* InputRegistry::exact(Seat seat, Tick tick) const {
  const TimedInput* latest = latest_up_to(seat, tick);
  return latest != nullptr && latest->tick == tick ? &latest->input : nullptr;
}

Input InputRegistry::fallback(Seat seat, Tick tick) const {
  const TimedInput* latest = latest_up_to(seat, tick);
  return latest != nullptr ? latest->input : Input{};
}

}  // namespace actionnet
