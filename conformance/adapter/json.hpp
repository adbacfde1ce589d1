#pragma once

// The JSON form of any record, driven by its list of fields. Nothing here throws.

#include <nlohmann/json.hpp>

#include <cmath>
#include <functional>
#include <istream>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "actionnet/base/short_list.hpp"
#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/net/public_key.hpp"
#include "actionnet/physics/shape.hpp"
#include "actionnet/rooms/message.hpp"
#include "actionnet/world/commands.hpp"

namespace actionnet::kit {

using Json = nlohmann::ordered_json;

/// Compact, with any invalid UTF-8 replaced.
std::string dump(const Json& json);

inline constexpr size_t deepest_json = 64;
/// Nothing if `text` is not JSON, or is nested more deeply than that. Of two members with one key,
/// `member` finds the first.
std::optional<Json> parse_json(std::string_view text, std::string* complaint = nullptr);

/// Is shown each object as soon as it has been read, and may replace it. `path` has the keys that
/// lead to it, with an empty one for each array.
using JsonFilter = std::function<void(std::span<const std::string> path, Json& object)>;
/// The same from a stream, of which it keeps only what the filter leaves.
std::optional<Json> parse_json(std::istream& in, const JsonFilter& filter, std::string* complaint);

/// The member of an object, or null if there is no such member or no such object.
const Json& member(const Json& json, std::string_view key);

std::string to_hex(std::span<const uint8_t> bytes);
std::optional<Bytes> from_hex(std::string_view text);
/// Eight digits, the most significant first.
std::string hash_text(uint32_t hash);

/// Bytes that travel as hex.
struct Hex {
  Bytes bytes;
};
/// A uint64 that travels as a decimal string.
struct Seed {
  uint64_t value = 0;
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Args, template <class...> class Template>
inline constexpr bool is_a<Template<Args...>, Template> = true;

/// These leave out any field but the shape that has its default, which keeps vectors readable.
template <class T>
inline constexpr bool is_sparse =
    std::is_same_v<T, Body> || std::is_same_v<T, Settings> || std::is_same_v<T, Frame> ||
    std::is_same_v<T, Collider> || std::is_same_v<T, Outline> || std::is_same_v<T, Joint> ||
    std::is_same_v<T, Character> || std::is_same_v<T, CharacterSettings>;

/// What a field that JSON leaves out is taken to be. It never changes, whatever new worlds default
/// to.
template <class T>
constexpr T json_default() {
  if constexpr (std::is_same_v<T, Settings>) return baseline_settings;
  return T{};
}

Json argument_to_json(const Argument& argument);
Json shape_to_json(const Shape& shape);

template <class T>
Json to_json(const T& value) {
  if constexpr (NamedEnum<T>) {
    return name_of(value);
  } else if constexpr (std::is_same_v<T, Identity>) {
    return std::to_string(raw(value));
  } else if constexpr (std::is_same_v<T, Token>) {
    Bytes bytes;
    write_value(bytes, value);
    return to_hex(bytes);
  } else if constexpr (std::is_same_v<T, Argument>) {
    return argument_to_json(value);
  } else if constexpr (std::is_enum_v<T>) {
    return raw(value);
  } else if constexpr (std::is_same_v<T, Shape>) {
    return shape_to_json(value);
  } else if constexpr (std::is_same_v<T, Hex> || std::is_same_v<T, PublicKey>) {
    return to_hex(value.bytes);
  } else if constexpr (is_the_rest<T>) {
    return to_hex(value);
  } else if constexpr (std::is_same_v<T, Seed>) {
    return std::to_string(value.value);
  } else if constexpr (is_a<T, Vector>) {
    return Json::array({to_json(value.x), to_json(value.y)});
  } else if constexpr (is_a<T, std::optional>) {
    return value ? to_json(*value) : Json{};
  } else if constexpr (is_a<T, std::variant>) {
    return std::visit(
        [&](const auto& chosen) {
          return Json{{chosen.name, to_json(chosen)}};
        },
        value);
  } else if constexpr (Record<T>) {
    Json object = Json::object();
    const T usual = json_default<T>();
    for_each_field(
        [&](std::string_view name, const auto& field, [[maybe_unused]] const auto& usual_field) {
          if constexpr (is_sparse<T>) {
            if (name != "shape" && name != "kind" && field == usual_field) return;
          }
          object[std::string(name)] = to_json(field);
        },
        value, usual);
    for_each_later_field(
        [&](std::string_view name, const auto& field, const auto& usual_field) {
          if (field != usual_field) object[std::string(name)] = to_json(field);
        },
        value, usual);
    return object;
  } else if constexpr (Array<T>) {
    // Zeros at the end are left out.
    std::vector items(value.begin(), value.end());
    while (!items.empty() && items.back() == 0) items.pop_back();
    return items;
  } else if constexpr (List<T> && !std::is_same_v<T, Json> && !std::is_same_v<T, std::string>) {
    Json array = Json::array();
    for (const auto& item : value) array.push_back(to_json(item));
    return array;
  } else {
    return value;
  }
}

/// Each `from_json` is false if `json` has the wrong form, and may then leave `out` half written.
template <class T>
bool from_json(const Json& json, T& out);
bool from_json(const Json& json, Shape& out);
bool from_json(const Json& json, Hex& out);
bool from_json(const Json& json, Seed& out);
bool from_json(const Json& json, Identity& out);
bool from_json(const Json& json, Token& out);
bool from_json(const Json& json, PublicKey& out);
bool from_json(const Json& json, Tail& out);
bool from_json(const Json& json, Argument& out);
/// A payload owns no bytes, so this only checks their form; `wire.encode` supplies them.
bool from_json(const Json& json, Payload& out);

// Some JSON libraries write 5 as 5.0.
template <class T>
bool integer_from_json(const Json& json, T& out) {
  if (!json.is_number()) return false;
  const auto number = json.get<double>();
  if (std::abs(number) > 0x1p53 || number != std::floor(number)) return false;
  const auto whole = static_cast<int64_t>(number);
  out = static_cast<T>(whole);
  return std::in_range<T>(whole);
}

template <class T>
bool record_from_json(const Json& json, T& out) {
  if (!json.is_object()) return false;
  size_t understood = 0;
  if constexpr (std::is_same_v<T, Settings>) out = json_default<T>();
  const auto read_field = [&]<class F>(std::string_view name, F& field) {
    if constexpr (std::is_same_v<F, Settings>) field = json_default<F>();
    if (const Json& value = member(json, name); !value.is_null() && from_json(value, field)) {
      ++understood;
    }
  };
  for_each_field(read_field, out);
  for_each_later_field(read_field, out);
  return understood == json.size();
}

template <class T>
bool list_from_json(const Json& json, T& out) {
  if (!json.is_array() || json.size() > out.max_size()) return false;
  for (const Json& element : json) {
    typename T::value_type item{};
    if (!from_json(element, item)) return false;
    out.push_back(item);
  }
  return true;
}

template <class T>
bool array_from_json(const Json& json, T& out) {
  std::vector<typename T::value_type> items;
  if (!list_from_json(json, items) || items.size() > out.size()) return false;
  out = {};
  std::copy(items.begin(), items.end(), out.begin());
  return true;
}

template <class... Choices>
bool variant_from_json(const Json& json, std::variant<Choices...>& out) {
  return json.size() == 1 &&
         (from_json(member(json, Choices::name), out.template emplace<Choices>()) || ...);
}

template <class T>
bool from_json(const Json& json, T& out) {
  if constexpr (std::is_same_v<T, bool>) {
    out = json == true;
    return json.is_boolean();
  } else if constexpr (std::is_same_v<T, Json>) {
    out = json;
    return true;
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (json.is_string()) out = json.get<std::string>();
    return json.is_string();
  } else if constexpr (std::is_integral_v<T>) {
    return integer_from_json(json, out);
  } else if constexpr (NamedEnum<T>) {
    const auto names = names_of(out);
    const auto found =
        std::find_if(names.begin(), names.end(), [&](auto name) { return json == Json(name); });
    out = static_cast<T>(found - names.begin());
    return found != names.end();
  } else if constexpr (std::is_enum_v<T>) {
    auto number = raw(out);
    const bool read = from_json(json, number);
    out = T{number};
    return read;
  } else if constexpr (is_a<T, Vector>) {
    return json.is_array() && json.size() == 2 && from_json(json[0], out.x) &&
           from_json(json[1], out.y);
  } else if constexpr (is_a<T, std::optional>) {
    return from_json(json, out.emplace());
  } else if constexpr (is_a<T, std::variant>) {
    return variant_from_json(json, out);
  } else if constexpr (Record<T>) {
    return record_from_json(json, out);
  } else if constexpr (Array<T>) {
    return array_from_json(json, out);
  } else {
    return list_from_json(json, out);
  }
}

}  // namespace actionnet::kit
