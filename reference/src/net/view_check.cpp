#include "view_check.hpp"

#include <utility>

#include "actionnet/internal/rollback/frame_codec.hpp"

namespace actionnet {

void frame_between(const State& start, const State& end, Frame& frame) {
  held_inputs(start, frame.inputs);
  for (SeatInput& held : frame.inputs) {
    if (const Player* player = find_player(end, held.seat)) held.input = player->input;
  }
}

void ViewCheck::begin_tick() {
  if (asked_ > 0) turn_ = (turn_ + 1) % std::exchange(asked_, 0);
}

std::optional<packets::Frames> ViewCheck::packet_for(const State& start, const State& end) {
  const int32_t count = ticks_between(start.tick, end.tick);
  if (asked_++ != turn_ || count > most_ticks_) return std::nullopt;
  frame_between(start, end, frame_);
  world_.restore(start);
  for (int32_t left = count; left > 0; --left) world_.step(frame_);
  // The result is nearly `end`, so it takes few bytes.
  write_snapshot(content_, &end, world_.state(), world_.hash(), {}, sections_);
  if (content_.bytes().size() > limits::fragment_bytes) return std::nullopt;
  return packets::Frames{shorten(start.tick), static_cast<uint8_t>(count), {content_.bytes()}};
}

}  // namespace actionnet
