#pragma once

#include <memory>
#include <utility>

namespace actionnet {

/// The part of a state that belongs to solvers other than the rigid body solver. It is a plain
/// value. In a game with no such solver it costs one null pointer.
class SolverSections {
 public:
  struct Impl;

  SolverSections() = default;
  SolverSections(const SolverSections& other) { *this = other; }
  SolverSections(SolverSections&& other) noexcept = default;
  SolverSections& operator=(SolverSections&& other) noexcept = default;
  /// Reuses this object's memory.
  SolverSections& operator=(const SolverSections& other) {
    if (impl_ != other.impl_ && this != &other) assign(other);
    return *this;
  }

  friend bool operator==(const SolverSections& a, const SolverSections& b) {
    return a.impl_ == b.impl_ || a.equals(b);
  }

 private:
  void assign(const SolverSections& other);
  bool equals(const SolverSections& other) const;

  std::shared_ptr<Impl> impl_;  // Never shared; a shared_ptr can destroy an incomplete type.
};

}  // namespace actionnet
