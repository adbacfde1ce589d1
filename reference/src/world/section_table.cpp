#include <algorithm>

#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/solver.hpp"

namespace actionnet {

SectionTable::SectionTable(const Features& features) : features_(features) {
  for (const Section* section : core_sections()) sections_.push_back(section);
  for (const Solver* solver : features.solvers) {
    for (const Section* section : solver->sections()) {
      if (section->first_revision <= features.solver_revision) sections_.push_back(section);
    }
  }
  std::sort(sections_.begin(), sections_.end(), is_stored_before);
  for (const Section* section : sections_) {
    if (section->rank < Section::first_optional_rank) ++released_;
  }
}

const SectionTable& released_sections() {
  static const SectionTable table(Features{});
  return table;
}

std::span<const Section* const> member_sections() {
  static const SectionTable table({.solver_revision = newest_solver_revision});
  return table.all();
}

}  // namespace actionnet
