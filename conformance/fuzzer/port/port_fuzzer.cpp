#include "fuzzer/port/port_fuzzer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

uint64_t seed_from(const std::string& id) {
  const Bytes bytes(id.begin(), id.end());
  return uint64_t{xxhash32(bytes, 1)} << 32 | xxhash32(bytes);
}

std::vector<FamilyMaker*>& family_makers() {
  static std::vector<FamilyMaker*> makers = built_in_family_makers();
  return makers;
}

}  // namespace

Games games_in_common(const PortIdentity& identity, const Games& own) {
  Games games;
  for (const Game* game : with_sample_games(own)) {
    const GameId id = id_of(game->schema());
    const bool is_own = std::count(own.begin(), own.end(), game) > 0;
    const bool is_listed =
        std::any_of(identity.games.begin(), identity.games.end(),
                    [&](const GameId& listed) { return listed.name == id.name; });
    if (is_own ? is_listed : id.name == "soccer") games.push_back(game);
  }
  return games;
}

void register_families(FamilyMaker* maker) { family_makers().push_back(maker); }

Families all_families() {
  Families all;
  for (FamilyMaker* families : family_makers()) {
    for (const Family& family : families()) all.push_back(family);
  }
  std::stable_sort(all.begin(), all.end(), [](const Family& a, const Family& b) {
    return layer_rank(a.layer) < layer_rank(b.layer);
  });
  return all;
}

VectorFile vector_of(const FuzzFinding& caught) {
  return {caught.family->layer,
          {{caught.id,
            "A fresh case that a port failed.",
            {caught.family->clause},
            {StepList(caught.failure.script)}}}};
}

PortFuzzer::PortFuzzer(PortUnderTest& port, const PortIdentity& identity, const Games& games,
                       const std::vector<std::string>& layers, uint64_t seed)
    : port_(port),
      own_games_(games),
      shared_games_(games_in_common(identity, games)),
      families_(all_families()),
      seed_(seed) {
  std::erase_if(families_, [&](const Family& family) {
    return std::count(layers.begin(), layers.end(), family.layer) == 0;
  });
}

std::optional<FuzzFinding> PortFuzzer::take_turn() {
  const uint64_t round = rounds() + 1;
  const Family& family = families_[turns_++ % families_.size()];
  if (retired_.contains(&family)) return std::nullopt;
  const std::string name = fmt::format("fuzz/{}-{}-{}", family.name, seed_, round);
  const std::string id = family.layer + "/" + name;
  Draft draft{Rng(seed_from(id)), Recorder(family.layer, Oracle(own_games_)), shared_games_};
  draft.recorder.begin_group(name, {}, {family.clause});
  try {
    family.make(draft);
  } catch (const std::logic_error& fault) {
    throw std::logic_error(fmt::format("making {}: {}", id, fault.what()));
  }

  FuzzCounts& tried = tried_[family.layer];
  for (Script& script : draft.recorder.group().cases) {
    if (!can_be_asked(script)) continue;
    const std::optional<FirstFailure> first_failure = port_.try_script(script);
    if (first_failure && is_unfinished && first_failure->error == "unsupported") {
      ++tried.unsupported;
      continue;
    }
    if (first_failure) script.resize(first_failure->step + 1);
    ++tried.cases;
    tried.requests += std::ssize(script);
    if (!first_failure) continue;
    ++tried.failures;
    retired_.insert(&family);
    return FuzzFinding{&family, id, {std::move(script), *first_failure, draft.fixed_steps}};
  }
  return std::nullopt;
}

}  // namespace actionnet::kit
