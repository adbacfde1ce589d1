// Shapes, outlines and colliders as Dictionaries.

#include "game/values.hpp"

namespace actionnet::godot {
namespace {

Variant key_named(std::string_view name) { return to_variant(std::string(name)); }

bool has_key(const Variant& dictionary, std::string_view name) {
  return dictionary.find(key_named(name)).type() != GDEXTENSION_VARIANT_TYPE_NIL;
}

Variant size_of(const Outline& outline) {
  if (outline.kind == OutlineKind::circle) return to_variant(outline.half.x);
  return outline.kind < OutlineKind::polygon ? to_variant(outline.half)
                                             : to_variant(outline.points);
}

ConversionError read_size(const Variant& given, Outline& outline) {
  if (outline.kind >= OutlineKind::polygon) return from_variant(given, outline.points);
  if (outline.kind != OutlineKind::circle) return from_variant(given, outline.half);
  ConversionError complaint = from_variant(given, outline.half.x);
  outline.half.y = outline.half.x;
  return complaint;
}

Variant without(const Variant& dictionary, std::string_view name) {
  static const LastingName duplicate("duplicate");
  static const LastingName erase("erase");
  Variant copy = dictionary.call(duplicate);
  call(copy, erase, std::string(name));
  return copy;
}

}  // namespace

Variant Convert<Outline>::to(const Value& value) {
  Dictionary dictionary;
  dictionary.value.put(key_named(name_of(value.kind)), size_of(value));
  return dictionary.value;
}

ConversionError Convert<Outline>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a Dictionary");
  const auto kinds = names_of(OutlineKind{});
  const auto is_given = [&](std::string_view kind) { return has_key(variant, kind); };
  if (std::ranges::count_if(kinds, is_given) != 1) {
    return " must have exactly one of circle, box, capsule, polygon, chain and loop";
  }
  const auto* kind = std::ranges::find_if(kinds, is_given);
  value = {static_cast<OutlineKind>(kind - kinds.begin())};
  const ConversionError complaint = read_size(variant.find(key_named(*kind)), value);
  return complaint ? "." + std::string(*kind) + *complaint : complaint;
}

Variant Convert<Collider>::to(const Value& value) {
  Variant dictionary = without(ConvertFields<Collider>::to(value), "outline");
  dictionary.put(key_named(name_of(value.outline.kind)), size_of(value.outline));
  return dictionary;
}

ConversionError Convert<Collider>::from(const Variant& variant, Value& value) {
  if (ConversionError complaint = from_variant(variant, value.outline)) return complaint;
  return ConvertFields<Collider>::from(without(variant, name_of(value.outline.kind)), value);
}

Variant Convert<Shape>::to(const Value& value) {
  return visit_shape(
      value, [](shapes::Circle circle) { return Dictionary().with("circle", circle.radius).value; },
      [](shapes::Box box) { return Dictionary().with("box", box.half).value; },
      [](shapes::Capsule capsule) { return Dictionary().with("capsule", capsule.half).value; },
      [](shapes::Compound compound) {
        return Dictionary().with("compound", compound.geometry).value;
      });
}

ConversionError Convert<Shape>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a Dictionary");
  if (shapes::Compound compound;
      !from_variant(variant.find(key_named("compound")), compound.geometry)) {
    value = compound.shape();
    return std::nullopt;
  }
  Outline outline;
  if (from_variant(variant, outline) || outline.kind >= OutlineKind::polygon) {
    return R"( must have an int for "circle", or a Vector2i for "box" or "capsule". Any other outline is a collider)";
  }
  constexpr std::array kinds{ShapeKind::circle, ShapeKind::box, ShapeKind::capsule};
  value = {kinds[raw(outline.kind)], 0, outline.half};
  return std::nullopt;
}

}  // namespace actionnet::godot
