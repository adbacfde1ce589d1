// The keys of a [[body]] that say what it looks like to the physics.

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"

namespace actionnet::kit {
namespace {

constexpr std::array<std::string_view, 5> outline_keys{"circle", "box", "capsule", "polygon",
                                                       "chain"};

std::vector<Vec2> read_points(const TomlTable& table, std::string_view key) {
  std::vector<Vec2> points;
  for (const Vector<double> point : table.pairs(key)) points.push_back(to_units(point));
  return points;
}

Outline read_outline(const TomlTable& table) {
  const std::string_view key = outline_key_of(table);
  if (table.has("loop") && key != "chain") {
    table.complain("loop", "only a chain can be a loop; a polygon is always closed");
  }
  if (key == "circle") return Outline::circle(to_units(table.number(key)));
  if (key == "box") return {OutlineKind::box, to_units(table.pair(key), pixel / 2.0)};
  if (key == "polygon") return Outline::polygon(read_points(table, key));
  if (key == "chain") {
    return {
        table.flag("loop") ? OutlineKind::loop : OutlineKind::chain, {}, read_points(table, key)};
  }
  const auto [length, radius] = table.pair(key);
  if (length < 0) table.complain(key, "the length is negative; write capsule = [LENGTH, RADIUS]");
  return Outline::capsule(to_units(length / 2 + radius), to_units(radius));
}

// `body` has the defaults of the keys that a body's shapes share.
Collider read_surface(const TomlTable& table, const TomlTable& body) {
  const auto giver = [&](std::string_view key) -> const TomlTable& {
    return table.has(key) ? table : body;
  };
  // With the usual friction of 0, a belt would carry nothing.
  const bool needs_grip =
      giver("surface_speed").has("surface_speed") && !giver("friction").has("friction");
  return {.outline = read_outline(table),
          .rounding = to_units(table.number("rounding")),
          .friction = needs_grip ? std::optional(per_mille) : std::nullopt,
          .one_way = giver("one_way").flag("one_way"),
          .surface_speed = to_units(giver("surface_speed").number("surface_speed")),
          .rolling_resistance = to_units(giver("rolling_resistance").number("rolling_resistance"))};
}

Collider read_collider(const TomlTable& table, const TomlTable& body) {
  Collider collider = read_surface(table, body);
  collider.offset = to_units(table.pair("offset"));
  collider.angle = to_angle(table.number("angle"));
  collider.density = to_units(table.number("density", 1));
  collider.sensor = table.flag("sensor");
  if (table.has("restitution")) collider.restitution = to_units(table.number("restitution"));
  if (table.has("friction")) collider.friction = to_units(table.number("friction"));
  if (table.has("layer")) {
    collider.layer = static_cast<uint32_t>(table.whole("layer", 0, all_layers, 0));
  }
  if (table.has("mask")) {
    collider.mask = static_cast<uint32_t>(table.whole("mask", 0, all_layers, 0));
  }
  return collider;
}

void enforce_collider(const Collider& collider, const TomlTable& table) {
  const RangeCheck check = check_collider(collider);
  if (check.violation() && check.violation()->field == "the polygon's size") {
    table.complain("polygon", "it is more than 10000 px across; for a long terrain, use a chain");
  }
  const bool is_offset = check.violation() && check.violation()->field == "offset";
  enforce(check, table, is_offset ? "offset" : "");
  if (const auto compound = make_compound(std::array{collider}); !compound) {
    const bool is_rounding =
        compound.error().code == ErrorCode::out_of_range && table.has("rounding");
    table.complain(is_rounding ? "rounding" : outline_key_of(table), compound.error().message);
  }
}

std::optional<Shape> plain_shape_of(const Collider& collider) {
  const auto& [kind, half, points] = collider.outline;
  if (collider != Collider{collider.outline}) return std::nullopt;
  if (kind == OutlineKind::circle) return Shape::circle(half.x);
  if (kind == OutlineKind::box) return Shape::box(half.x, half.y);
  if (kind == OutlineKind::capsule) return Shape::capsule(half.x, half.y);
  return std::nullopt;
}

}  // namespace

std::string_view outline_key_of(const TomlTable& table) {
  std::string_view found;
  for (const std::string_view key : outline_keys) {
    if (!table.has(key)) continue;
    if (!found.empty()) {
      table.complain(key, fmt::format("a body has one shape; remove {} or {}, or give each its own "
                                      "[[body.shape]]",
                                      found, key));
    }
    found = key;
  }
  if (found.empty() && table.has("shape")) return "shape";
  if (found.empty() && table.has("loop")) {
    table.complain("loop", "write the points as chain = [[x, y], ...], and add loop = true");
  }
  table.require(found.empty() ? "circle" : found,
                "circle = RADIUS or box = [WIDTH, HEIGHT], or a capsule, a polygon or a chain");
  return found;
}

BodyShape read_shape(const TomlTable& body) {
  if (body.is_text("shape")) {
    body.complain("shape", "write circle = RADIUS or box = [WIDTH, HEIGHT], or [[body.shape]]");
  }
  if (outline_key_of(body) != "shape") {
    if (body.has("shape")) {
      body.complain(outline_key_of(body),
                    "this body has [[body.shape]] tables; move this into one");
    }
    const Collider collider = read_surface(body, body);
    if (const std::optional<Shape> plain = plain_shape_of(collider)) return {*plain};
    enforce_collider(collider, body);
    return {shapes::Compound{}.shape(), {collider}};
  }
  refuse_keys(body, {"rounding", "loop"}, "it belongs in a [[body.shape]]");
  BodyShape shape{shapes::Compound{}.shape()};
  for (const TomlTable& table : body.tables(
           "shape",
           {"circle",   "box",      "capsule",  "polygon", "chain",         "loop",
            "rounding", "offset",   "angle",    "density", "restitution",   "friction",
            "layer",    "mask",     "sensor",   "one_way", "surface_speed", "rolling_resistance",
            "mass",     "position", "velocity", "name"})) {
    for (const std::string_view key : {"mass", "position", "velocity", "name"}) {
      if (table.has(key)) table.complain(key, "this is the body's; move it above [[body.shape]]");
    }
    enforce_collider(shape.colliders.emplace_back(read_collider(table, body)), table);
  }
  return shape;
}

std::optional<CharacterSettings> read_character(const TomlTable& body) {
  if (!body.is_table("character")) {
    return body.flag("character") ? std::optional(CharacterSettings{}) : std::nullopt;
  }
  const TomlTable table =
      *body.table("character", {"up", "max_slope", "snap_length", "step_height", "push_force"});
  const CharacterSettings usual;
  const double slope = table.number("max_slope", in_degrees(usual.max_slope));
  if (slope < 0 || slope > 85) {
    table.complain("max_slope", "write a number of degrees from 0 to 85");
  }
  const CharacterSettings settings{
      table.has("up") ? normalise(to_direction(table.pair("up"))) : usual.up,
      std::min(to_angle(slope), limits::max_slope),
      to_units(table.number("snap_length", in_pixels(usual.snap_length))),
      to_units(table.number("step_height")),
      table.has("push_force") ? to_units<int64_t>(table.number("push_force")) : usual.push_force};
  enforce(check_character_settings(settings), table);
  return settings;
}

}  // namespace actionnet::kit
