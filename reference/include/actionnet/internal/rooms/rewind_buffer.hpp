#pragma once

#include <cstdint>
#include <memory>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/rooms/picture.hpp"

namespace actionnet {

/// [rooms.rewind] Lag compensation: the states that a client may have drawn.
class RewindBuffer {
 public:
  /// How many ticks back a client may claim.
  explicit RewindBuffer(int32_t cap, const Solvers& solvers = Features{}.solvers)
      : cap_(cap), solvers_(solvers), kept_(2 * cap + 1) {}

  /// Each is later than the last.
  void keep(std::shared_ptr<const State> state) { kept_.append() = std::move(state); }
  bool is_empty() const { return kept_.size() == 0; }
  /// It must not be empty.
  Rewound rewind(const Moment& moment, Tick now, Seat own) const;

 private:
  const State* find(Tick tick) const;
  const State& nearest_to(int64_t claimed_age, Tick now) const;

  int32_t cap_;
  Solvers solvers_;
  RingBuffer<std::shared_ptr<const State>> kept_;
};

}  // namespace actionnet
