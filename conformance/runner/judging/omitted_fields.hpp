#pragma once

// [shapes.revision] An answer of solver revision 2 may omit some fields that have their defaults.
// So a key that the expected answer lacks is not always an extra one, which could be ignored.

#include <string_view>

#include "adapter/json.hpp"

namespace actionnet::kit {

bool may_omit_fields(std::string_view op);

/// Whether `key` is such a field, and `value` is not its default.
bool differs_from_omitted(std::string_view key, const Json& value);

}  // namespace actionnet::kit
