#include "fuzzer/port/port_fuzzer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzer/variation/varied_families.hpp"
#include "io/text.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

// In about microseconds of a port in a scripting language.
constexpr int64_t cost_of_a_share = 2000;
constexpr int64_t cost_of_a_draft = 200;

int64_t cost_of(const Script& script) {
  const Extent extent = extent_of(script);
  auto cost = static_cast<int64_t>(60 * extent.steps + 20 * extent.ticks * (extent.bodies + 2));
  for (const Step& step : script) {
    cost += std::ssize(dump(step.args)) / 8;
    if (step.op == "net.advance") cost += 100 * step.args[1].value("count", 1);
  }
  return cost;
}

void sort_by_layer(Families& families) {
  std::ranges::stable_sort(families, {},
                           [](const Family& family) { return layer_rank(family.layer); });
}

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
  sort_by_layer(all);
  return all;
}

VectorFile vector_of(const FuzzFinding& caught) {
  // A random case depends on all of its operation, and not only on what its family aims at.
  std::vector clauses{std::string(caught.family->clause)};
  const Clause* whole = clause_named_like(caught.failure.script.back().op);
  if (whole != nullptr && whole->id != clauses.front()) clauses.insert(clauses.begin(), whole->id);
  return {caught.family->layer,
          {{caught.id,
            "A fresh case that a port failed.",
            clauses,
            {StepList(caught.failure.script)}}}};
}

PortFuzzer::PortFuzzer(PortUnderTest& port, const PortIdentity& identity, const Games& games,
                       const Suite& suite, const std::vector<std::string>& layers, uint64_t seed)
    : port_(port),
      own_games_(games),
      shared_games_(games_in_common(identity, games)),
      families_(all_families()),
      seed_(seed) {
  std::ranges::move(varied_families(suite), std::back_inserter(families_));
  sort_by_layer(families_);
  std::erase_if(families_, [&](const Family& family) {
    return std::count(layers.begin(), layers.end(), family.layer) == 0;
  });
  // One case may cost many shares. If every clause began in the first round, that would be long.
  std::map<std::string, int64_t> varied;
  for (const Family& family : families_) {
    const int64_t rounds_to_wait = family.is_varied ? varied[family.layer]++ % 16 : 0;
    credits_.push_back(-rounds_to_wait * family.shares * cost_of_a_share);
  }
}

std::optional<FuzzFinding> PortFuzzer::take_turn() {
  const uint64_t round = rounds() + 1;
  const size_t index = turns_++ % families_.size();
  const Family& family = families_[index];
  if (retired_.contains(&family)) return std::nullopt;
  int64_t& credit = credits_[index] += family.shares * cost_of_a_share;
  for (int draft = 1; credit > 0; ++draft) {
    const std::string name = fmt::format("fuzz/{}-{}-{}", family.name, seed_, round) +
                             (draft > 1 ? fmt::format(".{}", draft) : "");
    if (std::optional<FuzzFinding> caught = try_draft(family, name, credit)) return caught;
  }
  return std::nullopt;
}

std::optional<FuzzFinding> PortFuzzer::try_draft(const Family& family, const std::string& name,
                                                 int64_t& credit) {
  const std::string id = family.layer + "/" + name;
  Draft draft{Rng(seed_from(id)), Recorder(family.layer, Oracle(own_games_)), shared_games_};
  draft.recorder.begin_group(name, {}, {family.clause});
  try {
    family.make(draft);
  } catch (const std::logic_error& fault) {
    throw std::logic_error(fmt::format("making {}: {}", id, fault.what()));
  }

  credit -= draft.cost_factor * cost_of_a_draft;
  FuzzCounts& tried = tried_[family.layer];
  for (Script& script : draft.recorder.group().cases) {
    if (!can_be_asked(script)) continue;
    const int64_t cost = cost_of(script);
    credit -= draft.cost_factor * cost;
    tried.cost += cost;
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
    return FuzzFinding{&family,
                       id,
                       {std::move(script), *first_failure, draft.fixed_steps,
                        family.is_varied ? family.layer : ""}};
  }
  return std::nullopt;
}

}  // namespace actionnet::kit
