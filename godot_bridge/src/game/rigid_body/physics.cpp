#include "game/rigid_body/physics.hpp"

#include <cmath>
#include <numbers>

#include "actionnet/internal/physics/checks.hpp"
#include "game/handles.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

struct Physics : Native {
  static constexpr const char* class_name = "Physics";
};

constexpr double angle_per_exact_radian = static_cast<double>(half_turn) / std::numbers::pi;

Result<Vec2> fitted(WideVec2 wide) {
  if (magnitude(wide.x) <= INT32_MAX && magnitude(wide.y) <= INT32_MAX) return narrow(wide);
  return mistake("the result does not fit in a Vector2i");
}

Result<int64_t> product(int64_t a, int64_t b) {
  if (a == 0 || magnitude(b) <= INT64_MAX / magnitude(a)) return a * b;
  return mistake("the product does not fit in 64 bits");
}

template <int64_t (*divide)(int64_t, int64_t)>
Result<int64_t> quotient(int64_t a, int64_t b) {
  if (b == 0) return mistake("it divides by zero");
  if (a == INT64_MIN && b == -1) return mistake("the quotient does not fit in 64 bits");
  return divide(a, b);
}

Result<int64_t> mul_div(int64_t a, int64_t b, int64_t divisor) {
  const Result<int64_t> wide = product(a, b);
  return wide ? quotient<div_nearest>(*wide, divisor) : wide;
}

Result<int64_t> from_float(double value) {
  if (const ScriptCall* script_call = ScriptCall::current();
      script_call != nullptr && script_call->is_rule()) {
    return mistake("a rule may not use a float, since floats differ between machines");
  }
  if (!(std::abs(value) < 0x1p62)) return mistake("it is too large, or not a number");
  return std::llround(value);
}

Result<Vec2> from_pixels(Pixels pixels) {
  const Result<int64_t> x = from_float(pixels.x * pixel);
  const Result<int64_t> y = from_float(pixels.y * pixel);
  if (!x || !y) return (x ? y : x).error();
  return fitted({*x, *y});
}

