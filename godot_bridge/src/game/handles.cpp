#include "game/handles.hpp"

namespace actionnet::godot {
namespace {

const std::string* name_at(const auto& list, size_t index) {
  return index < list.size() ? &name_in(list[index]) : nullptr;
}

const std::string* name_in_list(const Schema& schema, Kind kind, size_t index) {
  switch (kind) {
    case Kind::blueprint:
      return name_at(schema.blueprints, index);
    case Kind::button:
      return name_at(schema.buttons, index);
    case Kind::axis:
      return name_at(schema.axes, index);
    case Kind::effect:
      return name_at(schema.effects, index);
    case Kind::command:
      return name_at(schema.commands, index);
    case Kind::message:
      return name_at(schema.messages, index);
    case Kind::item:
      return name_at(schema.items, index);
    default:
      return is_variable(kind) ? name_at(schema.variables, index) : nullptr;
  }
}

const Schema* schema_in_use() {
  const auto* owner = dynamic_cast<const OfAGame*>(current_call().self);
  return owner != nullptr ? &owner->schema() : nullptr;
}

}  // namespace

Variant Convert<Handle>::to(const Value& value) { return to_variant(number_of(value)); }
ConversionError Convert<Handle>::from(const Variant& variant, Value& value) {
  int64_t number = 0;
  if (ConversionError complaint = from_variant(variant, number)) return complaint;
  const int64_t kind = number >> kind_shift;
  const int64_t index = number & ((1 << kind_shift) - 1);
  const bool is_handle = kind > 0 && kind < std::ssize(names_of(Kind{})) && index <= UINT16_MAX;
  value = is_handle ? Handle{static_cast<Kind>(kind), static_cast<uint16_t>(index)} : Handle{};
  return std::nullopt;
}

Handle handle_of_variable(const Schema& schema, size_t index) {
  return {static_cast<Kind>(raw(Kind::world_variable) + raw(schema.variables[index].scope)),
          static_cast<uint16_t>(index)};
}

const std::string* declared_name(const Schema& schema, Handle handle) {
  const std::string* name = name_in_list(schema, handle.kind, handle.index);
  const bool has_other_scope = name != nullptr && is_variable(handle.kind) &&
                               handle_of_variable(schema, handle.index).kind != handle.kind;
  return has_other_scope ? nullptr : name;
}

Handle find_declared(const Schema& schema, Kind kind, std::string_view name) {
  for (size_t index = 0; const std::string* found = name_in_list(schema, kind, index); ++index) {
    if (*found != name) continue;
    return is_variable(kind) ? handle_of_variable(schema, index)
                             : Handle{kind, static_cast<uint16_t>(index)};
  }
  return {};
}

ConversionError check_handle(Handle handle, Kind wanted) {
  const Schema* schema = schema_in_use();
  const std::string* name = schema != nullptr ? declared_name(*schema, handle) : nullptr;
  if (handle.kind == wanted && (name != nullptr || schema == nullptr)) return std::nullopt;
  const std::string must_be = ", and must be " + std::string(name_of(wanted));
  if (name == nullptr) return " is nothing that this game has declared" + must_be;
  return " is " + std::string(name_of(handle.kind)) + ", \"" + *name + "\"" + must_be;
}

}  // namespace actionnet::godot
