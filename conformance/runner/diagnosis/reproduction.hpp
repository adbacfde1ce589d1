#pragma once

// Finds the fewest requests that reproduce a wrong answer, and the reference's trace for them.

#include <cstddef>
#include <optional>
#include <string_view>

#include "runner/diagnosis/diagnosis.hpp"

namespace actionnet::kit {

/// For two answers to the stage operation `op`, and their first mismatch.
DifferingStage differing_stage(std::string_view op, const Answer& expected, const Answer& actual,
                               const Mismatch& mismatch);

/// It asks the port at most three requests, with the last of the case's narrowing ids. They do not
/// depend on `stage`, or on any other answer to a narrowing request.
Reproduction reproduce_mismatch(const Case& tested, size_t step_index, const Mismatch& mismatch,
                                const std::optional<DifferingStage>& stage,
                                const DiagnosisContext& context);

}  // namespace actionnet::kit
