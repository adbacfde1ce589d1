#include "adapter/layers/math/math_operations.hpp"

#include <charconv>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/math/random.hpp"
#include "actionnet/math/vector.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

using Integers = std::span<const int64_t>;

template <class T>
bool decimal_from_json(const Json& json, T& out) {
  std::string text;
  if (!from_json(json, text)) return false;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), out);
  return problem == std::errc{} && end == text.data() + text.size();
}

Answer one(int64_t value) { return {std::to_string(value)}; }

Answer several(std::initializer_list<int64_t> values) {
  Json list = Json::array();
  for (const int64_t value : values) list.push_back(std::to_string(value));
  return {list};
}

Answer both(Vec2 v) { return several({v.x, v.y}); }
Answer with_state(int64_t value, const Random& r) {
  return several({value, r.s0, r.s1, r.s2, r.s3});
}

Vec2 vec(Integers a, size_t at) { return {narrow(a[at]), narrow(a[at + 1])}; }
Direction dir(Integers a, size_t at) { return as_direction(vec(a, at)); }
Angle angle_in(int64_t value) { return turned(Angle{}, value); }
Random random_in(Integers a) {
  const auto word = [&](size_t i) { return static_cast<uint32_t>(a[i]); };
  return {word(0), word(1), word(2), word(3)};
}

// [math.div-errors]
template <int64_t (*Function)(int64_t, int64_t), bool CanOverflow>
Answer division(Integers a) {
  if (a[1] == 0) return {{}, "division_by_zero"};
  if (CanOverflow && a[0] == INT64_MIN && a[1] == -1) return {{}, "overflow"};
  return one(Function(a[0], a[1]));
}

template <int64_t (*Function)(int64_t, int)>
Answer shift(Integers a) {
  return one(Function(a[0], narrow(a[1])));
}

Answer checked_portion(Integers a) {
  return a[1] < a[2] ? one(portion(a[0], a[1], a[2]))
                     : bad_request("the index is past the last part");
}

Answer checked_scale(Integers a) {
  const bool fits = a[1] == 0 || magnitude(a[0]) < (uint64_t{1} << 62) / magnitude(a[1]);
  return fits ? one(scale(a[0], Q20{narrow(a[1])})) : bad_request("the product is too large");
}

Answer checked_ratio(Integers a) {
  const bool fits = a[1] != 0 && (magnitude(a[0]) + 2046) / 2047 <= magnitude(a[1]);
  return fits ? one(raw(ratio(a[0], a[1]))) : bad_request("the quotient is too large");
}

Answer draw(Integers a) {
  Random random = random_in(a);
  if (random == Random{0, 0, 0, 0}) return bad_request("the state is all zero");
  if (a.size() > 4 && a[4] > a[5]) return bad_request("the range is empty");
  const int64_t value = a.size() > 4 ? int64_t{random_between(random, narrow(a[4]), narrow(a[5]))}
                                     : int64_t{next_random(random)};
  return with_state(value, random);
}

Answer perform_math(const MathOperation& operation, const Json& args) {
  if (args.size() != operation.domains.size()) {
    return bad_request("it takes " + std::to_string(operation.domains.size()) + " arguments");
  }
  std::vector<int64_t> values(args.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const auto [low, high] = operation.domains[i];
    if (!decimal_from_json(args[i], values[i]) || values[i] < low || values[i] > high) {
      return bad_request("argument " + std::to_string(i + 1) + " must be a decimal string from " +
                         std::to_string(low) + " to " + std::to_string(high));
    }
  }
  return operation.compute(values);
}

Answer hash_bytes(const std::string& hex, const std::string& seed_text) {
  const std::optional<Bytes> bytes = from_hex(hex);
  uint32_t seed = 0;
  if (!bytes || !decimal_from_json(seed_text, seed)) {
    return bad_request("it takes hex and a uint32");
  }
  return one(xxhash32(*bytes, seed));
}

Answer seed_random(const std::string& seed_text) {
  uint64_t seed = 0;
  if (!decimal_from_json(seed_text, seed)) return bad_request("it takes a uint64");
  const Random random = seeded_random(seed);
  return several({random.s0, random.s1, random.s2, random.s3});
}

constexpr Domain below_bit(int bit) { return {1 - (int64_t{1} << bit), (int64_t{1} << bit) - 1}; }

}  // namespace

