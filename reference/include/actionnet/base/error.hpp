#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "actionnet/base/fields.hpp"
#include "actionnet/base/panic.hpp"

namespace actionnet {

/// Why a call failed. The specification and the adapter protocol use the same names.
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
  network,  ///< Only `transport` returns `network` and `file`.
  file,
  self_intersecting,
  sliver,
  no_such_joint,
};
constexpr std::array<std::string_view, 18> names_of(ErrorCode /*tag*/) {
  return {"out_of_range",      "no_such_body",    "not_dynamic",  "too_many_bodies", "malformed",
          "unknown_tag",       "unknown_version", "bad_checksum", "no_such_player",  "undeclared",
          "other_game",        "wrong_tick",      "desync",       "network",         "file",
          "self_intersecting", "sliver",          "no_such_joint"};
}

struct Error {
  ErrorCode code;
  std::string message;  ///< One human-readable sentence.
};

/// The return type of a call that can fail but has no value. On success it is empty, and so
/// converts to false.
using Refusal = std::optional<Error>;

/// Either a value or an error.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : content_(std::move(value)) {}
  Result(Error error) : content_(std::move(error)) {}

  explicit operator bool() const { return content_.index() == 0; }
  // If there is no value, each of these aborts the program with the error's message.
  T& operator*() & { return *value_in(content_); }
  const T& operator*() const& { return *value_in(content_); }
  /// Returns by value, so that `for (auto item : *query())` does not dangle.
  T operator*() && { return std::move(*value_in(content_)); }
  T* operator->() { return value_in(content_); }
  const T* operator->() const { return value_in(content_); }

  const Error& error() const {
    if (*this) panic("the error of a result that has none was asked for");
    return *std::get_if<Error>(&content_);
  }

 private:
  static auto* value_in(auto& content) {
    if (const Error* error = std::get_if<Error>(&content)) {
      panic("a result was used unchecked: " + error->message);
    }
    return std::get_if<T>(&content);
  }

  std::variant<T, Error> content_;
};

}  // namespace actionnet
