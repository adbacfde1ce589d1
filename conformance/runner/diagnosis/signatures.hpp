#pragma once

// The signatures of the faults in the probed reference: which cases each one fails, and how.
// `ci/obligations sign` writes them, and the kit compares a port's failures with them.

#include <string>
#include <string_view>
#include <vector>

#include "runner/judging/mismatch.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

/// How a case fails, as two hashes.
struct Symptom {
  uint8_t place = 0;    ///< Of the step, and of the part of its answer that is wrong.
  uint16_t answer = 0;  ///< Of what is there.
};
/// With no mismatch, it is that of a crash.
Symptom symptom_of(size_t step, const Mismatch* mismatch);

struct Signature {
  std::string clause;
  std::string missed;  ///< What a port that has this fault has missed, if there is a sentence.
  /// The fault was tried on so many of the first cases, and perhaps on one later case that it
  /// fails.
  uint32_t tried = 0;
  std::vector<std::pair<uint32_t, Symptom>> failures;  ///< By the place of the case.
};

struct Signatures {
  std::vector<uint32_t> cases;  ///< The `key_of_case` of each, in the order that they were tried.
  std::vector<Signature> faults;
};

/// It changes if the case does.
uint32_t key_of_case(const Case& tested);

std::string format_signatures(const Signatures& signatures);
/// The text must be what `format_signatures` gave.
Signatures parse_signatures(std::string_view text);
/// Those that were built in.
const Signatures& fault_signatures();

}  // namespace actionnet::kit
