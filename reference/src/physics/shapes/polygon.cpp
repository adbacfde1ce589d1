#include "polygon.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "actionnet/internal/physics/shapes/convex.hpp"

namespace actionnet {
namespace {

// [shapes.polygon] Twice the area ÷ the perimeter. For a long strip that is its width.
constexpr int32_t least_thickness = pixel / 2;

// [shapes.polygon]
Vec2 before(const Polygon& polygon, size_t i) { return polygon[(i == 0 ? polygon.size() : i) - 1]; }
Vec2 after(const Polygon& polygon, size_t i) { return polygon[(i + 1) % polygon.size()]; }

// [shapes.polygon] Positive if the path p, q, r turns toward increasing angles.
int64_t turn_of(Vec2 p, Vec2 q, Vec2 r) { return cross(q - p, r - p); }
int64_t turn_at(const Polygon& polygon, size_t i) {
  return turn_of(before(polygon, i), polygon[i], after(polygon, i));
}

// [shapes.polygon] Whether two segments share any point.
bool segments_meet(Vec2 p, Vec2 q, Vec2 r, Vec2 s) {
  const auto is_one_sided = [](int64_t x, int64_t y) {
    return (x > 0 && y > 0) || (x < 0 && y < 0);
  };
  return overlap(merge({p, p}, {q, q}), merge({r, r}, {s, s})) &&
         !is_one_sided(turn_of(p, q, r), turn_of(p, q, s)) &&
         !is_one_sided(turn_of(r, s, p), turn_of(r, s, q));
}

std::string pixels_of(Vec2 point) {
  return "(" + std::to_string(div_nearest(point.x, pixel)) + ", " +
         std::to_string(div_nearest(point.y, pixel)) + ")";
}

// [shapes.polygon]
Refusal check_simple(const Polygon& polygon) {
  const size_t count = polygon.size();
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
      if (!segments_meet(polygon[i], after(polygon, i), polygon[j], after(polygon, j))) continue;
      return Error{ErrorCode::self_intersecting,
                   "the outline crosses or touches itself: the edge from " + pixels_of(polygon[i]) +
                       " px meets the edge from " + pixels_of(polygon[j]) + " px"};
    }
  }
  return std::nullopt;
}

// [shapes.polygon]
Polygon without_straight_corners(const Polygon& polygon) {
  Polygon corners;
  for (size_t i = 0; i < polygon.size(); ++i) {
    if (turn_at(polygon, i) != 0) corners.push_back(polygon[i]);
  }
  return corners;
}

// [shapes.split] Whether the line from vertex i toward `to` begins strictly inside the polygon.
bool points_inward(const Polygon& polygon, size_t i, Vec2 to) {
  const bool is_inside_last = turn_of(before(polygon, i), polygon[i], to) > 0;
  const bool is_inside_next = turn_of(polygon[i], after(polygon, i), to) > 0;
  return turn_at(polygon, i) < 0 ? is_inside_last || is_inside_next
                                 : is_inside_last && is_inside_next;
}

// [shapes.split]
bool is_diagonal(const Polygon& polygon, size_t i, size_t j) {
  if (!points_inward(polygon, i, polygon[j]) || !points_inward(polygon, j, polygon[i])) {
    return false;
  }
  for (size_t k = 0; k < polygon.size(); ++k) {
    const size_t next = (k + 1) % polygon.size();
    if (k == i || k == j || next == i || next == j) continue;
    if (segments_meet(polygon[i], polygon[j], polygon[k], polygon[next])) return false;
  }
  return true;
}

// [shapes.split] The other end of the cut from a reflex vertex. A simple polygon always has one.
size_t best_cut(const Polygon& polygon, size_t i) {
  std::vector<std::tuple<bool, int64_t, size_t>> cuts;
  for (size_t j = 0; j < polygon.size(); ++j) {
    const Vec2 to = polygon[j];
    const bool stays_reflex = turn_of(before(polygon, i), polygon[i], to) < 0 ||
                              turn_of(polygon[i], after(polygon, i), to) < 0;
    cuts.emplace_back(stays_reflex, dot(to - polygon[i], to - polygon[i]), j);
  }
  std::sort(cuts.begin(), cuts.end());
  for (const auto& [stays_reflex, squared, j] : cuts) {
    if (is_diagonal(polygon, i, j)) return j;
  }
  panic("a simple polygon has no diagonal");
}

// [shapes.split] The vertices from `first` round to `last`.
Polygon stretch_of(const Polygon& polygon, size_t first, size_t last) {
  Polygon stretch{polygon[first]};
  for (size_t i = first; i != last; i = (i + 1) % polygon.size()) {
    stretch.push_back(after(polygon, i));
  }
  return stretch;
}

