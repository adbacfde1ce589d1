#include "actionnet/rollback/sync_test.hpp"

#include <algorithm>
#include <array>

#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/world/match.hpp"

namespace actionnet {
namespace {

constexpr int32_t usual_players = 8;

SyncResult out_of_sync(Tick tick, size_t depth, const Difference& difference) {
  return {false,
          "tick " + std::to_string(raw(tick)) + ", " + location_of(difference) + " was " +
              difference.left + ", and is " + difference.right + " after rolling back " +
              std::to_string(depth) + (depth == 1 ? " tick" : " ticks") +
              "; a rule depends on something outside the state",
          tick, difference};
}

// Players join one at a time over the first tenth of the match. The first is away for another
// tenth.
Frame joins_and_leaves(Match& match, uint32_t played, uint32_t ticks, int32_t players) {
  constexpr Seat first{1};
  const uint32_t tenth = ticks / 10;
  for (int32_t seat = 1; seat <= players; ++seat) {
    if (played == uint64_t{tenth} * (seat - 1) / players) match.add_bot(seat_numbered(seat));
  }
  if (players == 0 || tenth == 0) return {};
  if (played == 6 * tenth) match.add_bot(first);
  return played == 5 * tenth ? Frame{.leaves = {first}} : Frame{};
}

void announce_stages(Match& match, uint32_t played, uint32_t ticks) {
  constexpr std::array<uint32_t, 3> tenths{2, 4, 8};
  for (uint32_t trial = 0; trial < tenths.size() && match.logic() != nullptr; ++trial) {
    if (played == uint64_t{ticks} * tenths[trial] / 10) match.logic()->on_sync_test_stage(trial);
  }
}

// A new solver's mistakes would otherwise show only when a replay is read, or a client joins late.
Refusal check_encoding(const Schema& schema, const State& state) {
  if (Refusal refusal = check_fit(schema, state)) return refusal;
  const Result<State> decoded = decode_state(encode_state(state), features_of(schema));
  if (!decoded) return decoded.error();
  if (*decoded == state) return std::nullopt;
  return Error{ErrorCode::desync,
               "it changes when it is encoded and decoded; a member of a record is missing from "
               "its fields()"};
}

bool shows_anything(const WorldManager& world) {
  return count_bodies(world.state().world) > 0 || world.state().sections != SolverSections{} ||
         !world.game().schema().variables.empty() || !world.effects().empty();
}

}  // namespace

SyncChecker::SyncChecker(const Game& game, const State& start, int32_t depth)
    : second_run_(game, start),
      past_(std::clamp(depth, 1, limits::sync_depth)),
      snapshots_(static_cast<int32_t>(past_.capacity()) + 1),
      now_(start.tick) {
  snapshots_.keep(start);
}

SyncResult SyncChecker::check(const Frame& frame, const WorldManager& first_run) {
  if (first_run.state().tick != tick_after(now_)) {
    return {false, "the sync test needs every tick, but the last that it saw was tick " +
                       std::to_string(raw(now_))};
  }
  now_ = first_run.state().tick;
  ++checked_;
  if (const Refusal& refusal = first_run.overcrowding()) {
    return {false, "at tick " + std::to_string(raw(now_)) + ", " + refusal->message, now_};
  }
  if (const Schema& schema = first_run.game().schema(); schema.solvers != Features{}.solvers) {
    if (const Refusal refusal = check_encoding(schema, first_run.state())) {
      return {false,
              "the state of tick " + std::to_string(raw(now_)) +
                  " could not be saved or sent: " + refusal->message,
              now_};
    }
  }
  if (!suspect_) suspect_ = first_run.suspect();
  snapshots_.keep(first_run.state());
  PastTick& latest = past_.append();
  latest.frame = frame;
  latest.effects.assign(first_run.effects().begin(), first_run.effects().end());
  // A short timer that is kept outside the state has run out again by the end of a deep rollback.
  const SyncResult shallow = run_again(1);
  return shallow.passed && past_.size() > 1 ? run_again(past_.size()) : shallow;
}

void SyncChecker::continue_with(const Game& game) {
  second_run_ = WorldManager(game, second_run_.state());
  past_.truncate(0);
}

SyncResult SyncChecker::conclusion() const {
  if (checked_ == 0) return {false, "there was no tick to test"};
  return {true, "each of " + std::to_string(checked_) +
                    " ticks gave the same state and effects after rolling back 1 and " +
                    std::to_string(std::min<uint64_t>(past_.capacity(), checked_)) +
                    (suspect_ ? "; but " + suspect_->message : "")};
}

SyncResult SyncChecker::run_again(size_t depth) {
  second_run_.restore(*snapshots_.find(tick_after(now_, -static_cast<int64_t>(depth))));
  Difference difference;
  for (size_t i = past_.size() - depth; i < past_.size(); ++i) {
    const std::span<const Effect> effects = second_run_.step(past_[i].frame).effects;
    const State& second = second_run_.state();
    if (find_difference(*snapshots_.find(second.tick), second, second_run_.game().schema(),
                        difference)) {
      return out_of_sync(second.tick, depth, difference);
    }
    const std::vector<Effect>& first = past_[i].effects;
    if (!std::equal(first.begin(), first.end(), effects.begin(), effects.end())) {
      return out_of_sync(second.tick, depth,
                         first_difference(first, {effects.begin(), effects.end()}));
    }
  }
  return {};
}

SyncResult sync_test(const Game& game, const Game& twin, const Game& latecomer,
                     const SyncTestOptions& options) {
  const Result<State> start = start_match(game, options.seed);
  if (!start) return {false, start.error().message};
  if (Difference first;
      find_difference(*start, *start_match(game, options.seed), game.schema(), first)) {
    return {false,
            "two starts from one seed differ in " + location_of(first) +
                "; the rule start depends on something outside the state",
            Tick{}, first};
  }
  const int32_t seats = game.schema().max_players;
  const int32_t players = options.players != 0 ? options.players : std::min(seats, usual_players);
  RangeCheck check;
  check.between("ticks", options.ticks, 1, UINT32_MAX);
  check.between("players", players, 0, seats, "in this game");
  check.between("depth", options.depth, 1, limits::sync_depth);
  if (const Refusal refusal = check.refusal()) return {false, refusal->message};

  Match match(game, *start, options.seed + 1);
  SyncChecker checker(twin, *start, options.depth);
  bool has_content = false;
  for (uint32_t played = 0; played < options.ticks; ++played) {
    announce_stages(match, played, options.ticks);
    if (played == options.ticks - options.ticks / 3) checker.continue_with(latecomer);
    match.play(joins_and_leaves(match, played, options.ticks, players));
    if (SyncResult result = checker.check(match.frame(), match.world()); !result.passed) {
      return result;
    }
    has_content = has_content || shows_anything(match.world());
  }
  if (!has_content) {
    return {false, "the match had no body, variable or effect, so there was nothing to test"};
  }
  SyncResult result = checker.conclusion();
  result.message += ". Not tried: a longer match, other inputs";
  if (&latecomer == &twin) {
    result.message +=
        &twin == &game ? ", a second copy of the game (which shows what a rule keeps in a member)"
                       : ", a late join";
  }
  return result;
}

}  // namespace actionnet
