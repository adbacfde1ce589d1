// [shapes.pieces] From colliders to convex pieces.

#include "actionnet/internal/physics/shapes/compound.hpp"

#include <algorithm>
#include <string>

#include "actionnet/internal/physics/checks.hpp"
#include "mass.hpp"
#include "polygon.hpp"

namespace actionnet {
namespace {

// [shapes.chain] Along a longer segment, the rounding of its normal would add up to a bump.
constexpr int32_t longest_segment = 1 << 21;

bool is_line(const Outline& outline) { return outline.kind >= OutlineKind::chain; }

// [shapes.legal]
void check_outline(const Collider& collider, RangeCheck& check) {
  const auto& [kind, half, points] = collider.outline;
  check.between("kind", raw(kind), 0, raw(OutlineKind::loop));
  const auto count = static_cast<int64_t>(points.size());
  int32_t most_rounding = 0;
  if (kind < OutlineKind::polygon) {
    check.between("half", half.x, limits::least_half_size, limits::static_half_size);
    check.between("half", half.y, limits::least_half_size, limits::static_half_size);
    if (kind == OutlineKind::circle) check.between("half", half.y, half.x, half.x, "for a circle");
    if (kind == OutlineKind::box) most_rounding = std::min(half.x, half.y);
    check.within("the number of points", count, 0, "for that kind");
  } else {
    check.within("half", half, 0, "for that kind");
    const bool is_polygon = kind == OutlineKind::polygon;
    if (is_polygon) most_rounding = limits::static_half_size;
    check.between("the number of points", count, kind == OutlineKind::chain ? 2 : 3,
                  is_polygon ? limits::polygon_points : limits::body_points);
    for (const Vec2 point : points) check.within("a point", point, limits::outline_position);
  }
  check.between("rounding", collider.rounding, 0, most_rounding, "for that outline");
  if (check.violation() || kind != OutlineKind::polygon) return;
  Bounds bounds{points[0], points[0]};
  for (const Vec2 point : points) bounds = merge(bounds, {point, point});
  check.within("the polygon's size", bounds.high - bounds.low, 2 * limits::static_half_size);
}

// A collider's pieces in its own coordinates, and the outline of their cores.
struct Parts {
  std::vector<Piece> pieces;
  Polygon core;
};

// [shapes.chain]
Result<Parts> parts_of_line(const Outline& outline) {
  Parts parts;
  const std::vector<Vec2>& points = outline.points;
  const size_t count = points.size() - (outline.kind == OutlineKind::loop ? 0 : 1);
  for (size_t i = 0; i < count && parts.pieces.size() <= limits::pieces; ++i) {
    const Vec2 span = points[(i + 1) % points.size()] - points[i];
    const int64_t cuts = div_ceil(length(span), longest_segment);
    const auto point_at = [&](int64_t k) {
      return points[i] +
             Vec2{narrow(div_nearest(span.x * k, cuts)), narrow(div_nearest(span.y * k, cuts))};
    };
    for (int64_t k = 0; k < cuts; ++k) {
      parts.pieces.push_back({make_convex(std::array{point_at(k), point_at(k + 1)}, 0)});
    }
  }
  if (!parts.pieces.empty()) return parts;
  return Error{ErrorCode::sliver, "all the points of the chain are the same"};
}

Result<Parts> parts_of_polygon(const Collider& collider) {
  Result<Polygon> core = clean_polygon(collider.outline.points);
  if (core && collider.rounding > 0) core = inset_polygon(*core, collider.rounding);
  if (!core) return core.error();
  Parts parts{.core = *core};
  for (const ConvexPart& part : split_polygon(*core)) {
    parts.pieces.push_back(
        {.convex = make_convex(part.vertices, collider.rounding), .inner_faces = part.inner_faces});
  }
  return parts;
}

Result<Parts> parts_of(const Collider& collider) {
  if (Refusal refusal = check_collider(collider).refusal()) return *refusal;
  const Outline& outline = collider.outline;
  if (is_line(outline)) return parts_of_line(outline);
  if (outline.kind == OutlineKind::polygon) return parts_of_polygon(collider);
  const bool is_box = outline.kind == OutlineKind::box;
  const Convex convex = rounded_box(
      outline.half, is_box ? collider.rounding : std::min(outline.half.x, outline.half.y));
  return Parts{{{convex}}, {convex.vertices.begin(), convex.vertices.end()}};
}

// Half its least width.
int32_t inner_radius_of(const Convex& convex) {
  int64_t width = convex.normals.empty() ? convex.rounding : INT32_MAX;
  for (size_t face = 0; face < convex.normals.size(); ++face) {
    width = std::min(width, height_of(convex, convex.vertices[face], -convex.normals[face]));
  }
  return narrow(div_trunc(width + convex.rounding, 2));
}

void place_piece(Piece& piece, Vec2 offset, Direction facing) {
  piece.convex = transformed(piece.convex, offset, facing);
  piece.core_radius = 0;
  for (const Vec2 vertex : piece.convex.vertices) {
    piece.core_radius = std::max(piece.core_radius, narrow(length(vertex)));
  }
}

// [shapes.mass] Of the pieces that are chosen, and at least the least that a shape has.
int32_t radius_of(std::span<const Piece> pieces, auto is_chosen) {
  int32_t radius = limits::least_half_size;
  for (const Piece& piece : pieces) {
    if (is_chosen(piece)) radius = std::max(radius, piece.core_radius + piece.convex.rounding);
  }
  return radius;
}

constexpr auto any_piece = [](const Piece& /*piece*/) { return true; };

// [shapes.mass]
void add_elements(const Collider& collider, const Parts& parts, std::vector<MassElement>& all) {
  std::vector<MassElement> elements;
  for (const Piece& piece : parts.pieces) {
    add_core_elements({piece.convex.vertices.begin(), piece.convex.vertices.end()}, elements);
  }
  add_rim_elements(parts.core, parts.pieces[0].convex.rounding, elements);
  for (const auto& [area, centre, gyration] : elements) {
    all.push_back({shift_ceil(area, 8) * collider.density,
                   collider.offset + rotate(centre, rotation(collider.angle)), gyration});
  }
}

// [shapes.mass]
void add_mass(Compound& compound, std::span<const Parts> parts) {
  const std::vector<Collider>& colliders = compound.colliders;
  const bool has_solid = std::any_of(colliders.begin(), colliders.end(),
                                     [](const Collider& collider) { return !collider.sensor; });
  const auto has_mass = [&](const Collider& collider) { return !has_solid || !collider.sensor; };
  std::vector<MassElement> elements;
  for (size_t i = 0; i < colliders.size(); ++i) {
    if (has_mass(colliders[i])) add_elements(colliders[i], parts[i], elements);
  }
  const MassElement whole = combined(elements);
  compound.centred_pieces = compound.pieces;
  for (Piece& piece : compound.centred_pieces) place_piece(piece, -whole.centre, x_axis);
  // A large sensor must not change the inertia, but the speed limit still has to bound its sweep.
  const int32_t radius = std::max(
      radius_of(compound.centred_pieces, [&](const Piece& one) { return has_mass(*one.owner); }),
      radius_of(compound.centred_pieces, any_piece) / 8);
  compound.mass = {whole.centre, radius, turn_factor_for(radius, whole.gyration)};
}

void add_pieces(Compound& compound, size_t index, const Parts& parts) {
  const Collider& collider = compound.colliders[index];
  uint16_t number = 0;
  for (Piece piece : parts.pieces) {
    piece.collider = static_cast<uint16_t>(index);
    piece.number = number++;
    piece.inner_radius = inner_radius_of(piece.convex);
    piece.owner = &collider;
    place_piece(piece, collider.offset, rotation(collider.angle));
    const Bounds bounds = bounds_of(piece.convex);
    compound.extent = compound.pieces.empty() ? bounds : merge(compound.extent, bounds);
    compound.pieces.push_back(piece);
  }
}

}  // namespace

// [shapes.legal]
RangeCheck check_collider(const Collider& collider) {
  RangeCheck check;
  check_outline(collider, check);
  check.within("offset", collider.offset, limits::outline_position);
  check.between("density", collider.density, 1, limits::density);
  check.between("restitution", collider.restitution.value_or(0), 0, limits::restitution);
  check.between("friction", collider.friction.value_or(0), 0, limits::friction);
  check.within("surface_speed", collider.surface_speed, limits::speed);
  check.between("rolling_resistance", collider.rolling_resistance, 0, per_mille);
  return check;
}

uint32_t digest_of(std::span<const Collider> colliders) {
  uint32_t digest = 0;
  const auto add = [&](Vec2 v) {
    for (const int32_t part : {v.x, v.y}) {
      digest = digest * 16'777'619 + static_cast<uint32_t>(part);
    }
  };
  for (const Collider& collider : colliders) {
    add(collider.outline.half);
    add(collider.offset);
    for (const Vec2 point : collider.outline.points) add(point);
  }
  return digest;
}

// [shapes.legal]
Result<std::shared_ptr<const Compound>> make_compound(std::span<const Collider> colliders) {
  RangeCheck check;
  check.between("the number of colliders", std::ssize(colliders), 1, limits::colliders);
  int64_t points = 0;
  for (const Collider& collider : colliders) points += std::ssize(collider.outline.points);
  check.between("the number of points in all the colliders", points, 0, limits::body_points);
  if (Refusal refusal = check.refusal()) return *refusal;

  const auto compound = std::make_shared<Compound>();
  compound->colliders.assign(colliders.begin(), colliders.end());
  compound->digest = digest_of(colliders);
  std::vector<Parts> all_parts;
  for (size_t i = 0; i < colliders.size(); ++i) {
    Result<Parts> parts = parts_of(colliders[i]);
    if (!parts) {
      const std::string which = colliders.size() > 1 ? "collider " + std::to_string(i) + ": " : "";
      return Error{parts.error().code, which + parts.error().message};
    }
    check.between("the number of convex pieces and segments",
                  std::ssize(compound->pieces) + std::ssize(parts->pieces), 1, limits::pieces);
    if (Refusal refusal = check.refusal()) return *refusal;
    add_pieces(*compound, i, all_parts.emplace_back(std::move(*parts)));
  }

  constexpr Vec2 reach{limits::moving_half_size, limits::moving_half_size};
  compound->can_move = merge(compound->extent, {-reach, reach}) == Bounds{-reach, reach};
  compound->radius = radius_of(compound->pieces, any_piece);
  const auto has_no_area = [](const Collider& collider) { return is_line(collider.outline); };
  if (compound->can_move && std::none_of(colliders.begin(), colliders.end(), has_no_area)) {
    add_mass(*compound, all_parts);
  }
  return std::shared_ptr<const Compound>(compound);
}

}  // namespace actionnet
