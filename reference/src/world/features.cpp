#include <algorithm>

#include "actionnet/internal/physics/geometry.hpp"
#include "actionnet/world/features.hpp"
#include "actionnet/world/schema.hpp"

namespace actionnet {
bool Features::has(const Solver& solver) const {
  return std::find(solvers.begin(), solvers.end(), &solver) != solvers.end();
}

bool Features::has(ShapeKind kind) const { return first_revision_with(kind) <= solver_revision; }

Features built_in_features() { return {newest_solver_revision, {&rigid_body_solver()}}; }

Features combined(Features first, const Features& second) {
  first.solver_revision = std::max(first.solver_revision, second.solver_revision);
  for (const Solver* solver : second.solvers) {
    if (!first.has(*solver)) first.solvers.push_back(solver);
  }
  return first;
}

Features features_of(const Schema& schema) { return {schema.settings.solver, schema.solvers}; }

}  // namespace actionnet
