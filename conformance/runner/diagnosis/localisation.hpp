#pragma once

// One mistake fails cases of many clauses, since later steps use its result. To find the clause at
// fault, the kit looks for the known faults that fail the same cases in the same way.

#include "runner/diagnosis/signatures.hpp"
#include "runner/judging/outcome.hpp"

namespace actionnet::kit {

/// Nothing if no fault is like the failures. Otherwise it also gives its clause to the failures
/// that the likest fault has too.
std::optional<Suspect> locate_fault(std::vector<Outcome>& outcomes, const Signatures& signatures);

}  // namespace actionnet::kit
