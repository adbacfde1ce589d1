#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "actionnet/base/error.hpp"
#include "actionnet/math/vector.hpp"

namespace actionnet {

/// A field, and the range that it must lie in, in the field's own unit.
struct RangeViolation {
  std::string_view field;
  int64_t value = 0;
  int64_t low = 0;
  int64_t high = 0;
  std::string_view reason;  ///< Why the range is narrower than usual, or empty.
};

/// [physics.limits] Runs a series of range checks and keeps the first that fails.
class RangeCheck {
 public:
  void between(std::string_view field, int64_t value, int64_t low, int64_t high,
               std::string_view reason = {}) {
    if (!violation_ && (value < low || value > high)) {
      violation_ = {field, value, low, high, reason};
    }
  }
  void within(std::string_view field, int64_t value, int64_t limit, std::string_view reason = {}) {
    between(field, value, -limit, limit, reason);
  }
  template <class T>
  void within(std::string_view field, Vector<T> value, int64_t limit,
              std::string_view reason = {}) {
    within(field, value.x, limit, reason);
    within(field, value.y, limit, reason);
  }

  const std::optional<RangeViolation>& violation() const { return violation_; }
  Refusal refusal() const;

 private:
  std::optional<RangeViolation> violation_;
};

}  // namespace actionnet
