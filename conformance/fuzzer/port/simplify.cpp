#include "fuzzer/port/simplify.hpp"

#include <algorithm>

#include "actionnet/world/encoding.hpp"
#include "adapter/layers.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"

namespace actionnet::kit {
namespace {

bool try_value(Json& value, Json other, const FailureTest& still_fails) {
  if (other == value) return false;
  std::swap(value, other);
  if (still_fails()) return true;
  std::swap(value, other);
  return false;
}

// To 0, or else to fewer digits and then to more zeros at the end.
void round_number(Json& value, const FailureTest& still_fails) {
  std::string digits = value.is_string() ? value.get<std::string>() : dump(value);
  const auto try_digits = [&](const std::string& other) {
    const bool holds =
        try_value(value, value.is_string() ? Json(other) : Json::parse(other), still_fails);
    if (holds) digits = other;
    return holds;
  };
  if (digits == "0" || try_digits("0")) return;
  const size_t least = digits.starts_with('-') ? 2 : 1;
  while (digits.size() > least && try_digits(digits.substr(0, digits.size() - 1))) continue;
  for (size_t kept = least; kept < digits.size(); ++kept) {
    const std::string rounder = digits.substr(0, kept) + std::string(digits.size() - kept, '0');
    if (rounder == digits || try_digits(rounder)) return;
  }
}

// Only these may leave a field out.
bool has_defaults(const Json& object) {
  Body body;
  Settings settings;
  Frame frame;
  ColliderFigure figure;
  Collider collider;
  Joint joint;
  return (object.contains("shape") && !from_json(object, figure) && from_json(object, body)) ||
         from_json(object, settings) || from_json(object, frame) ||
         (object.contains("outline") && from_json(object, collider)) ||
         (object.contains("anchor_a") && from_json(object, joint));
}

void drop_fields(Json& object, const FailureTest& still_fails) {
  const Json whole = object;
  for (const auto& field : whole.items()) {
    const std::string& key = field.key();
    if (key == "shape" || key == "id" || key == "kind" || key == "outline" || key == "solver") {
      continue;
    }
    Json without = object;
    without.erase(field.key());
    try_value(object, without, still_fails);
  }
}

void simplify_state(Json& value, State state, const FailureTest& still_fails) {
  Json world = to_json(plain(state.world));
  const State original = state;
  simplify(world, Strings::bytes, [&] {
    PlainWorld simpler;
    if (!from_json(world, simpler)) return false;
    state.world = world_from(simpler);
    state.world.next_id = original.world.next_id;
    state.values = original.values;
    std::erase_if(state.values, [&](const Value& held) {
      return check_holder(state, held.key.scope, held.key.holder).has_value();
    });
    return !check_state(state, known_features()) &&
           try_value(value, to_hex(encode_state(state)), still_fails);
  });
}

void simplify_bytes(Json& value, const Bytes& bytes, const FailureTest& still_fails) {
  if (Result<State> state = decode_state(bytes, known_features())) {
    return simplify_state(value, std::move(*state), still_fails);
  }
  Json list = bytes;
  shorten_list(list, [&] { return try_value(value, to_hex(list.get<Bytes>()), still_fails); });
}

// Lists come first, since there is no use in rounding what will go.
void shorten_lists_in(Json& value, const FailureTest& still_fails) {
  const bool is_a_vector = value.is_array() && value.size() == 2 && value[0].is_number();
  if (value.is_array() && !is_a_vector) shorten_list(value, still_fails);
  if (!value.is_structured()) return;
  for (Json& item : value) shorten_lists_in(item, still_fails);
}

void simplify_leaves(Json& value, Strings strings, const FailureTest& still_fails) {
  if (value.is_number() || (value.is_string() && strings == Strings::decimals)) {
    const std::string text = value.is_string() ? value.get<std::string>() : "0";
    if (text.find_first_not_of("-0123456789") == std::string::npos) {
      round_number(value, still_fails);
    }
  } else if (Hex hex; from_json(value, hex)) {
    simplify_bytes(value, hex.bytes, still_fails);
  } else if (value.is_structured()) {
    if (value.is_object() && has_defaults(value)) drop_fields(value, still_fails);
    for (const auto& item : value.items()) {
      if (item.key() != "id" && item.key() != "solver") {
        simplify_leaves(item.value(), strings, still_fails);
      }
    }
  }
}

}  // namespace

void shorten_list(Json& list, const FailureTest& still_fails) {
  for (ptrdiff_t run = std::ssize(list); run > 0; run /= 2) {
    for (ptrdiff_t end = std::ssize(list); end > 0; end -= run) {
      Json shorter = list;
      shorter.erase(shorter.begin() + std::max<ptrdiff_t>(end - run, 0), shorter.begin() + end);
      try_value(list, std::move(shorter), still_fails);
    }
  }
}

void simplify(Json& value, Strings strings, const FailureTest& still_fails) {
  shorten_lists_in(value, still_fails);
  simplify_leaves(value, strings, still_fails);
}

}  // namespace actionnet::kit
