#pragma once

// The other side of the probes: switching one on, and reading what they have seen.

#include <cstddef>
#include <cstdint>
#include <vector>

namespace probe {

using Number = uint32_t;
inline constexpr Number no_probe = UINT32_MAX;
inline constexpr uint64_t unreached = UINT64_MAX;

struct Reading {
  uint64_t distance = unreached;  ///< The least so far. At 0, the probe's situation has arisen.
  uint32_t count = 0;             ///< Of the times that it has arisen.
};

struct Probes {
  std::vector<Reading> readings;  ///< By number.
  std::vector<Number> reached;    ///< Those with a reading.
  bool has_seen_watched = false;
};
extern Probes probes;

/// Recording is most of a run's time, so it is of only some sites. This has a flag for each probe.
using Selection = std::vector<uint8_t>;
/// Adds the probe's site.
void select(Selection& selection, Number probe);

/// Call it first.
void prepare(size_t probe_count);
void clear_readings();

// Between one of the next two and `stop`, the probes work. At any other time the reference runs as
// if it had none.

void record(const Selection& selection);
/// `watched` is a probe that is only to be seen, or `no_probe`.
void switch_on(Number probe, Number watched);
void stop();

}  // namespace probe
