#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "actionnet/base/fields.hpp"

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
  no_such_player,
  undeclared,
  other_game,
  wrong_tick,
  desync,
};
constexpr std::array<std::string_view, 13> names_of(ErrorCode /*tag*/) {
  return {"out_of_range", "no_such_body",    "not_dynamic",  "too_many_bodies", "malformed",
          "unknown_tag",  "unknown_version", "bad_checksum", "no_such_player",  "undeclared",
          "other_game",   "wrong_tick",      "desync"};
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