void describe_units(Class<Physics>& physics) {
  physics
      .constant("PIXEL", pixel,
                "Lengths are in thousandths of a pixel, and so are speeds per second.")
      .constant("ONE", q20_one, "The length of a direction, and the most that a sine can be.")
      .constant("FULL_TURN", full_turn, "Angles go clockwise from +x, and wrap here.")
      .constant("HALF_TURN", half_turn, "180 degrees.")
      .constant("QUARTER_TURN", quarter_turn, "90 degrees.")
      .constant("RADIAN_PER_SECOND", radian_per_second, "The unit of a spin.")
      .constant("ALL_LAYERS", all_layers, "A mask that meets everything.")
      .constant("MAX_SPEED", limits::speed, "No body goes faster.")
      .function(
          "vec2(x, y)", "A position or a speed, from whole pixels.",
          +[](int32_t x, int32_t y) {
            return fitted({int64_t{x} * pixel, int64_t{y} * pixel});
          })
      .function("degrees(count)", "An angle, from whole degrees.", &degrees)
      .function(
          "joint_degrees(count)", "A joint's angle, or its motor's speed, from whole degrees.",
          +[](int32_t count) -> Result<int32_t> {
            if (magnitude(count) > 400'000) return mistake("no joint turns so far or so fast");
            return joint_degrees(count);
          })
      .function(
          "to_pixels(vector)", "For drawing.",
          +[](Vec2 vector) {
            return Pixels{vector.x / double{pixel}, vector.y / double{pixel}};
          })
      .function(
          "to_radians(angle)", "For drawing.",
          +[](Angle angle) { return turn_between(Angle{}, angle) / angle_per_exact_radian; })
      .function("from_pixels(pixels)", "For the mouse, say. In a rule it is an error.",
                &from_pixels)
      .function(
          "from_radians(radians)", "In a rule it is an error.",
          +[](double radians) -> Result<Angle> {
            const Result<int64_t> turn = from_float(radians * angle_per_exact_radian);
            return turn ? Result(turned(Angle{}, *turn)) : turn.error();
          });
}

void describe_numbers(Class<Physics>& physics) {
  physics
      .function("div_trunc(a, b)", "Rounds toward zero, as [code]/[/code] does.",
                &quotient<div_trunc>)
      .function("div_floor(a, b)", "Rounds down.", &quotient<div_floor>)
      .function("div_nearest(a, b)", "Rounds to the nearest, and a tie away from zero.",
                &quotient<div_nearest>)
      .function("mul_div(a, b, divisor)",
                "a × b ÷ divisor, to the nearest. An overflow is an error.", &mul_div)
      .function(
          "isqrt(value)", "The square root, rounded down.",
          +[](int64_t value) -> Result<int64_t> {
            if (value < 0) return mistake("the value is negative");
            return isqrt(value);
          })
      .function(
          "sin(angle)", "From -[constant ONE] to [constant ONE].",
          +[](Angle angle) { return sin(angle); })
      .function(
          "cos(angle)", "From -[constant ONE] to [constant ONE].",
          +[](Angle angle) { return cos(angle); })
      .function(
          "angle_of(vector)", "0 for the zero vector.", +[](Vec2 v) { return atan2(v.y, v.x); })
      .function("turn_between(from, to)", "The shortest signed turn from one angle to another.",
                &turn_between);
}

void describe_vectors(Class<Physics>& physics) {
  physics.function("dot(a, b)", "In 64 bits.", &dot)
      .function("cross(a, b)", "In 64 bits.", &cross)
      .function("length(vector)", "Rounded down. Vector2i's own gives a float.", &length)
      .function(
          "normalise(vector)", "Its direction, which is [constant ONE] long; or zero for zero.",
          +[](Vec2 vector) { return raw(normalise(vector)); })
      .function(
          "direction(angle)", "Its cosine and sine.",
          +[](Angle angle) { return raw(rotation(angle)); })
      .function(
          "project(vector, direction)", "How far the vector reaches along the direction.",
          +[](Vec2 vector, Vec2 direction) { return project(vector, as_direction(direction)); })
      .function(
          "along(direction, distance)", "The vector that is so long in that direction.",
          +[](Vec2 direction, int32_t distance) {
            return fitted({scale(distance, Q20{direction.x}), scale(distance, Q20{direction.y})});
          })
      .function(
          "rotate(vector, angle)", "Turns it clockwise.",
          +[](Vec2 vector, Angle angle) {
            const Direction back{cos(angle), -sin(angle)};
            return fitted({project(vector, back), project(vector, perp(back))});
          })
      .function(
          "scale(vector, times, divisor)",
          "Each component × times ÷ divisor, to the nearest. A Vector2i's own product wraps at 32 "
          "bits.",
          +[](Vec2 vector, int32_t times, int32_t divisor) -> Result<Vec2> {
            if (divisor == 0) return mistake("it divides by zero");
            return fitted({*mul_div(vector.x, times, divisor), *mul_div(vector.y, times, divisor)});
          },
          1);
}

std::string check_fields(const Dictionary& fields) {
  Body body;
  const Refusal refusal = read_fields("body", fields, body);
  return message_of(refusal ? refusal : check_body(body).refusal());
}

}  // namespace

void describe_physics() {
  Class<Physics> physics(
      "ActionNet's units, and integer arithmetic that gives the same bits on every machine. Use it "
      "in "
      "rules: a Vector2i has only 32 bits, and its length and angle are floats.");
  describe_units(physics);
  describe_numbers(physics);
  describe_vectors(physics);
  physics.function(
      "check_body(fields)",
      "What is past a limit in a body like those of [method ActionNetView.body], or \"\".",
      &check_fields);
}

}  // namespace actionnet::godot
