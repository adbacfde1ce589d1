#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// Which implementation runs a physics tick. All of them give bit-identical results.
enum class CodePath : uint8_t {
  plain,  ///< Follows the specification closely, and runs on any processor.
  avx2,   ///< Several times as fast, on x86-64.
};
constexpr std::array<std::string_view, 2> names_of(CodePath /*tag*/) { return {"plain", "avx2"}; }

/// Whether this build includes `path` and this processor can run it.
bool is_available(CodePath path);

/// The path that a new CollisionManager uses: the fastest available, unless a path was forced.
CodePath default_code_path();

/// Fails if `path` is not available.
[[nodiscard]] Refusal force_code_path(CodePath path);

/// Forces the path named by the environment variable ACTIONNET_CODE_PATH, if it is set.
[[nodiscard]] Refusal force_code_path_from_environment();

}  // namespace actionnet
