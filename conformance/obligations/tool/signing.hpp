#pragma once

#include "obligations/tool/survey.hpp"
#include "runner/diagnosis/signatures.hpp"

namespace actionnet::kit {

/// Runs each fault that has a witness on the quickest cases, until it has failed several of them or
/// has used its time. It uses a process for each core.
Signatures signatures_of(const Faults& faults, const TextsByKey& witnesses, const Suite& suite);

}  // namespace actionnet::kit
