#pragma once

#include <cstdint>

#include "actionnet/base/fields.hpp"
#include "actionnet/math/angle.hpp"
#include "actionnet/math/fixed.hpp"

namespace actionnet {

template <class T>
struct Vector {
  T x{};
  T y{};

  friend constexpr bool operator==(Vector, Vector) = default;
  static constexpr auto fields() {
    return field_list(Field{"x", &Vector::x}, Field{"y", &Vector::y});
  }
};

using Vec2 = Vector<int32_t>;
using WideVec2 = Vector<int64_t>;
/// A unit vector. As (cos, sin) it is also a rotation.
using Direction = Vector<Q20>;

inline constexpr Direction x_axis{Q20{q20_one}, Q20{}};
inline constexpr Direction y_axis{Q20{}, Q20{q20_one}};

template <class T>
constexpr Vector<T> operator+(Vector<T> a, Vector<T> b) {
  return {a.x + b.x, a.y + b.y};
}
template <class T>
constexpr Vector<T> operator-(Vector<T> a, Vector<T> b) {
  return {a.x - b.x, a.y - b.y};
}
template <class T>
constexpr Vector<T> operator-(Vector<T> v) {
  return {-v.x, -v.y};
}
/// `v` rotated by a quarter turn.
template <class T>
constexpr Vector<T> perp(Vector<T> v) {
  return {-v.y, v.x};
}

constexpr Vec2 raw(Direction d) { return {raw(d.x), raw(d.y)}; }
constexpr Direction as_direction(Vec2 v) { return {Q20{v.x}, Q20{v.y}}; }
constexpr WideVec2 widen(Vec2 v) { return {v.x, v.y}; }
constexpr Vec2 narrow(WideVec2 v) { return {narrow(v.x), narrow(v.y)}; }

// In the functions below, no component may be INT32_MIN, and a returned Vec2 must fit in int32.

/// [math.products]
constexpr int64_t dot(Vec2 a, Vec2 b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }
/// [math.products]
constexpr int64_t cross(Vec2 a, Vec2 b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }

/// [math.length] Rounded down.
inline int64_t length(Vec2 v) { return isqrt(dot(v, v)); }

/// [math.normalise] Returns (0, 0) for the zero vector.
Direction normalise(Vec2 v);

/// [math.project] The signed length of `v` along `direction`.
constexpr int64_t project(Vec2 v, Direction direction) {
  return shift_round(dot(v, raw(direction)), 20);
}

/// [math.project] The vector of length `distance` in `direction`.
constexpr Vec2 along(Direction direction, int64_t distance) {
  return {narrow(scale(distance, direction.x)), narrow(scale(distance, direction.y))};
}

/// [math.rotate]
inline Direction rotation(Angle angle) { return {cos(angle), sin(angle)}; }

/// [math.rotate] Rotates `v` by the inverse of `by`: from world space to a body's local space.
constexpr Vec2 unrotate(Vec2 v, Direction by) {
  return {narrow(project(v, by)), narrow(project(v, perp(by)))};
}
/// [math.rotate] Rotates `v` by `by`: from a body's local space to world space.
constexpr Vec2 rotate(Vec2 v, Direction by) { return unrotate(v, {by.x, -by.y}); }

constexpr Direction rotate(Direction d, Direction by) { return as_direction(rotate(raw(d), by)); }
constexpr Direction unrotate(Direction d, Direction by) {
  return as_direction(unrotate(raw(d), by));
}

}  // namespace actionnet
