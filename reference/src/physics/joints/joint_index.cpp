#include "actionnet/internal/physics/joints/joint_index.hpp"

namespace actionnet {

void JointIndex::update(const SharedList<Joint>& joints) {
  if (joints_.shares_with(joints)) return;
  // Games change a motor's speed in every tick, and seldom what is joined to what.
  const bool joins_the_same = std::equal(
      joints_.all().begin(), joints_.all().end(), joints.all().begin(), joints.all().end(),
      [](const Joint& x, const Joint& y) { return x.a == y.a && x.b == y.b; });
  joints_ = joints;
  if (joins_the_same) return;
  ends_.clear();
  for (uint32_t place = 0; place < joints.all().size(); ++place) {
    const Joint& joint = joints.all()[place];
    ends_.push_back({joint.a, joint.b, place});
    ends_.push_back({joint.b, joint.a, place});
  }
  std::sort(ends_.begin(), ends_.end());
}

bool JointIndex::forbids_contact(BodyId x, BodyId y) const {
  auto end = std::lower_bound(ends_.begin(), ends_.end(), End{x, y});
  for (; end != ends_.end() && end->body == x && end->other == y; ++end) {
    if (!joints()[end->place].collide) return true;
  }
  return false;
}

}  // namespace actionnet
