#pragma once

// [world.sections]

#include <span>

#include "actionnet/internal/world/stored_sections.hpp"

namespace actionnet {

/// The sections that a state may have under some features, in the order in which they are stored.
class SectionTable {
 public:
  explicit SectionTable(const Features& features);

  const Features& features() const { return features_; }
  std::span<const Section* const> all() const { return {sections_.begin(), sections_.size()}; }
  // [wire.snapshot] A snapshot has the first of these before its effects, and the second after
  // them.
  std::span<const Section* const> released() const { return all().first(released_); }
  std::span<const Section* const> optional() const { return all().subspan(released_); }

 private:
  Features features_;
  // Not a vector, so that a static table is never destroyed before its last use.
  ShortList<const Section*, limits::sections> sections_;
  size_t released_ = 0;
};

/// The table of `Features{}`.
const SectionTable& released_sections();

/// The sections that belong to no solver: CORE, SETS, PLAY and VARS.
std::span<const Section* const> core_sections();
/// Those and the rigid bodies', in order. They are members of every State.
std::span<const Section* const> member_sections();

/// Calls `visit(section)`, in order, for each section that may not be empty in this state.
void for_each_section(const State& state, auto visit) {
  for (const Section* section : member_sections()) visit(*section);
  for (const auto& stored : SolverSections::Impl::all_in(state.sections)) visit(*stored->section);
}

/// `decode_state` without its `check_state`, for a caller that has something to add first.
Result<State> decode_sections(std::span<const uint8_t> bytes, const Features& features);
/// With no checksum and no limits, to show what a faulty port wrote. Never step the result.
Result<State> decode_state_unchecked(std::span<const uint8_t> bytes,
                                     const Features& features = built_in_features());

}  // namespace actionnet
