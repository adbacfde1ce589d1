#pragma once

// [wire.snapshot] A state, exactly, as its difference from an earlier one.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/internal/base/bits.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/rollback/effect_notice.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t snapshot_effects = 256;
inline constexpr int32_t snapshot_age = UINT16_MAX;
}  // namespace limits

/// Replaces what `out` has. Both states must be legal, and the baseline from 0 to 65535 ticks the
/// earlier; it is null for a whole snapshot. `hash` is the state's.
void write_snapshot(BitWriter& out, const State* baseline, const State& state, uint32_t hash,
                    std::span<const TimedEffect> effects,
                    const SectionTable& sections = released_sections());

/// Keeps its memory from one snapshot to the next.
class SnapshotReader {
 public:
  explicit SnapshotReader(const Features& features = {}) : sections_(features) {}

  const SectionTable& sections() const { return sections_; }

  [[nodiscard]] Refusal read(std::span<const uint8_t> content, const State* baseline, Tick tick);

  /// It is legal if `read` succeeded or gave `desync`, and of no use after any other error.
  const State& state() const { return state_; }
  std::span<const TimedEffect> effects() const { return effects_; }

 private:
  SectionTable sections_;
  State state_;
  std::vector<TimedEffect> effects_;
  BitWriter again_;
};

}  // namespace actionnet
