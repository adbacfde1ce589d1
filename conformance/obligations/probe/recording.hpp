#pragma once

// The other side of the probes: switching one on, and reading what they have seen.

#include <cstdint>
#include <vector>

namespace probe {

using Number = uint32_t;
inline constexpr Number no_probe = UINT32_MAX;
inline constexpr uint64_t unreached = UINT64_MAX;

struct Reading {
  uint64_t distance = unreached;  ///< The least so far. At 0, the probe's situation has arisen.
  uint32_t count = 0;             ///< Of the times that it has arisen.
  uint32_t first_step = 0;        ///< The step in which it first did.
};

struct Probes {
  uint32_t step = 0;
  std::vector<Reading> readings;  ///< By number.
  std::vector<Number> reached;    ///< Those with a reading.
  uint64_t work = 0;              ///< The sites passed while recording, which stands for time.
  bool has_seen_watched = false;
};
extern Probes probes;

/// Call it first. `is_of_math` has an item for each probe.
void prepare(const std::vector<bool>& is_of_math);
void clear_readings();

// Between one of the next two and `stop`, the probes work. At any other time the reference runs as
// if it had none.

/// The probes of `math` are most of any tick's work, so only that layer's cases record them.
void record(bool is_of_math);
/// `watched` is a probe that is only to be seen, or `no_probe`.
void switch_on(Number probe, Number watched);
void stop();

}  // namespace probe
