#include "game/values.hpp"
#include "actionnet/internal/world/solver.hpp"

namespace actionnet::godot {
namespace {

ConversionError read_any_integer(const Variant& variant, int64_t& number) {
  return read_integer(variant, INT64_MIN, INT64_MAX, number);
}

}  // namespace

// By way of scripts' floats, since an engine's own may have either width.
Variant Convert<Pixels>::to(const Value& value) {
  return Variant::constructed(info().type, std::array{to_variant(value.x), to_variant(value.y)});
}
ConversionError Convert<Pixels>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a Vector2");
  from_variant(variant.at(0), value.x);
  return from_variant(variant.at(1), value.y);
}

Variant Convert<Vec2>::to(const Value& value) { return Variant::wrapping(info().type, &value); }
ConversionError Convert<Vec2>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a Vector2i");
  value = *variant.content<Vec2>(info().type);
  if (value.x == INT32_MIN || value.y == INT32_MIN) return " has overflowed its 32 bits";
  return std::nullopt;
}

Variant Convert<Direction>::to(const Value& value) { return to_variant(raw(value)); }
ConversionError Convert<Direction>::from(const Variant& variant, Value& value) {
  Vec2 vector;
  ConversionError complaint = from_variant(variant, vector);
  // One that is a direction already keeps its bits, so that a record can be given back unchanged.
  value = magnitude(length(vector) - q20_one) <= 16 ? as_direction(vector) : normalise(vector);
  return complaint;
}

Variant Convert<const Solver*>::to(const Value& value) {
  return to_variant(std::string(value->name));
}
ConversionError Convert<const Solver*>::from(const Variant& variant, Value& value) {
  std::string name;
  if (ConversionError complaint = from_variant(variant, name)) return complaint;
  for (const Solver* solver : built_in_features().solvers) {
    value = solver;
    if (solver->name == name) return std::nullopt;
  }
  return " is not the name of a solver";
}

Variant Convert<Angle>::to(const Value& value) { return to_variant(raw(value)); }
ConversionError Convert<Angle>::from(const Variant& variant, Value& value) {
  int64_t number = 0;
  ConversionError complaint = read_any_integer(variant, number);
  value = turned(Angle{}, number);
  return complaint;
}

Variant Convert<Seat>::to(const Value& value) { return to_variant(raw(value)); }
ConversionError Convert<Seat>::from(const Variant& variant, Value& value) {
  int64_t number = 0;
  ConversionError complaint = read_any_integer(variant, number);
  value = seat_numbered(number);
  return complaint;
}

Variant Convert<BodyId>::to(const Value& value) { return to_variant(raw(value)); }
ConversionError Convert<BodyId>::from(const Variant& variant, Value& value) {
  int64_t number = 0;
  ConversionError complaint = read_any_integer(variant, number);
  value = number >= 0 && number <= UINT32_MAX ? static_cast<BodyId>(number) : BodyId::none;
  return complaint;
}

Variant Convert<Moment>::to(const Value& value) {
  return to_variant(int64_t{raw(value.tick)} << 24 | int64_t{value.span} << 16 | value.parts);
}
ConversionError Convert<Moment>::from(const Variant& variant, Value& value) {
  int64_t bits = 0;
  ConversionError complaint = read_integer(variant, 0, (int64_t{1} << 56) - 1, bits);
  value = {static_cast<Tick>(bits >> 24), static_cast<uint8_t>(bits >> 16),
           static_cast<uint16_t>(bits)};
  return complaint;
}

Variant Convert<PublicKey>::to(const PublicKey& value) { return to_variant(to_string(value)); }

ConversionError Convert<PublicKey>::from(const Variant& variant, PublicKey& value) {
  std::string text;
  if (ConversionError complaint = from_variant(variant, text)) return complaint;
  const Result<PublicKey> key = parse_public_key(text);
  if (!key) return " is not a key of 64 hex digits";
  value = *key;
  return std::nullopt;
}

}  // namespace actionnet::godot
