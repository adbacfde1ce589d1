#include "runner/diagnosis/recognition.hpp"

#include <algorithm>
#include <map>

#include "actionnet/internal/math/hash.hpp"
#include "runner/embedded.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t most_recognitions = 3;

std::string hash_of_text(std::string_view text) {
  return hash_text(xxhash32(Bytes(text.begin(), text.end())));
}

std::string hash_of_case(const Case& tested) { return hash_text(hash_of_steps(tested)); }

using OutcomesById = std::map<std::string_view, const Outcome*>;

// Empty if one of its cases went another way.
std::vector<std::string> cases_that_match(const Json& fingerprints, const OutcomesById& outcomes) {
  std::vector<std::string> cases;
  for (const auto& item : fingerprints.items()) {
    const auto found = outcomes.find(item.key());
    if (found == outcomes.end()) continue;
    const auto wanted = item.value().get<std::string>();
    if (found->second->finding.fingerprint == wanted) {
      cases.push_back(item.key());
    } else if (wanted.starts_with(hash_of_case(*found->second->tested))) {
      return {};
    }
  }
  return cases;
}

}  // namespace

std::string fingerprint_of(const Case& tested, std::string_view what_went_wrong) {
  return hash_of_case(tested) + "-" + hash_of_text(what_went_wrong);
}

std::vector<Recognition> recognise(const std::vector<Outcome>& outcomes, const Json& signatures) {
  const auto went_wrong = [](const Outcome& one) {
    return !one.finding.fingerprint.empty() && !one.known_failure;
  };
  if (std::none_of(outcomes.begin(), outcomes.end(), went_wrong)) return {};
  OutcomesById judged;
  for (const Outcome& outcome : outcomes) {
    if (outcome.verdict == Verdict::passed || went_wrong(outcome)) {
      judged.emplace(outcome.tested->id, &outcome);
    }
  }
  std::vector<Recognition> found;
  for (const Json& mistake : signatures) {
    Recognition one{.cases = cases_that_match(member(mistake, "cases"), judged)};
    from_json(member(mistake, "id"), one.mistake);
    from_json(member(mistake, "says"), one.says);
    from_json(member(mistake, "how"), one.how);
    if (!one.cases.empty()) found.push_back(std::move(one));
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.cases.size() > b.cases.size(); });
  found.resize(std::min(found.size(), most_recognitions));
  return found;
}

const Json& own_signatures() {
  static const Json signatures = Json::parse(embedded_files().at("signatures.json"));
  return signatures;
}

}  // namespace actionnet::kit
