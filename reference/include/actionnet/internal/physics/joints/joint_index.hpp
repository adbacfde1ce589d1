#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "actionnet/physics/world.hpp"

namespace actionnet {

/// Finds the joints of a body.
class JointIndex {
 public:
  /// It costs nothing unless they have changed.
  void update(const SharedList<Joint>& joints);

  std::span<const Joint> joints() const { return joints_.all(); }

  /// Calls `found(place in joints, the other body)` for each.
  void each_of(BodyId body, auto found) const {
    auto end = std::lower_bound(ends_.begin(), ends_.end(), End{body});
    for (; end != ends_.end() && end->body == body; ++end) found(end->place, end->other);
  }

  /// [joints.filter] Whether a joint keeps the two from colliding.
  bool forbids_contact(BodyId x, BodyId y) const;

 private:
  struct End {
    BodyId body{};
    BodyId other{};
    uint32_t place = 0;

    friend auto operator<=>(const End&, const End&) = default;  // NOLINT(*-nullptr)
  };

  SharedList<Joint> joints_;
  std::vector<End> ends_;  // Sorted.
};

}  // namespace actionnet
