#include <algorithm>

#include "actionnet/internal/world/stored_sections.hpp"

namespace actionnet {

StoredSection* SolverSections::Impl::find(const SolverSections& sections, const Section& section) {
  for (const auto& one : all_in(sections)) {
    if (one->section == &section) return one.get();
  }
  return nullptr;
}

StoredSection& SolverSections::Impl::add(SolverSections& sections,
                                         std::unique_ptr<StoredSection> added) {
  if (!sections.impl_) sections.impl_ = std::make_shared<Impl>();
  auto& all = sections.impl_->stored;
  for (const auto& one : all) {
    if (one->section->tag != added->section->tag) continue;
    panic("two sections have the tag \"" + std::string(one->section->tag) +
          "\"; if one is in a header, make it inline");
  }
  const auto later = std::partition_point(all.begin(), all.end(), [&](const auto& one) {
    return is_stored_before(one->section, added->section);
  });
  return **all.insert(later, std::move(added));
}

void SolverSections::assign(const SolverSections& other) {
  if (impl_) {
    std::erase_if(impl_->stored,
                  [&](const auto& own) { return Impl::find(other, *own->section) == nullptr; });
  }
  for (const auto& theirs : Impl::all_in(other)) {
    if (StoredSection* own = Impl::find(*this, *theirs->section)) {
      own->assign(*theirs);
    } else {
      Impl::add(*this, theirs->clone());
    }
  }
}

bool SolverSections::equals(const SolverSections& other) const {
  const auto own = Impl::all_in(*this);
  const auto theirs = Impl::all_in(other);
  return std::all_of(own.begin(), own.end(),
                     [&](const auto& one) {
                       const StoredSection* same = Impl::find(other, *one->section);
                       return same != nullptr ? one->equals(*same) : one->is_empty();
                     }) &&
         std::all_of(theirs.begin(), theirs.end(), [this](const auto& one) {
           return one->is_empty() || Impl::find(*this, *one->section) != nullptr;
         });
}

}  // namespace actionnet