// [shapes.split] A face is on the outline if it begins or ends as an edge of the outline does.
uint8_t inner_faces_of(const Polygon& part, const Polygon& whole) {
  uint8_t faces = 0;
  for (size_t face = 0; face < part.size(); ++face) {
    const Vec2 from = part[face];
    const Vec2 to = after(part, face);
    bool is_outer = false;
    for (size_t i = 0; i < whole.size(); ++i) {
      const Vec2 p = whole[i];
      const Vec2 q = after(whole, i);
      is_outer |= (p == from || q == to) && cross(q - p, to - from) == 0;
    }
    if (!is_outer) faces = static_cast<uint8_t>(faces | 1U << face);
  }
  return faces;
}

// [shapes.split]
void split_into(const Polygon& polygon, std::vector<ConvexPart>& parts) {
  for (size_t i = 0; i < polygon.size(); ++i) {
    if (turn_at(polygon, i) >= 0) continue;
    const size_t j = best_cut(polygon, i);
    split_into(stretch_of(polygon, i, j), parts);
    return split_into(stretch_of(polygon, j, i), parts);
  }
  const Polygon corners = without_straight_corners(polygon);
  if (corners.size() <= most_convex_vertices) return parts.push_back({corners});
  split_into(stretch_of(corners, 0, corners.size() / 2), parts);
  split_into(stretch_of(corners, corners.size() / 2, 0), parts);
}

}  // namespace

// [shapes.polygon]
Result<Polygon> clean_polygon(std::span<const Vec2> points) {
  Polygon polygon(points.begin(), points.end());
  polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
  if (polygon.size() > 1 && polygon.back() == polygon.front()) polygon.pop_back();

  int64_t twice_area = 0;
  int64_t perimeter = 0;
  for (size_t i = 0; i < polygon.size(); ++i) {
    twice_area += turn_of(polygon[0], polygon[i], after(polygon, i));
    perimeter += length(after(polygon, i) - polygon[i]);
  }
  const bool is_flat = without_straight_corners(polygon).empty();
  if (Refusal refusal = is_flat ? Refusal{} : check_simple(polygon)) return *refusal;
  if (is_flat || static_cast<int64_t>(magnitude(twice_area)) < least_thickness * perimeter) {
    return Error{ErrorCode::sliver,
                 "the polygon is a sliver: twice its area divided by its perimeter must be at "
                 "least 0.5 px. For a line, use a chain"};
  }
  if (twice_area < 0) std::reverse(polygon.begin(), polygon.end());
  return without_straight_corners(polygon);
}

// [shapes.rounding]
Result<Polygon> inset_polygon(const Polygon& polygon, int32_t rounding) {
  const Error too_large{ErrorCode::out_of_range, "the rounding is too large for the polygon"};
  Polygon core;
  for (size_t i = 0; i < polygon.size(); ++i) {
    if (turn_at(polygon, i) < 0) {
      return Error{ErrorCode::out_of_range, "only a convex polygon can have rounding"};
    }
    const Direction last = normal_of(before(polygon, i), polygon[i]);
    const Direction next = normal_of(polygon[i], after(polygon, i));
    const Vec2 sum = raw(last) + raw(next);
    // |sum|² = 2 (1 + cos) of the angle between the normals, and is precise at a sharp corner.
    const int64_t divisor = std::max<int64_t>(shift_round(dot(sum, sum), 11), 1);
    const WideVec2 inward{div_nearest(int64_t{sum.x} * rounding * 1024, divisor),
                          div_nearest(int64_t{sum.y} * rounding * 1024, divisor)};
    if (std::max(magnitude(inward.x), magnitude(inward.y)) > 2 * limits::static_half_size) {
      return too_large;
    }
    core.push_back(polygon[i] - narrow(inward));
  }
  for (size_t i = 0; i < core.size(); ++i) {
    if (dot(after(core, i) - core[i], after(polygon, i) - polygon[i]) <= 0) return too_large;
  }
  if (check_simple(core)) return too_large;
  int64_t twice_area = 0;
  for (size_t i = 0; i < core.size(); ++i) twice_area += turn_of(core[0], core[i], after(core, i));
  if (twice_area <= 0) return too_large;
  return without_straight_corners(core);
}

std::vector<ConvexPart> split_polygon(const Polygon& polygon) {
  std::vector<ConvexPart> parts;
  split_into(polygon, parts);
  for (ConvexPart& part : parts) part.inner_faces = inner_faces_of(part.vertices, polygon);
  return parts;
}

}  // namespace actionnet
