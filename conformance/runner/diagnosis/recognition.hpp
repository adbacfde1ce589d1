#pragma once

// Knowing a catalogued mistake by the wrong answers that it gives.

#include <string>
#include <string_view>
#include <vector>

#include "runner/judging/outcome.hpp"

namespace actionnet::kit {

/// A hash of the case, a dash, and a hash of what went wrong. Two ports with the same mistake get
/// the same one, and a case that is edited gets another first half.
std::string fingerprint_of(const Case& tested, std::string_view what_went_wrong);

/// The mistakes whose every case that was run went wrong in just their way. `signatures` is as in
/// conformance/mutants/signatures.json.
std::vector<Recognition> recognise(const std::vector<Outcome>& outcomes, const Json& signatures);

/// Those that this build has.
const Json& own_signatures();

}  // namespace actionnet::kit
