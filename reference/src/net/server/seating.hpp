#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "actionnet/world/commands.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [net.spawn] Which seats are taken, and who joins and leaves on the next tick.
class Seating {
 public:
  /// The state's players keep their seats until they are released.
  Seating(const State& state, int32_t seats) : seats_(seats) {
    for (const Player& player : state.players) taken_ |= bit_for(player.seat);
  }

  bool is_taken(Seat seat) const {
    return seat_numbered(raw(seat)) != Seat::none && (taken_ & bit_for(seat)) != 0;
  }
  bool is_full() const { return std::countr_one(taken_) >= seats_; }

  /// The lowest that is free. Its player does not join.
  std::optional<Seat> reserve() {
    if (is_full()) return std::nullopt;
    const Seat seat = seat_numbered(std::countr_one(taken_) + 1);
    taken_ |= bit_for(seat);
    return seat;
  }
  void free(Seat seat) { taken_ &= ~bit_for(seat); }

  /// [net.tick]
  void join(Seat seat) { joining_ |= bit_for(seat); }
  /// [net.tick] A seat that has not joined yet neither joins nor leaves.
  void leave(Seat seat) {
    if ((joining_ & bit_for(seat)) == 0) leaving_ |= bit_for(seat);
    joining_ &= ~bit_for(seat);
  }

  std::optional<Seat> take() {
    const std::optional<Seat> seat = reserve();
    if (seat) join(*seat);
    return seat;
  }
  void release(Seat seat) {
    leave(seat);
    free(seat);
  }

  /// [net.tick]
  void begin_tick(Frame& frame) {
    list(std::exchange(leaving_, 0), frame.leaves);
    list(std::exchange(joining_, 0), frame.joins);
  }

 private:
  static uint64_t bit_for(Seat seat) { return uint64_t{1} << (raw(seat) - 1); }
  // [net.tick]
  static void list(uint64_t bits, std::vector<Seat>& seats) {
    seats.clear();
    for (; bits != 0; bits &= bits - 1) seats.push_back(seat_numbered(std::countr_zero(bits) + 1));
  }

  int32_t seats_;
  uint64_t taken_ = 0;
  uint64_t joining_ = 0;
  uint64_t leaving_ = 0;
};

}  // namespace actionnet
