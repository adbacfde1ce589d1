#pragma once

// [world.sections] A state is a list of sections. Encoding, hashing, deltas, differences and views
// each walk that list, and know nothing of what is in it.

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "actionnet/internal/base/bits.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t sections = 64;  ///< In one state.
}

class Comparison;
class Visibility;

/// `differences` makes one pass over the sections for each of these, in this order, so that causes
/// come before their usual effects.
enum class ComparePass : uint8_t {
  tick,
  settings,
  players,
  variables,
  objects,  ///< Bodies, and the records of any other solver.
  body_variables,
  contacts,
  counters,
};

/// [wire.snapshot] What a delta is written relative to.
struct DeltaBase {
  const State& state;
  int32_t age;  ///< In ticks; 0 for a full snapshot.
  const Features& features;
};

/// [rooms.view] One viewer's state, while it is being made. The sections fill it in their order.
struct StateView {
  const Visibility& visibility;
  const State& whole;
  const State& last;  ///< The viewer's last. A list that has not changed is shared with it.
  /// The ids of the bodies in `last`, in order. `InterestIndex::select` makes them this view's.
  std::vector<BodyId>& shown;
  /// Those bodies in `whole`, if the game hides any.
  std::optional<std::span<const Body* const>> bodies;
  State& state;
  /// Whether a contact or an overlap of `whole` may name a body that has been removed.
  bool has_pairs_of_removed_bodies = false;
};

/// [joints.view] A joint is shown if both its bodies are.
inline bool is_shown(const Joint& joint, const StateView& view) {
  return std::binary_search(view.shown.begin(), view.shown.end(), joint.a) &&
         std::binary_search(view.shown.begin(), view.shown.end(), joint.b);
}

/// One section of the state. It holds no data: it says how to read and write its part of a State.
/// ListSection implements all of it for a list of records.
class Section {
 public:
  /// Sections are stored in the order of their ranks, and then of their tags. Those of release 1
  /// have the ranks below this one.
  static constexpr uint8_t first_optional_rank = 10;
  /// The rank of every SolverSection.
  static constexpr uint8_t last_rank = UINT8_MAX;

  const std::string_view tag;  ///< Four letters.
  const uint8_t rank;
  /// A state of an older revision of the rigid body solver lacks it, and so do that state's
  /// snapshots.
  const uint8_t first_revision;

  constexpr Section(std::string_view own_tag, uint8_t own_rank,
                    uint8_t revision = first_solver_revision)
      : tag(own_tag), rank(own_rank), first_revision(revision) {}
  Section(const Section&) = delete;
  Section& operator=(const Section&) = delete;

  bool belongs_in(const State& state) const {
    return first_revision <= state.world.settings.solver;
  }

  /// An empty section is left out of the encoding and the hash, so a new one changes no old state.
  virtual bool is_empty(const State& state) const = 0;

  /// [world.encoding] Appends the content, without the tag and the length.
  virtual void encode(const State& state, Bytes& out) const = 0;
  virtual void decode(ByteReader& in, State& state) const = 0;
  /// [world.hash] That of the content.
  virtual uint32_t hash(const State& state) const = 0;

  virtual void write_delta(const DeltaBase& base, const State& state, BitWriter& out) const = 0;
  /// False if the bits are malformed.
  virtual bool read_delta(const DeltaBase& base, BitReader& in, State& state) const = 0;

  virtual void compare(ComparePass pass, const State& left, const State& right,
                       Comparison& comparison) const = 0;

  /// Whether some viewer may not see all of it, whatever else the schema says.
  virtual bool hides_records() const { return false; }
  /// Replaces its part of `view.state` with what the viewer may see of `view.whole`.
  virtual void copy_visible(StateView& view) const = 0;

 protected:
  ~Section() = default;
};

constexpr bool is_stored_before(const Section* a, const Section* b) {
  return a->rank != b->rank ? a->rank < b->rank : a->tag < b->tag;
}

}  // namespace actionnet
