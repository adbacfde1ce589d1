#pragma once

// What the checks of a schema, and of commands against it, share.

#include <set>
#include <string>

#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/world/schema.hpp"

namespace actionnet {

[[nodiscard]] Refusal check_name(const std::string& name);

/// Names the first declaration that is one too many, fails `check`, or has a bad or repeated name.
Refusal check_list(const std::string& kind, const auto& declarations, size_t most, auto check) {
  if (declarations.size() > most) {
    return Error{ErrorCode::out_of_range, kind + " " + std::to_string(most + 1) +
                                              " is one too many; a game declares at most " +
                                              std::to_string(most)};
  }
  std::set<std::string_view> names;
  for (const auto& declaration : declarations) {
    const std::string& name = name_in(declaration);
    Refusal refusal = check_name(name);
    const std::string which = refusal ? std::to_string(names.size() + 1) : "\"" + name + "\"";
    if (!refusal) refusal = check(declaration);
    if (!refusal && !names.insert(name).second) {
      refusal = Error{ErrorCode::out_of_range, "the name is declared twice"};
    }
    if (refusal) return Error{refusal->code, kind + " " + which + ": " + refusal->message};
  }
  return std::nullopt;
}

/// [rooms.schema]
[[nodiscard]] Refusal check_room_schema(const Schema& schema);

inline Error undeclared(const char* what, size_t number) {
  return {ErrorCode::undeclared,
          std::string("the game declares no ") + what + " " + std::to_string(number)};
}

inline Error illegal(const std::string& message) { return {ErrorCode::out_of_range, message}; }

}  // namespace actionnet