const std::vector<MathOperation>& math_operations() {
  constexpr Domain any{INT64_MIN, INT64_MAX};
  constexpr Domain i32{INT32_MIN, INT32_MAX};
  constexpr Domain u32{0, UINT32_MAX};
  constexpr Domain bits{0, 62};
  constexpr Domain part = below_bit(31);
  constexpr Domain half = below_bit(30);
  constexpr Domain unit{-q20_one, q20_one};
  static const std::vector<MathOperation> table{
      {"div_trunc", {any, any}, division<div_trunc, true>},
      {"div_floor", {any, any}, division<div_floor, true>},
      {"div_ceil", {any, any}, division<div_ceil, true>},
      {"div_nearest", {any, any}, division<div_nearest, true>},
      {"rem_trunc", {any, any}, division<rem_trunc, false>},
      {"rem_floor", {any, any}, division<rem_floor, false>},
      {"shift_floor", {any, bits}, shift<shift_floor>},
      {"shift_ceil", {any, bits}, shift<shift_ceil>},
      {"shift_trunc", {any, bits}, shift<shift_trunc>},
      {"shift_nearest", {any, bits}, shift<shift_nearest>},
      {"shift_round", {any, bits}, shift<shift_round>},
      {"portion", {below_bit(48), {0, 16'383}, {1, 16'384}}, checked_portion},
      {"isqrt",
       {any},
       [](Integers a) {
         return a[0] < 0 ? Answer{{}, "out_of_range"} : one(isqrt(a[0]));
       }},
      {"scale", {below_bit(62), i32}, checked_scale},
      {"ratio", {below_bit(42), any}, checked_ratio},
      {"turned",
       {u32, below_bit(62)},
       [](Integers a) { return one(raw(turned(angle_in(a[0]), a[1]))); }},
      {"turn_between",
       {u32, u32},
       [](Integers a) { return one(turn_between(angle_in(a[0]), angle_in(a[1]))); }},
      {"sine_table",
       {{0, 1024}},
       [](Integers a) { return one(PhysicsTables::sine[narrow(a[0])]); }},
      {"atan_table",
       {{0, 256}},
       [](Integers a) { return one(PhysicsTables::arctangent[narrow(a[0])]); }},
      {"sin", {u32}, [](Integers a) { return one(raw(sin(angle_in(a[0])))); }},
      {"cos", {u32}, [](Integers a) { return one(raw(cos(angle_in(a[0])))); }},
      {"atan2", {i32, i32}, [](Integers a) { return one(raw(atan2(narrow(a[0]), narrow(a[1])))); }},
      {"dot", {part, part, part, part}, [](Integers a) { return one(dot(vec(a, 0), vec(a, 2))); }},
      {"cross",
       {part, part, part, part},
       [](Integers a) { return one(cross(vec(a, 0), vec(a, 2))); }},
      {"length", {part, part}, [](Integers a) { return one(length(vec(a, 0))); }},
      {"normalise", {part, part}, [](Integers a) { return both(raw(normalise(vec(a, 0)))); }},
      {"project",
       {part, part, unit, unit},
       [](Integers a) { return one(project(vec(a, 0), dir(a, 2))); }},
      {"along", {unit, unit, part}, [](Integers a) { return both(along(dir(a, 0), a[2])); }},
      {"rotate",
       {half, half, unit, unit},
       [](Integers a) { return both(rotate(vec(a, 0), dir(a, 2))); }},
      {"unrotate",
       {half, half, unit, unit},
       [](Integers a) { return both(unrotate(vec(a, 0), dir(a, 2))); }},
      {"random_next", {u32, u32, u32, u32}, draw},
      {"random_between", {u32, u32, u32, u32, i32, i32}, draw},
  };
  return table;
}

namespace {

void add_math_operations(Operations& operations) {
  for (const MathOperation& operation : math_operations()) {
    operations["math." + std::string(operation.name)] = [&operation](const Json& args) {
      return perform_math(operation, args);
    };
  }
  operations["math.xxhash32"] = taking<std::string, std::string>(hash_bytes);
  operations["math.random_seed"] = taking<std::string>(seed_random);
}

}  // namespace

Layer math_layer() {
  const auto add = [](OperationTable& table) { add_math_operations(table.operations); };
  return {.name = "math", .order = 10, .core = true, .add_operations = add};
}

}  // namespace actionnet::kit
