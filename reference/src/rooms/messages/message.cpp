// [rooms.values]

#include "actionnet/rooms/message.hpp"
#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/internal/world/codec.hpp"

namespace actionnet {
namespace {

Error no_such_message(MessageId id) {
  return {ErrorCode::undeclared, "the game declares no message " + std::to_string(raw(id))};
}

Error in_message(const MessageDef& message, const Error& error) {
  return {error.code, "message \"" + message.name + "\": " + error.message};
}

Refusal check_arguments(const MessageDef& message, const Arguments& values) {
  for (size_t i = 0; i < std::max(values.size(), message.values.size()); ++i) {
    if (values.size() != message.values.size() ||
        values[i].index() != raw(message.values[i].type)) {
      return Error{ErrorCode::malformed, "its values are not of the declared number and types"};
    }
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const auto& [name, type, low, high] = message.values[i];
    RangeCheck check;
    if (const auto* number = std::get_if<int32_t>(&values[i])) {
      check.between(name, *number, low, high);
    }
    if (const auto* bytes = std::get_if<Bytes>(&values[i])) {
      check.between(name, std::ssize(*bytes), low, high, "in bytes");
    }
    if (const auto* text = std::get_if<std::string>(&values[i])) {
      if (!is_plain(*text)) {
        return Error{ErrorCode::out_of_range, name + " is not UTF-8, or has a control character"};
      }
      check.between(name, std::ssize(*text), low, high, "in bytes");
    }
    if (Refusal refusal = check.refusal()) return refusal;
  }
  return std::nullopt;
}

Argument read_argument(ByteReader& in, FieldType type) {
  if (type == FieldType::integer) return in.read<int32_t>();
  if (type == FieldType::identity) return in.read<Identity>();
  if (type == FieldType::moment) return in.read<Moment>();
  const std::span<const uint8_t> bytes = in.take(in.read<uint16_t>());
  if (type == FieldType::text) return std::string(bytes.begin(), bytes.end());
  return Bytes(bytes.begin(), bytes.end());
}

}  // namespace

Result<Bytes> encode_values(const Schema& schema, MessageId id, const Arguments& values) {
  if (raw(id) >= schema.messages.size()) return no_such_message(id);
  const MessageDef& message = schema.messages[raw(id)];
  if (const Refusal refusal = check_arguments(message, values)) {
    return in_message(message, *refusal);
  }
  Bytes out;
  const auto write_argument = [&]<class T>(const T& value) {
    if constexpr (List<T>) {
      write_value(out, static_cast<uint16_t>(value.size()));
      write_all(out, value);
    } else {
      write_value(out, value);
    }
  };
  for (const Argument& value : values) std::visit(write_argument, value);
  return out;
}

Result<Arguments> decode_values(const Schema& schema, MessageId id,
                                std::span<const uint8_t> bytes) {
  if (raw(id) >= schema.messages.size()) return no_such_message(id);
  const MessageDef& message = schema.messages[raw(id)];
  ByteReader in(bytes);
  Arguments values;
  for (const FieldDef& field : message.values) values.push_back(read_argument(in, field.type));
  in.expect_end();
  if (const Refusal refusal = in.refusal() ? in.refusal() : check_arguments(message, values)) {
    return in_message(message, *refusal);
  }
  return values;
}

}  // namespace actionnet
