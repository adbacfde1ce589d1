#include "actionnet/world/codec.hpp"

namespace actionnet {

uint8_t ByteReader::read_below(size_t limit, const char* what) {
  const auto value = read<uint8_t>();
  if (value < limit) return value;
  fail(ErrorCode::malformed, std::string(what) + " is " + std::to_string(value) +
                                 ", but can be at most " + std::to_string(limit - 1));
  return 0;
}

Shape ByteReader::read_shape() {
  const auto kind = read<ShapeKind>();
  const auto length = read<uint8_t>();
  if (kind == ShapeKind::circle && length == 4) return Shape::circle(read<int32_t>());
  if (kind == ShapeKind::box && length == 8) return {kind, read<Vec2>()};
  const std::string named = "a shape of kind " + std::to_string(raw(kind));
  if (kind == ShapeKind::circle || kind == ShapeKind::box) {
    fail(ErrorCode::malformed, named + " cannot be " + std::to_string(length) + " bytes long");
  } else {
    fail(ErrorCode::unknown_tag,
         named + " is unknown to this build; a newer one may have written it");
  }
  return {};
}

}  // namespace actionnet
