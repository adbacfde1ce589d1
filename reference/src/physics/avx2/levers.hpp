#pragma once

// Where eight contacts act on their bodies.

#include "manifolds.hpp"
#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// One of the contacts' two bodies, where it was when the manifold was taken.
class ContactBodies {
 public:
  ContactBodies(Ints actor, Ints time, const Actors& actors) : places(actor) {
    const Four form = gather(actors.forms, places);
    radius_ = form.c;
    turns_ = (form.d & (trait::round | trait::fixed)) == 0;
    rolls = (form.d & (trait::round | trait::fixed)) == trait::round;
    thickness = select(has(form.d, trait::dynamic), min(form.a, form.b), INT32_MAX);
    if (all_round()) return;
    const Four pose = gather(actors.poses, places);
    centre_ = {pose.a, pose.b};
    if (!any_nonzero(time)) return;
    const Four course = gather(actors.courses, places);
    centre_ = centre_ + Vecs{scale(course.a, time), scale(course.b, time)};
  }

  /// [physics.rows] 0 for a circle or a static body.
  Ints arm(Vecs point, Vecs direction) const {
    if (all_round()) return 0;
    const Vecs lever{where(turns_, point.x - centre_.x), where(turns_, point.y - centre_.y)};
    const Reals moment = Reals(lever.x) * Reals(direction.y) - Reals(lever.y) * Reals(direction.x);
    return whole(clamp_to(nearest_quotient(moment, Reals(radius_)), q20_one));
  }

  bool all_round() const { return !any(turns_); }

  Places places;
  Mask rolls;  ///< It is a circle that can move.
  Ints thickness;

 private:
  Vecs centre_{0, 0};
  Ints radius_;
  Mask turns_;
};

/// The manifolds of eight pairs, and the arms of their points. `Count` is the most that any has.
template <int Count>
struct Levers {
  Levers(const Places& pairs, const Scene& scene)
      : link(gather(scene.pairs.links, pairs)),
        heading(gather(scene.pairs.headings, pairs)),
        normal{heading.a, heading.b},
        time(heading.d >> count_bits),
        two(has(heading.d, 2)),
        a(link.a, time, scene.actors),
        b(link.b, time, scene.actors) {
    for (int i = 0; i < Count; ++i) {
      const Four point = gather(scene.pairs.points[i], pairs);
      points[i] = {{point.a, point.b}, point.c, point.d};
      if (i == 1) points[i] = select(two, points[i], {points[0].on_a, no_point, -1});
      arms[i] = {a.arm(points[i].on_a, normal), b.arm(points[i].on_a, normal)};
    }
    if constexpr (Count == 2) arms[1] = {where(two, arms[1].a), where(two, arms[1].b)};
  }

  Ints closing(int point, const Both& x) const {
    return -opening_speed<OnePoint>(normal, arms[point], x);
  }

  /// [physics.start-gaps] Given the point's closing speed for the mean motions.
  Ints gap_at_start(int point, Ints mean_closing, int32_t tick_rate) const {
    const Ints closed = div_nearest_small(Reals(scale(mean_closing, time)), tick_rate);
    const Ints gap = select(time == 0, points[point].gap, max(points[point].gap + closed, 0));
    return point == 0 ? gap : select(two, gap, no_point);
  }

  Four link;
  Four heading;
  Vecs normal;
  Ints time;
  Mask two;
  ContactBodies a;
  ContactBodies b;
  Points points[Count];
  Arms arms[Count];
};

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
