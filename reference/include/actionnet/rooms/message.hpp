#pragma once

// [rooms.values] A game's own messages.

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "actionnet/rooms/identity.hpp"
#include "actionnet/rooms/picture.hpp"

namespace actionnet {

/// The alternatives are in the order of FieldType.
using Argument = std::variant<int32_t, std::string, Bytes, Identity, Moment>;
using Arguments = std::vector<Argument>;

/// A message that reaches a game always has the declared values, each within its limits.
struct Message {
  MessageId id{};
  Identity from{};  ///< Set by the server from the sender's connection.
  Identity to{};    ///< Known only to the server and the sender.
  Arguments values;

  /// Aborts the program unless `field` is declared with type T.
  template <class T>
  const T& get(size_t field) const {
    const T* value = field < values.size() ? std::get_if<T>(&values[field]) : nullptr;
    if (value == nullptr) {
      panic("the message has no field " + std::to_string(field) + " of that type");
    }
    return *value;
  }
};

Result<Bytes> encode_values(const Schema& schema, MessageId id, const Arguments& values);
Result<Arguments> decode_values(const Schema& schema, MessageId id, std::span<const uint8_t> bytes);

}  // namespace actionnet
