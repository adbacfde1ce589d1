// [shapes.mass]

#include "mass.hpp"

#include <algorithm>
#include <bit>

#include "actionnet/internal/physics/shapes/compound.hpp"

namespace actionnet {
namespace {

constexpr Q20 pi{3'294'199};
// So that a row's `turn` fits 32 bits once it is divided by 8.
constexpr int64_t highest_turn_factor = 63;

int64_t squared(Vec2 v) { return dot(v, v); }

MassElement triangle(Vec2 p, Vec2 q, Vec2 r) {
  const Vec2 sum = (q - p) + (r - p);
  return {div_trunc(cross(q - p, r - p), 2),
          p + Vec2{narrow(div_nearest(sum.x, 3)), narrow(div_nearest(sum.y, 3))},
          div_trunc(squared(q - p) + squared(r - q) + squared(p - r), 36)};
}

MassElement rectangle(Vec2 from, Vec2 to, int64_t rounding) {
  const Vec2 diagonal = to - from + along(normal_of(from, to), rounding);
  return {length(to - from) * rounding,
          from + Vec2{narrow(div_trunc(diagonal.x, 2)), narrow(div_trunc(diagonal.y, 2))},
          div_trunc(squared(to - from) + rounding * rounding, 12)};
}

// From one normal round to the next, which is at most a half turn.
MassElement sector(Vec2 vertex, Direction last, Direction next, int64_t rounding) {
  const Vec2 seen = unrotate(raw(next), last);
  const int64_t turn = raw(atan2(std::max(seen.y, 0), seen.x));
  const Q20 radians{narrow(std::max<int64_t>(div_nearest(turn * q20_one, angle_per_radian), 1))};
  const Vec2 chord = -perp(raw(next) - raw(last));
  const auto offset_of = [&](int64_t component) {
    return clamp_to(div_nearest(2 * rounding * component, 3 * int64_t{raw(radians)}),
                    narrow(rounding));
  };
  const Vec2 offset{offset_of(chord.x), offset_of(chord.y)};
  const int64_t half_square = div_trunc(rounding * rounding, 2);
  return {scale(half_square, radians), vertex + offset,
          std::max<int64_t>(half_square - squared(offset), 0)};
}

// [shapes.capsule]
Q20 turn_factor_of(shapes::Capsule capsule) {
  const Q20 v = ratio(capsule.radius(), outer_radius(capsule.shape()));
  const Q20 u{q20_one - raw(v)};
  const int64_t uu = scale(raw(u), u);
  const int64_t vv = scale(raw(v), v);
  const int64_t ends = scale(raw(v), pi);
  const int64_t moment = 8 * scale(uu + 3 * vv, u) + 3 * shift_round((2 * uu + vv) * ends, 20);
  return ratio(6 * (4 * int64_t{raw(u)} + ends), moment);
}

}  // namespace

void add_core_elements(std::span<const Vec2> vertices, std::vector<MassElement>& elements) {
  for (size_t i = 2; i < vertices.size(); ++i) {
    elements.push_back(triangle(vertices[0], vertices[i - 1], vertices[i]));
  }
}

void add_rim_elements(std::span<const Vec2> vertices, int32_t rounding,
                      std::vector<MassElement>& elements) {
  if (rounding == 0) return;
  const int64_t square = int64_t{rounding} * rounding;
  const size_t count = vertices.size();
  if (count == 1) return elements.push_back({scale(square, pi), vertices[0], div_trunc(square, 2)});
  for (size_t i = 0; i < count; ++i) {
    const Vec2 last = vertices[(i + count - 1) % count];
    const Vec2 next = vertices[(i + 1) % count];
    elements.push_back(
        sector(vertices[i], normal_of(last, vertices[i]), normal_of(vertices[i], next), rounding));
    elements.push_back(rectangle(vertices[i], next, rounding));
  }
}

MassElement combined(std::span<const MassElement> elements) {
  int64_t total = 0;
  for (const MassElement& element : elements) total += element.weight;
  // Scaled to sum to less than 2^20 plus their number, the weights keep the sums below in range.
  const int bits = std::max(static_cast<int>(std::bit_width(magnitude(total))) - 20, 0);
  const auto mean_of = [&](auto value_of) {
    int64_t weights = 0;
    int64_t sum = 0;
    for (const MassElement& element : elements) {
      weights += shift_round(element.weight, bits);
      sum += shift_round(element.weight, bits) * value_of(element);
    }
    return div_nearest(sum, weights);
  };
  const Vec2 centre{narrow(mean_of([](const MassElement& one) { return one.centre.x; })),
                    narrow(mean_of([](const MassElement& one) { return one.centre.y; }))};
  return {total, centre, mean_of([&](const MassElement& one) {
            return one.gyration + squared(one.centre - centre);
          })};
}

Q20 turn_factor_for(int32_t radius, int64_t gyration) {
  const int64_t square = int64_t{radius} * radius;
  return ratio(square, std::clamp(gyration, div_ceil(square, highest_turn_factor), square));
}

MassData mass_data_of(const Body& body, const Compound* compound) {
  MassData data = visit_shape(
      body.shape,
      [](shapes::Circle circle) {
        return MassData{{}, circle.radius, Q20{traits_of(circle.shape()).turn_factor * q20_one}};
      },
      [](shapes::Box box) {
        return MassData{
            {}, outer_radius(box.shape()), Q20{traits_of(box.shape()).turn_factor * q20_one}};
      },
      [](shapes::Capsule capsule) {
        return MassData{{}, outer_radius(capsule.shape()), turn_factor_of(capsule)};
      },
      [&](shapes::Compound /*number*/) {
        return is_dynamic(body) ? compound->mass : MassData{{}, compound->radius};
      });
  if (!can_turn(body)) data.turn_factor = {};
  return data;
}

MassData mass_data_of(const World& world, const Body& body) {
  return mass_data_of(body, find_compound(world, body));
}

}  // namespace actionnet
