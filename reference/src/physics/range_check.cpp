#include "actionnet/internal/physics/range_check.hpp"

namespace actionnet {

Refusal RangeCheck::refusal() const {
  if (!violation_) return std::nullopt;
  const auto& [field, value, low, high, reason] = *violation_;
  std::string message = std::string(field) + " is " + std::to_string(value) + ", but must be ";
  if (low > high) return Error{ErrorCode::out_of_range, message + std::string(reason)};
  message += low == high ? std::to_string(low)
                         : "from " + std::to_string(low) + " to " + std::to_string(high);
  if (!reason.empty()) message += " " + std::string(reason);
  return Error{ErrorCode::out_of_range, message};
}

}  // namespace actionnet
