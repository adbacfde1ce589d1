#include "targets/properties.hpp"

#include <algorithm>

#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/world/encoding.hpp"
#include "actionnet/world/step.hpp"
#include "actionnet/world/text.hpp"
#include "io/text.hpp"

namespace actionnet::kit::targets {
namespace {

// Contacts grow with the square of the bodies on one spot, and a slow run finds nothing.
constexpr size_t most_stepped_bodies = 64;

void expect_exact_snapshot(const State* baseline, const State& state) {
  BitWriter content;
  SnapshotReader reader(built_in_features());
  write_snapshot(content, baseline, state, hash_state(state), {}, reader.sections());
  expect(!reader.read(content.bytes(), baseline, state.tick) && reader.state() == state,
         "a snapshot gives back its state");
}

}  // namespace

const Games& sample_games() {
  static const Games games = with_sample_games({&no_game()});
  return games;
}

void BothPaths::step(const Frame& frame) {
  const TickReport plain = actionnet::step(game_, plain_, frame, plain_space_);
  const TickReport fast = actionnet::step(game_, fast_, frame, fast_space_);
  expect(plain_ == fast_ && hash_events(plain.events) == hash_events(fast.events),
         "both code paths give the same tick");
  expect(!check_state(plain_) && !check_fit(game_.schema(), plain_), "a tick leaves a state legal");
}

void BothPaths::apply(const Command& command) {
  const State before = plain_;
  const bool is_refused = apply_command(game_, plain_, command, plain_space_).has_value();
  expect(!is_refused || plain_ == before, "a refused command changes nothing");
  expect(!check_state(plain_), "a command leaves a state legal");
  static_cast<void>(apply_command(game_, fast_, command, fast_space_));
}

void BothPaths::query(Vec2 from, Vec2 to) {
  const auto answers = [&](Workspace& space, const State& state) {
    const auto hit = space.collisions.cast_ray(state.world, from, to);
    const auto found = space.collisions.bodies_at(state.world, to);
    return Json::array({hit ? to_json(*hit) : Json{}, found ? to_json(*found) : Json{}});
  };
  expect(answers(plain_space_, plain_) == answers(fast_space_, fast_),
         "both code paths answer a query alike");
}

void expect_usable(const State& state) {
  const Result<State> again = decode_state(encode_state(state));
  expect(again && *again == state, "a state survives its encoding");
  expect_exact_snapshot(nullptr, state);
  if (count_bodies(state.world) > most_stepped_bodies) return;
  for (const Game* game : sample_games()) {
    if (check_fit(game->schema(), state)) continue;
    BothPaths match(*game, state);
    match.step();
    match.step({.joins = {Seat{1}}, .inputs = {{Seat{1}, {UINT32_MAX}}}});
    expect_exact_snapshot(&state, match.state());
  }
}

void expect_printable(const std::string& text) {
  std::string line = text;
  std::ranges::replace(line, '\n', ' ');
  if (!is_plain(line)) panic("this message is not fit to show: " + printable(text, SIZE_MAX));
}

}  // namespace actionnet::kit::targets
