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
  bool are_active = false;  ///< Otherwise the reference runs as if it had none.
  bool are_recording = false;
  uint32_t step = 0;
  std::vector<Reading> readings;  ///< By number.
  std::vector<Number> reached;    ///< Those with a reading. Its capacity must suffice for all.

  Number switched_on = no_probe;
  Number watched = no_probe;
  bool has_seen_watched = false;

  /// Probes passed, which stands for time. Past `most_work`, the program aborts.
  uint64_t work = 0;
  uint64_t most_work = UINT64_MAX;
};

extern Probes probes;

}  // namespace probe
