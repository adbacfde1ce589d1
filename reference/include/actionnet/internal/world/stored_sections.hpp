#pragma once

// What is inside a SolverSections.

#include <memory>
#include <span>
#include <vector>

#include "actionnet/internal/world/section.hpp"

namespace actionnet {

/// The records of one SolverSection in one state.
class StoredSection {
 public:
  explicit StoredSection(const Section& own) : section(&own) {}
  virtual ~StoredSection() = default;

  const Section* section;

  virtual bool is_empty() const = 0;
  /// [world.legal] The records are in the order of their keys, and not too many for a snapshot.
  virtual Refusal check() const = 0;
  virtual std::unique_ptr<StoredSection> clone() const = 0;
  // `other` is of the same section.
  virtual void assign(const StoredSection& other) = 0;
  virtual bool equals(const StoredSection& other) const = 0;
};

struct SolverSections::Impl {
  /// In the order in which they are encoded. A section that is not here is empty.
  std::vector<std::unique_ptr<StoredSection>> stored;

  static std::span<const std::unique_ptr<StoredSection>> all_in(const SolverSections& sections) {
    if (!sections.impl_) return {};
    return sections.impl_->stored;
  }
  /// Null if it is not there.
  static StoredSection* find(const SolverSections& sections, const Section& section);
  static StoredSection& add(SolverSections& sections, std::unique_ptr<StoredSection> added);
};

}  // namespace actionnet
