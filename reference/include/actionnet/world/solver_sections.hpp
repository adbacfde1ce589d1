#pragma once

#include <memory>
#include <utility>

namespace actionnet {

/// What the solvers other than the rigid bodies' keep in a state. It is a plain value, and costs
/// one null pointer in a game that has no such solver.
class SolverSections {
 public:
  struct Impl;

  SolverSections() = default;
  SolverSections(const SolverSections& other) { *this = other; }
  SolverSections(SolverSections&& other) noexcept = default;
  SolverSections& operator=(SolverSections&& other) noexcept = default;
  /// It reuses the memory that this has.
  SolverSections& operator=(const SolverSections& other) {
    if (impl_ != other.impl_) assign(other);
    return *this;
  }

  friend bool operator==(const SolverSections& a, const SolverSections& b) {
    return a.impl_ == b.impl_ || a.equals(b);
  }

 private:
  void assign(const SolverSections& other);
  bool equals(const SolverSections& other) const;

  std::shared_ptr<Impl> impl_;  // Never shared; this pointer can destroy an incomplete type.
};

}  // namespace actionnet
