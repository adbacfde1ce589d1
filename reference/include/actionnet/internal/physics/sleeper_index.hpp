#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/strip_index.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// Finds sleepers by their bounds. In a busy world a few wake or fall asleep in every tick, so most
/// are in an index that is seldom built again, and only the latest in one that always is.
class SleeperIndex {
 public:
  /// It costs nothing unless they have changed.
  void update(const SharedList<Body>& sleepers, const SharedList<Geometry>& geometries);

  std::span<const Body> bodies() const { return sleepers_.all(); }

  /// Calls `found(place in bodies)` once for each that overlaps `bounds`.
  void each_overlapping(const Bounds& bounds, auto&& found) const {
    settled_index_.each_overlapping(bounds, [&](uint32_t i) {
      if (settled_[i].place != gone) found(settled_[i].place);
    });
    recent_index_.each_overlapping(bounds, found);
  }

 private:
  static constexpr uint32_t gone = UINT32_MAX;

  struct Settled {
    BodyId id;
    uint32_t place;
    Shape shape;
    Vec2 position;
    Angle angle;
    BodyType type;
    std::shared_ptr<const Compound> compound;  // Its number may be used again for another.
  };

  std::shared_ptr<const Compound> compound_of(const Body& body) const;

  bool match_settled();
  void settle_all();

  SharedList<Body> sleepers_;
  SharedList<Geometry> geometries_;
  std::vector<Settled> settled_;
  StripIndex settled_index_;
  StripIndex recent_index_;
};

}  // namespace actionnet
