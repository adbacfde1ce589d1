#pragma once

// Makes a JSON value simpler, in place. Each change is kept only if `still_fails`, which looks at
// the value as it then is.

#include <functional>

#include "adapter/json.hpp"

namespace actionnet::kit {

using FailureTest = std::function<bool()>;

/// What the strings in a value hold.
enum class Strings : uint8_t { decimals, bytes };

/// Takes runs of items out of a list.
void shorten_list(Json& list, const FailureTest& still_fails);

/// Shorter lists, fields at their defaults and rounder numbers, at any depth, and in an encoded
/// state too.
void simplify(Json& value, Strings strings, const FailureTest& still_fails);

}  // namespace actionnet::kit
