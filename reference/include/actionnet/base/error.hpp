#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace actionnet {

/// Why something was refused. The specification and the adapter protocol use the same names.
enum class ErrorCode : uint8_t {
  out_of_range,
  no_such_body,
  not_dynamic,
  too_many_bodies,
  malformed,
  unknown_tag,
  unknown_version,
  bad_checksum,
};

constexpr std::string_view name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::out_of_range:
      return "out_of_range";
    case ErrorCode::no_such_body:
      return "no_such_body";
    case ErrorCode::not_dynamic:
      return "not_dynamic";
    case ErrorCode::too_many_bodies:
      return "too_many_bodies";
    case ErrorCode::malformed:
      return "malformed";
    case ErrorCode::unknown_tag:
      return "unknown_tag";
    case ErrorCode::unknown_version:
      return "unknown_version";
    case ErrorCode::bad_checksum:
      return "bad_checksum";
  }
  return "";
}

struct Error {
  ErrorCode code;
  std::string message;  ///< One sentence for a person.
};

/// What a call with no result returns: empty if it succeeded.
using Refusal = std::optional<Error>;

/// A value, or the error that stands in its place.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : content_(std::move(value)) {}
  Result(Error error) : content_(std::move(error)) {}

  explicit operator bool() const { return content_.index() == 0; }
  T& operator*() { return *checked(std::get_if<T>(&content_)); }
  const T& operator*() const { return *checked(std::get_if<T>(&content_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return *checked(std::get_if<Error>(&content_)); }

 private:
  static auto* checked(auto* alternative) {
    assert(alternative != nullptr);
    return alternative;
  }

  std::variant<T, Error> content_;
};

}  // namespace actionnet
