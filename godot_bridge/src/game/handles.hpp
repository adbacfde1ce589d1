#pragma once

// What a declaration gives a script is an int. Its top byte says what kind of thing it names, so
// that a button in the place of a variable is reported and not misread. 0 names nothing.

#include "actionnet/rooms/room_game.hpp"
#include "game/values.hpp"

namespace actionnet::godot {

enum class Kind : uint8_t {
  nothing,
  blueprint,
  button,
  axis,
  world_variable,
  player_variable,
  body_variable,
  effect,
  command,
  message,
  item
};
constexpr std::array<std::string_view, 11> names_of(Kind /*tag*/) {
  return {"nothing",          "a blueprint",       "a button",        "an axis",
          "a world variable", "a player variable", "a body variable", "an effect",
          "a command",        "a message",         "an item"};
}

constexpr bool is_variable(Kind kind) {
  return kind >= Kind::world_variable && kind <= Kind::body_variable;
}

struct Handle {
  Kind kind{};
  uint16_t index = 0;  ///< In the schema's list.
};
ACTIONNET_CONVERT(Handle, INT);

inline constexpr int kind_shift = 24;
constexpr int64_t number_of(Handle handle) { return raw(handle.kind) << kind_shift | handle.index; }
constexpr Handle handle_of(BlueprintId id) {
  return id == BlueprintId::none ? Handle{}
                                 : Handle{Kind::blueprint, static_cast<uint16_t>(raw(id) - 1)};
}

/// Null unless the schema declares it.
const std::string* declared_name(const Schema& schema, Handle handle);
Handle handle_of_variable(const Schema& schema, size_t index);
/// Of the kind `nothing` if there is none. Any kind of variable finds the others too.
Handle find_declared(const Schema& schema, Kind kind, std::string_view name);

/// An object whose methods take handles, which are checked against its schema.
class OfAGame : public Native {
 public:
  virtual const Schema& schema() const = 0;
};

ConversionError check_handle(Handle handle, Kind wanted);

/// `first` is the number that T gives to the first in the list.
template <class T, Kind kind, int first = 0>
struct ConvertHandle {
  static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_INT}; }
  static Variant to(T value) {
    if (raw(value) < first) return to_variant(0);
    return to_variant(Handle{kind, static_cast<uint16_t>(raw(value) - first)});
  }
  static ConversionError from(const Variant& variant, T& value) {
    Handle handle;
    if (ConversionError complaint = from_variant(variant, handle)) return complaint;
    value = static_cast<T>(handle.index + first);
    return check_handle(handle, kind);
  }
};

template <>
struct Convert<BlueprintId> : ConvertHandle<BlueprintId, Kind::blueprint, 1> {};
template <>
struct Convert<Button> : ConvertHandle<Button, Kind::button> {};
template <>
struct Convert<Axis> : ConvertHandle<Axis, Kind::axis> {};
template <>
struct Convert<WorldVariable> : ConvertHandle<WorldVariable, Kind::world_variable> {};
template <>
struct Convert<PlayerVariable> : ConvertHandle<PlayerVariable, Kind::player_variable> {};
template <>
struct Convert<BodyVariable> : ConvertHandle<BodyVariable, Kind::body_variable> {};
template <>
struct Convert<EffectKind> : ConvertHandle<EffectKind, Kind::effect> {};
template <>
struct Convert<CommandId> : ConvertHandle<CommandId, Kind::command> {};
template <>
struct Convert<MessageId> : ConvertHandle<MessageId, Kind::message> {};
template <>
struct Convert<ItemId> : ConvertHandle<ItemId, Kind::item, 1> {};

}  // namespace actionnet::godot
