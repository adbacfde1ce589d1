#include "runner/diagnosis/signatures.hpp"

#include <fmt/format.h>

#include <sstream>

#include "actionnet/internal/math/hash.hpp"
#include "io/text.hpp"
#include "runner/embedded.hpp"

namespace actionnet::kit {
namespace {

uint32_t hash_of_words(std::string_view text, uint32_t seed) {
  return xxhash32(Bytes(text.begin(), text.end()), seed);
}

}  // namespace

Symptom symptom_of(size_t step, const Mismatch* mismatch) {
  if (mismatch == nullptr) return {static_cast<uint8_t>(step), 0};
  std::string_view actual = mismatch->actual;
  // Each port has its own message.
  if (actual.starts_with("error ")) actual = actual.substr(0, actual.find_first_of(" :", 6));
  return {static_cast<uint8_t>(hash_of_words(mismatch->path, static_cast<uint32_t>(step))),
          static_cast<uint16_t>(hash_of_words(actual, 0))};
}

uint32_t key_of_case(const Case& tested) { return hash_of_words(tested.id, hash_of_steps(tested)); }

// All numbers are hex. A failure is the place of its case, and then 6 digits for its symptom.
std::string format_signatures(const Signatures& signatures) {
  std::string text = "# `ci/obligations sign` writes this. See runner/diagnosis/signatures.hpp.";
  for (size_t i = 0; i < signatures.cases.size(); ++i) {
    text += fmt::format("{} {:x}", i % 32 == 0 ? "\ncases" : "", signatures.cases[i]);
  }
  for (const auto& [clause, missed, tried, failures] : signatures.faults) {
    text += fmt::format("\n{} {:x}", clause, tried);
    for (const auto& [place, symptom] : failures) {
      text += fmt::format(" {:x}{:02x}{:04x}", place, symptom.place, symptom.answer);
    }
    if (!missed.empty()) text += "\t" + missed;
  }
  return text + "\n";
}

Signatures parse_signatures(std::string_view text) {
  Signatures signatures;
  for (const std::string_view line : lines_of(text)) {
    const size_t tab = std::min(line.find('\t'), line.size());
    std::istringstream words{std::string(line.substr(0, tab))};
    Signature fault{.missed = std::string(trimmed(line.substr(tab)))};
    words >> fault.clause >> std::hex;
    if (fault.clause == "cases") {
      for (uint32_t key = 0; words >> key;) signatures.cases.push_back(key);
    } else if (fault.clause != "#" && words >> fault.tried) {
      for (uint64_t failure = 0; words >> failure;) {
        fault.failures.push_back(
            {static_cast<uint32_t>(failure >> 24),
             {static_cast<uint8_t>(failure >> 16), static_cast<uint16_t>(failure)}});
      }
      signatures.faults.push_back(std::move(fault));
    }
  }
  return signatures;
}

const Signatures& fault_signatures() {
  static const Signatures signatures =
      parse_signatures(embedded_files().at("fault-signatures.txt"));
  return signatures;
}

}  // namespace actionnet::kit
