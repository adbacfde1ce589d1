#pragma once

// [rooms.schema] What a game declares for its room. These types are in `world` because they are
// part of the schema. The `rooms` module implements their behaviour.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "actionnet/base/fields.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t sight = 500'000 * pixel;  ///< Of a radius, a margin or a reach.
inline constexpr int32_t slots = 64;
inline constexpr int32_t open_inventories = 4;  ///< For one player at once.
inline constexpr int32_t stack = 1'000'000;
inline constexpr size_t choices = 16;
inline constexpr size_t messages = 256;
inline constexpr size_t message_fields = 16;
inline constexpr int32_t message_bytes = 1100;
}  // namespace limits

enum class MessageId : uint8_t {};
enum class ItemId : uint16_t { none };

struct RoomSettings {
  int32_t radius = 0;  ///< How far a player sees. 0 means no limit.
  int32_t margin = 0;  ///< How far past `radius` a visible body may go before it is hidden again.
  int32_t reach = 0;   ///< The maximum distance for opening an inventory.
  uint8_t slots = 0;   ///< The maximum number of inventory slots on a body.
  uint16_t first = 0;  ///< [rooms.slots] The index of the first inventory variable.

  friend bool operator==(const RoomSettings&, const RoomSettings&) = default;
  static constexpr auto fields() {
    return field_list(Field{"radius", &RoomSettings::radius},
                      Field{"margin", &RoomSettings::margin}, Field{"reach", &RoomSettings::reach},
                      Field{"slots", &RoomSettings::slots}, Field{"first", &RoomSettings::first});
  }
};

/// [rooms.near] Which clients receive a body, a variable or an effect.
enum class Audience : uint8_t {
  nearby,  ///< For a variable: every client that receives the variable's holder.
  everyone,
  owner,  ///< For an effect, the owner is the seat given by its key.
  server,
  custom,  ///< `RoomGame::shows_body` or `shows_effect` decides.
  opener,  ///< For inventories.
};
constexpr std::array<std::string_view, 6> names_of(Audience /*tag*/) {
  return {"nearby", "everyone", "owner", "server", "custom", "opener"};
}

enum class Subject : uint8_t { blueprint, variable, effect };
constexpr std::array<std::string_view, 3> names_of(Subject /*tag*/) {
  return {"blueprint", "variable", "effect"};
}

struct AudienceDef {
  Subject subject{};
  uint16_t number = 0;
  Audience audience{};

  friend bool operator==(const AudienceDef&, const AudienceDef&) = default;
  friend bool operator<(const AudienceDef& a, const AudienceDef& b) {
    return a.subject != b.subject ? a.subject < b.subject : a.number < b.number;
  }
  static constexpr auto fields() {
    return field_list(Field{"subject", &AudienceDef::subject},
                      Field{"number", &AudienceDef::number},
                      Field{"audience", &AudienceDef::audience});
  }
};

struct ChoiceDef {
  uint16_t variable = 0;
  uint8_t options = 1;

  friend bool operator==(const ChoiceDef&, const ChoiceDef&) = default;
  static constexpr auto fields() {
    return field_list(Field{"variable", &ChoiceDef::variable},
                      Field{"options", &ChoiceDef::options});
  }
};

enum class Sender : uint8_t { server, anyone };
constexpr std::array<std::string_view, 2> names_of(Sender /*tag*/) { return {"server", "anyone"}; }

enum class Delivery : uint8_t {
  reliable,    ///< Exactly once, and in order with all other reliable messages.
  unreliable,  ///< At most once.
  ordered,     ///< At most once, and never after a later message of the same kind.
};
constexpr std::array<std::string_view, 3> names_of(Delivery /*tag*/) {
  return {"reliable", "unreliable", "ordered"};
}

enum class FieldType : uint8_t { integer, text, bytes, identity, moment };
constexpr std::array<std::string_view, 5> names_of(FieldType /*tag*/) {
  return {"integer", "text", "bytes", "identity", "moment"};
}

struct FieldDef {
  std::string name;
  FieldType type{};
  /// The range of an integer's value, or of the length of text or bytes.
  int32_t low = 0;
  int32_t high = 0;

  friend bool operator==(const FieldDef&, const FieldDef&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &FieldDef::name}, Field{"type", &FieldDef::type},
                      Field{"low", &FieldDef::low}, Field{"high", &FieldDef::high});
  }
};

struct MessageDef {
  std::string name;
  Sender sender{};
  Delivery delivery{};
  bool runs_locally = false;  ///< The sender's own game also receives the message.
  uint8_t per_second = 10;    ///< The rate limit for each client.
  ShortList<FieldDef, limits::message_fields> values;

  friend bool operator==(const MessageDef&, const MessageDef&) = default;
  static constexpr auto fields() {
    return field_list(
        Field{"name", &MessageDef::name}, Field{"sender", &MessageDef::sender},
        Field{"delivery", &MessageDef::delivery}, Field{"runs_locally", &MessageDef::runs_locally},
        Field{"per_second", &MessageDef::per_second}, Field{"values", &MessageDef::values});
  }
};

struct ItemDef {
  std::string name;
  int32_t stack = 1;  ///< The maximum count in one slot.

  friend bool operator==(const ItemDef&, const ItemDef&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &ItemDef::name}, Field{"stack", &ItemDef::stack});
  }
};

}  // namespace actionnet
