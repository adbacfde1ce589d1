#pragma once

#include <cstdint>
#include <vector>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/world/commands.hpp"
#include "evidence.hpp"
#include "net/checkpoints.hpp"

namespace actionnet {

/// [net.confirm] What a client remembers of the ghost's last ticks, with `inputs` replication.
class GhostHistory {
 public:
  void begin_with(const State& whole);
  /// `frame` has led to `ghost`.
  void add(const Frame& frame, const State& ghost);

  /// The held inputs. Null unless it has that tick, and the tick is at most 256 before the last.
  const std::vector<SeatInput>* held_at(Tick tick) const;

  /// Evidence if `hash` is not that of a checkpoint that it has.
  std::optional<Evidence> check(Tick tick, uint32_t hash);

  /// `own` is the ghost of one of the ticks that it has.
  Evidence evidence_for(const State& own) const;

 private:
  struct Step {
    Frame frame;
    std::vector<SeatInput> held;
    uint32_t hash = 0;
  };

  const Step* step_at(Tick tick) const;

  Tick last_{};
  RingBuffer<Step> steps_{512};
  RingBuffer<State> checkpoints_{remembered_checkpoints};
  State agreed_;  // The last that is known to be the server's.
};

}  // namespace actionnet
