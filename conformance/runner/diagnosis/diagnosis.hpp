#pragma once

#include <cstddef>
#include <cstdint>

#include "runner/judging/mismatch.hpp"
#include "runner/judging/outcome.hpp"
#include "runner/ports/oracle.hpp"
#include "runner/ports/port.hpp"

namespace actionnet::kit {

/// Narrowing a case takes at most this many requests for each of its steps.
inline constexpr int64_t narrowing_requests_per_step = 16;

/// Who is asked, and the id of the first request to the port.
struct DiagnosisContext {
  Port& port;
  Oracle oracle;
  int64_t first_id = 0;
};

/// The name of the game that the step is given, or empty.
std::string game_named_by(const Step& step);

/// For a mismatch in a plain answer: picks the clause by the field, or by an earlier stage that
/// also differs on the same world.
void narrow_to_stage(const Step& step, const Mismatch& mismatch, const DiagnosisContext& context,
                     Finding& finding);

/// Whether a mismatch at `step` is in a world's hash, which says only that something differs.
bool can_narrow(const Step& step, const Mismatch& mismatch);

/// Runs the case again up to the mismatch, on the port and on the oracle, and compares their
/// states and the stages of that tick. Its requests, numbered from `first_id`, do not depend on
/// their answers, so one file of them is enough.
void narrow_down(const Case& tested, size_t step_index, const Mismatch& mismatch,
                 const DiagnosisContext& context, Finding& finding);

}  // namespace actionnet::kit
