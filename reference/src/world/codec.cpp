#include "actionnet/internal/world/codec.hpp"

namespace actionnet {

void write_section(Bytes& out, std::string_view tag, std::span<const uint8_t> content) {
  if (content.empty()) return;
  write_chars(out, tag);
  write_value(out, static_cast<uint32_t>(content.size()));
  out.insert(out.end(), content.begin(), content.end());
}

Error unknown_to_this_build(const std::string& what) {
  return {ErrorCode::unknown_tag,
          what + " is unknown to this build; a newer one may have written it"};
}

std::string ByteReader::read_tag() {
  std::string tag;
  for (const uint8_t byte : take(4)) {
    tag += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '?';
  }
  return tag;
}

void ByteReader::expect_header(std::string_view magic, uint16_t format, std::string_view what) {
  if (remaining() < magic.size() || read_tag() != magic) {
    fail(ErrorCode::malformed, "it does not begin as " + std::string(what) + " does");
  }
  expect_format(format);
}

void ByteReader::expect_format(uint16_t format) {
  if (const auto found = read<uint16_t>(); found != format) {
    fail(ErrorCode::unknown_version, about_another_format(found, format));
  }
}

std::string about_another_format(int64_t found, int64_t known) {
  const std::string formats = "it is in format " + std::to_string(found) +
                              ", and this build reads format " + std::to_string(known);
  return found > known ? formats + "; it is from a later version of ActionNet" : formats;
}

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
  const auto named = [kind] { return "a shape of kind " + std::to_string(raw(kind)); };
  if (!(features_ != nullptr ? features_->has(kind) : Features{}.has(kind))) {
    fail(unknown_to_this_build(named()));
    return {};
  }
  return visit_shape(Shape{kind}, [&]<class T>(T typed) {
    if (length == encoded_size_of(typed)) return this->read<T>().shape();
    this->fail(ErrorCode::malformed,
               named() + " cannot be " + std::to_string(length) + " bytes long");
    return Shape{};
  });
}

}  // namespace actionnet
