#pragma once

// Small values that scripts read by property.

#include "actionnet/internal/rollback/pending_effects.hpp"
#include "actionnet/physics/collision_manager.hpp"
#include "game/handles.hpp"

namespace actionnet::godot {

template <class T>
inline constexpr const char* boxed_name = nullptr;
template <>
inline constexpr const char* boxed_name<Event> = "ActionNetEvent";
template <>
inline constexpr const char* boxed_name<RayHit> = "ActionNetRayHit";
template <>
inline constexpr const char* boxed_name<EffectNotice> = "ActionNetEffect";
template <>
inline constexpr const char* boxed_name<Member> = "ActionNetMember";
template <>
inline constexpr const char* boxed_name<Message> = "ActionNetMessage";
template <>
inline constexpr const char* boxed_name<ItemStep> = "ActionNetItemStep";

template <class T>
struct Boxed : Native {
  static constexpr const char* class_name = boxed_name<T>;
  explicit Boxed(T boxed) : value(std::move(boxed)) {}
  T value;
};

template <class T>
struct ConvertBoxed {
  static TypeInfo info() { return Convert<Ref<Boxed<T>>>::info(); }
  static Variant to(const T& value) { return Ref<Boxed<T>>::make(value).value(); }
  static ConversionError from(const Variant& variant, T& value) {
    Ref<Boxed<T>> box;
    ConversionError complaint = from_variant(variant, box);
    if (box) value = box->value;
    return complaint;
  }
};
template <>
struct Convert<Event> : ConvertBoxed<Event> {};
template <>
struct Convert<RayHit> : ConvertBoxed<RayHit> {};
template <>
struct Convert<EffectNotice> : ConvertBoxed<EffectNotice> {};
template <>
struct Convert<Member> : ConvertBoxed<Member> {};
template <>
struct Convert<Message> : ConvertBoxed<Message> {};
template <>
struct Convert<ItemStep> : ConvertBoxed<ItemStep> {};

/// A script's values for a message, each as its field is declared.
Result<Arguments> arguments_for(const Schema& schema, MessageId id,
                                const std::vector<Variant>& values);

/// What a player holds, for a bot or a test to set.
class HeldInput : public OfAGame {
 public:
  static constexpr const char* class_name = "ActionNetInput";
  explicit HeldInput(std::shared_ptr<const Schema> schema) : schema_(std::move(schema)) {}
  const Schema& schema() const override { return *schema_; }

  Input input;

 private:
  std::shared_ptr<const Schema> schema_;
};

void describe_records();

}  // namespace actionnet::godot
