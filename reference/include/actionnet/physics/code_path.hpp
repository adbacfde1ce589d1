#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// Which code runs a tick of physics. Every one gives the same bits.
enum class CodePath : uint8_t {
  plain,  ///< It reads like the specification, and runs anywhere.
  avx2,   ///< Several times as fast, on x86-64.
};
constexpr std::array<std::string_view, 2> names_of(CodePath /*tag*/) { return {"plain", "avx2"}; }

/// Whether this build has it and this processor can run it.
bool is_available(CodePath path);

/// The one that a new CollisionManager takes: the fastest available, unless one has been forced.
CodePath default_code_path();

/// Refused if it is not available.
[[nodiscard]] Refusal force_code_path(CodePath path);

/// Forces the one that the environment variable ACTIONNET_CODE_PATH names, if that is set.
[[nodiscard]] Refusal force_code_path_from_environment();

}  // namespace actionnet
