#pragma once

// [wire.records] Each record as words. One list of its fields serves for reading and for writing.

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include "actionnet/internal/rollback/pending_effects.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet::delta {

struct Core {
  int32_t phase = 0;
  BodyId next_id{};
  Random random;
  Settings settings;
};

/// `keys` and `often` are the sizes of the first two groups of `fields`. Where the record in memory
/// has no such fields, `Flat` stands in for it.
template <class T>
struct Form;

template <class T>
struct PlainForm {
  using Flat = T;
  static T flatten(const T& record) { return record; }
  /// False if no record has those fields.
  static bool restore(const T& flat, T& record) {
    record = flat;
    return true;
  }
};

template <>
struct Form<Core> : PlainForm<Core> {
  static constexpr size_t keys = 0;
  static constexpr size_t often = 2;
  static auto fields(Core& core) {
    auto& [s0, s1, s2, s3] = core.random;
    Settings& set = core.settings;
    return std::tie(core.phase, core.next_id, s0, s1, s2, s3, set.solver, set.tick_rate,
                    set.gravity.x, set.gravity.y, set.size.x, set.size.y, set.wall_restitution,
                    set.wall_friction, set.bounce_threshold, set.sleep_speed);
  }
};

template <>
struct Form<Body> {
  using Flat = Body;
  static constexpr size_t keys = 1;
  static constexpr size_t often = 7;
  /// The velocity and the spin come before it, and the position and the angle from it.
  static constexpr size_t first_extrapolated = 4;

  static auto fields(Body& b) {
    return std::tie(b.id, b.velocity.x, b.velocity.y, b.spin, b.position.x, b.position.y, b.angle,
                    b.idle, b.type, b.shape.kind, b.shape.half.x, b.shape.half.y, b.mass,
                    b.restitution, b.friction, b.drag, b.angular_drag, b.gravity_scale, b.max_speed,
                    b.layer, b.mask, b.sensor, b.lock_rotation, b.acceleration.x, b.acceleration.y,
                    b.rim_acceleration, b.owner, b.blueprint, b.asleep);
  }
  static Body flatten(Body body) {
    if (body.shape.is_circle()) body.shape.half.y = 0;
    return body;
  }
  static bool restore(const Body& flat, Body& body) {
    body = flat;
    if (body.shape.is_circle()) body.shape.half.y = body.shape.half.x;
    return (body.shape.is_circle() || body.shape.kind == ShapeKind::box) &&
           body.type <= BodyType::fixed;
  }
};

template <>
struct Form<CachedContact> {
  struct Flat {
    Pair pair;
    std::array<CachedPoint, 2> points;
    uint32_t count = 0;
    int32_t friction = 0;
  };
  static constexpr size_t keys = 2;
  static constexpr size_t often = 3;

  static auto fields(Flat& flat) {
    auto& [first, second] = flat.points;
    return std::tie(flat.pair.b, flat.pair.a, first.impulse, second.impulse, flat.friction,
                    flat.count, first.feature, second.feature);
  }
  static Flat flatten(const CachedContact& contact) {
    Flat flat{contact.pair, {}, 0, contact.friction};
    for (const CachedPoint& point : contact.points) flat.points[flat.count++] = point;
    return flat;
  }
  static bool restore(const Flat& flat, CachedContact& contact) {
    contact = {flat.pair, {flat.points[0], flat.points[1]}, flat.friction};
    contact.points.truncate(flat.count);
    return true;
  }
};

template <>
struct Form<Pair> : PlainForm<Pair> {
  static constexpr size_t keys = 2;
  static constexpr size_t often = 0;
  static auto fields(Pair& pair) { return std::tie(pair.b, pair.a); }
};

template <>
struct Form<Player> : PlainForm<Player> {
  static constexpr size_t keys = 1;
  static constexpr size_t often = 2;
  static auto fields(Player& player) {
    auto& [a0, a1, a2, a3, a4, a5, a6, a7] = player.input.axes;
    return std::tie(player.seat, player.input.buttons, player.before, player.body, a0, a1, a2, a3,
                    a4, a5, a6, a7);
  }
};

template <>
struct Form<Value> : PlainForm<Value> {
  static constexpr size_t keys = 3;
  static constexpr size_t often = 1;
  static auto fields(Value& value) {
    return std::tie(value.key.scope, value.key.holder, value.key.variable, value.value);
  }
  static bool restore(const Value& flat, Value& value) {
    value = flat;
    return value.key.scope <= Scope::body;
  }
};

template <>
struct Form<TimedEffect> : PlainForm<TimedEffect> {
  static constexpr size_t keys = 1;
  static constexpr size_t often = 5;
  static auto fields(TimedEffect& timed) {
    Effect& effect = timed.effect;
    return std::tie(timed.tick, effect.kind, effect.key, effect.position.x, effect.position.y,
                    effect.strength);
  }
};

template <class T>
auto words_of(const T& record) {
  auto flat = Form<T>::flatten(record);
  return std::apply([](auto... field) { return std::array{static_cast<uint32_t>(field)...}; },
                    Form<T>::fields(flat));
}

template <class T>
using Words = decltype(words_of(std::declval<T>()));

/// False if no record has those words.
template <class T>
bool from_words(const Words<T>& words, T& record) {
  typename Form<T>::Flat flat;
  const uint32_t* word = words.data();
  std::apply([&]<class... F>(F&... field) { ((field = static_cast<F>(*word++)), ...); },
             Form<T>::fields(flat));
  return Form<T>::restore(flat, record) && words_of(record) == words;
}

}  // namespace actionnet::delta
