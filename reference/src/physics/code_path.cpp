#include "actionnet/physics/code_path.hpp"

#include <atomic>
#include <cstdlib>
#include <string>

#include "actionnet/base/fields.hpp"
#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/stepper.hpp"

namespace actionnet {
namespace {

bool can_run_avx2() {
#ifdef ACTIONNET_HAS_AVX2
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

std::atomic<CodePath>& chosen_code_path() {
  static std::atomic<CodePath> path{can_run_avx2() ? CodePath::avx2 : CodePath::plain};
  return path;
}

}  // namespace

bool is_available(CodePath path) { return path == CodePath::plain || can_run_avx2(); }

CodePath default_code_path() { return chosen_code_path().load(); }

Refusal force_code_path(CodePath path) {
  if (!is_available(path)) {
    return Error{ErrorCode::out_of_range, "this build or this processor cannot run the code path " +
                                              std::string(names_of(path)[raw(path)])};
  }
  chosen_code_path().store(path);
  return std::nullopt;
}

Refusal force_code_path_from_environment() {
  const char* const name = std::getenv("ACTIONNET_CODE_PATH");
  if (name == nullptr || *name == '\0') return std::nullopt;
  for (const CodePath path : {CodePath::plain, CodePath::avx2}) {
    if (names_of(path)[raw(path)] == name) return force_code_path(path);
  }
  return Error{ErrorCode::out_of_range,
               "ACTIONNET_CODE_PATH is \"" + std::string(name) + "\", and must be plain or avx2"};
}

std::unique_ptr<Stepper> make_stepper([[maybe_unused]] CodePath path) {
  ACTIONNET_TRACE(return make_plain_stepper());  // The other path has no trace.
#ifdef ACTIONNET_HAS_AVX2
  if (path == CodePath::avx2 && can_run_avx2()) return make_avx2_stepper();
#endif
  return make_plain_stepper();
}

}  // namespace actionnet
