#include "runner/judging/omitted_fields.hpp"

#include <algorithm>

#include "actionnet/physics/world.hpp"

namespace actionnet::kit {
namespace {

// By key. Null stands for a value in which everything is 0 or empty.
Json omitted_defaults() {
  Json all;
  for (const char* key : {"collider", "joint", "rolling", "rolling_resistance", "surface_speed",
                          "joints", "joint_cache", "characters"}) {
    all[key] = nullptr;
  }
  const auto add = [&](std::string_view name, const auto& field) {
    all[std::string(name)] = to_json(field);
  };
  const Pair pair;
  const Joint joint;
  const Character character;
  for_each_later_field(add, pair);
  for_each_field(add, joint);
  for_each_field(add, character);
  for_each_field(add, character.settings);
  // These are never omitted, and other records may have them as extra keys.
  for (const char* key : {"id", "kind", "a", "b", "body"}) all.erase(key);
  return all;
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
  static const Json defaults = omitted_defaults();
  if (value.is_null() || !defaults.contains(key)) return false;
  if (key == "settings") {
    const auto items = value.items();
    return std::any_of(items.begin(), items.end(), [](const auto& item) {
      return differs_from_omitted(item.key(), item.value());
    });
  }
  const Json& usual = member(defaults, key);
  return is_all_zero(usual) ? !is_all_zero(value) : value != usual;
}

}  // namespace actionnet::kit
