#pragma once

// A case as one JSON tree in which nothing is encoded or left out, so that any number in it can be
// changed: a state is its records, a packet its fields, and a stream its letters.
//
// The tree is a list of `{op, args}`. A part that must be folded again is wrapped in an object with
// one key, which starts with "$" and says what the part is.

#include <optional>
#include <string_view>

#include "fuzzer/port/script.hpp"

namespace actionnet::kit {

/// The first `fixed_steps` are kept whole, with their answers. Nothing if an operation has no form.
std::optional<Json> unfolded(const Script& script, size_t fixed_steps = 0);

/// Only the fixed steps have answers. Nothing if a part no longer fits its type, or a state that
/// must be legal cannot be made so.
std::optional<Script> folded(const Json& tree);

/// The key of a wrapped part, or empty.
inline std::string_view wrapper_of(const Json& part) {
  const bool is_wrapped = part.is_object() && part.size() == 1 && part.begin().key()[0] == '$';
  return is_wrapped ? part.begin().key() : std::string_view{};
}

}  // namespace actionnet::kit
