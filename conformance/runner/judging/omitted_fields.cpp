#include "runner/judging/omitted_fields.hpp"

#include <algorithm>

#include "actionnet/physics/world.hpp"

namespace actionnet::kit {
namespace {

// The default of the field that has this key, if it may be omitted. Null stands for all 0 or empty.
std::optional<Json> default_of(std::string_view key) {
  const auto is_among = [key](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
  };
  // These are never omitted, and other records may have them as extra keys.
  if (is_among({"id", "kind", "a", "b", "body"})) return std::nullopt;
  std::optional<Json> found;
  if (is_among({"collider", "joint", "rolling", "rolling_resistance", "surface_speed", "joints",
                "joint_cache", "characters"})) {
    found.emplace();
  }
  const auto consider = [&](std::string_view name, const auto& field) {
    if (name == key) found.emplace(to_json(field));
  };
  const Pair pair;
  const Joint joint;
  const Character character;
  for_each_later_field(consider, pair);
  for_each_field(consider, joint);
  for_each_field(consider, character);
  for_each_field(consider, character.settings);
  return found;
}

bool is_all_zero(const Json& value) {
  if (value.is_structured()) return std::all_of(value.begin(), value.end(), is_all_zero);
  return value.is_null() || value == 0 || value == false;
}

}  // namespace

bool may_omit_fields(std::string_view op) {
  return op.starts_with("shapes.") || op.starts_with("joints.") || op.starts_with("character.");
}

bool differs_from_omitted(std::string_view key, const Json& value) {
  const std::optional<Json> usual = default_of(key);
  if (value.is_null() || !usual) return false;
  if (key == "settings") {
    const auto items = value.items();
    return std::any_of(items.begin(), items.end(), [](const auto& item) {
      return differs_from_omitted(item.key(), item.value());
    });
  }
  return is_all_zero(*usual) ? !is_all_zero(value) : value != *usual;
}

}  // namespace actionnet::kit
