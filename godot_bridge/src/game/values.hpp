#pragma once

// How the reference's values look to a script.

#include "actionnet/internal/net/connection_manager.hpp"
#include "actionnet/net/public_key.hpp"
#include "actionnet/physics/events.hpp"
#include "actionnet/rooms/inventory.hpp"
#include "actionnet/rooms/message.hpp"
#include "glue/classes.hpp"

namespace actionnet::godot {

/// A Vector2.
struct Pixels {
  double x = 0;
  double y = 0;
};

ACTIONNET_CONVERT(Pixels, VECTOR2);
/// Its components are never INT32_MIN, which the reference's arithmetic excludes.
ACTIONNET_CONVERT(Vec2, VECTOR2I);
/// A Vector2i that is Physics.ONE long. A script may give one of any length.
ACTIONNET_CONVERT(Direction, VECTOR2I);
/// One key, which is the kind: {"circle": radius}, {"box": half the size} or {"polygon": points}.
ACTIONNET_CONVERT(Outline, DICTIONARY);
/// The key of its outline, beside those of its other fields.
ACTIONNET_CONVERT(Collider, DICTIONARY);
/// {"circle": radius}, {"box": half the size}, {"capsule": half the size} or {"compound": number}.
ACTIONNET_CONVERT(Shape, DICTIONARY);
/// Its name.
ACTIONNET_CONVERT(const Solver*, STRING);
/// Any int will do, since angles wrap.
ACTIONNET_CONVERT(Angle, INT);
// A number that none can have is taken for `none`, as it would be for one that is gone.
ACTIONNET_CONVERT(Seat, INT);
ACTIONNET_CONVERT(BodyId, INT);
/// Its three fields in one int.
ACTIONNET_CONVERT(Moment, INT);
/// 64 hex digits.
ACTIONNET_CONVERT(PublicKey, STRING);

template <>
inline constexpr const char* enum_name<SpawnWhen> = "ActionNetSchema.SpawnWhen";
template <>
inline constexpr const char* enum_name<JointKind> = "ActionNetSchema.JointKind";
template <>
inline constexpr const char* enum_name<Scope> = "ActionNetSchema.Scope";
template <>
inline constexpr const char* enum_name<Audience> = "ActionNetSchema.Audience";
template <>
inline constexpr const char* enum_name<Sender> = "ActionNetSchema.Sender";
template <>
inline constexpr const char* enum_name<Delivery> = "ActionNetSchema.Delivery";
template <>
inline constexpr const char* enum_name<FieldType> = "ActionNetSchema.FieldType";
template <>
inline constexpr const char* enum_name<EventKind> = "ActionNetEvent.Kind";
template <>
inline constexpr const char* enum_name<Action> = "ActionNetItemStep.Action";
template <>
inline constexpr const char* enum_name<Outcome> = "ActionNetItemStep.Outcome";
template <>
inline constexpr const char* enum_name<Stage> = "ActionNetSession.Stage";
template <>
inline constexpr const char* enum_name<Reason> = "ActionNetSession.Reason";
template <>
inline constexpr const char* enum_name<Replication> = "ActionNetSession.Replication";

/// A PackedInt64Array, over which a `for` has typed items.
using Numbers = std::vector<int64_t>;

Numbers numbers_of(const auto& ids) {
  Numbers numbers;
  for (const auto id : ids) numbers.push_back(raw(id));
  return numbers;
}

/// "" for none.
inline std::string text_of(const std::optional<PublicKey>& key) {
  return key ? to_string(*key) : "";
}

inline Error mistake(std::string message) { return {ErrorCode::out_of_range, std::move(message)}; }

/// True, or the error.
inline Result<bool> success_unless(const Refusal& refusal) {
  return refusal ? Result<bool>(*refusal) : true;
}

/// For a failure that is no mistake of the script's, and that it will show to somebody.
inline std::string message_of(const Refusal& refusal) { return refusal ? refusal->message : ""; }

/// Reads the keys that a Dictionary has into a record.
Refusal read_fields(const char* name, const Dictionary& given, auto& record) {
  const ConversionError complaint = from_variant(given.value, record);
  return complaint ? Refusal(mistake(name + *complaint)) : std::nullopt;
}

}  // namespace actionnet::godot
