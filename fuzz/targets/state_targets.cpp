// The two ways in which a whole state comes from outside: encoded, and as a snapshot.

#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/world_manager.hpp"
#include "targets/chunks.hpp"
#include "targets/properties.hpp"
#include "targets/seeds.hpp"

namespace actionnet::kit::targets {
namespace {

// Reports draw what a faulty port wrote, legal or not.
void show_unchecked(const Bytes& encoded) {
  const Result<State> state = decode_state_unchecked(encoded);
  if (!state) return;
  for (const Difference& difference : differences(*state, State{}, 20)) {
    expect_printable(location_of(difference));
  }
}

void run_state(const Bytes& encoded) {
  show_unchecked(encoded);
  const Result<State> state = decode_state(encoded);
  if (state) {
    expect(encode_state(*state) == encoded, "a state encodes back to the same bytes");
    return expect_usable(*state);
  }
  expect_printable(state.error().message);
  static const State before = *start_match(*sample_games().back());
  WorldManager world(*sample_games().back(), before);
  expect(world.load(encoded) && world.state() == before, "a refused state changes nothing");
}

// Numbers at their limits are where the arithmetic would overflow, and bytes seldom hit them.
Bytes with_extreme_body(Rng& rng, State state) {
  const std::vector<Body> bodies = all_bodies(state.world);
  static_cast<void>(
      add_body(state.world, extreme_body(rng, bodies.empty() ? Vec2{} : bodies.back().position)));
  for (CachedContact& contact : state.world.contacts) {
    contact.friction = edgy32(rng, -limits::contact_impulse, limits::contact_impulse);
    for (CachedPoint& point : contact.points) {
      point.impulse = edgy32(rng, 0, limits::contact_impulse);
    }
  }
  for (Value& value : state.values) {
    if (rng.one_in(4)) value.value = edgy32(rng, INT32_MIN, INT32_MAX) | 1;
  }
  return encode_state(state);
}

Bytes mutate_state(Rng& rng, const Bytes& input, const Change& change) {
  if (const Result<State> state = decode_state(input); state && rng.one_in(10)) {
    return with_extreme_body(rng, *state);
  }
  return changed_state(rng, input, change);
}

std::vector<Bytes> state_seeds() {
  std::vector<Bytes> seeds =
      all_of({golden_bytes("world", "world.load"), golden_bytes("rollback", "", "ANST"),
              golden_bytes("rooms", "", "ANST")});
  for (const World& world : golden_worlds()) seeds.push_back(encode_state({.world = world}));
  for (const Game* game : sample_games()) {
    WorldManager match(*game, *start_match(*game));
    match.step({.joins = {Seat{1}, Seat{2}}});
    seeds.push_back(encode_state(match.state()));
  }
  return seeds;
}

// Its chunks are the content, the age, and the encoded baseline if there is one.
void run_snapshot(const Bytes& input) {
  Chunks chunks = split(input);
  chunks.resize(3);
  Bytes& content = chunks[0];
  const Result<State> decoded = decode_state(chunks[2]);
  const State* baseline = decoded ? &*decoded : nullptr;
  const int32_t age = std::max<int32_t>(ByteReader(chunks[1]).read<uint16_t>(), 1);
  const Tick tick = tick_after(decoded ? decoded->tick : Tick{}, age);

  SnapshotReader reader(built_in_features());
  Refusal refusal = reader.read(content, baseline, tick);
  expect(!decoded || encode_state(*decoded) == chunks[2], "a snapshot leaves its baseline alone");
  if (refusal && refusal->code == ErrorCode::desync) {
    Bytes hash;
    write_value(hash, hash_state(reader.state()));
    std::copy(hash.begin(), hash.end(), content.begin());
    refusal = reader.read(content, baseline, tick);
    expect(!refusal, "a snapshot whose only fault is its hash reads with the right one");
  }
  if (refusal) return expect_printable(refusal->message);
  BitWriter again;
  write_snapshot(again, baseline, reader.state(), hash_state(reader.state()), reader.effects(),
                 reader.sections());
  expect(again.matches(content), "a snapshot encodes back to the same bytes");
  expect_usable(reader.state());
}

Bytes mutate_snapshot(Rng& rng, const Bytes& input, const Change& change) {
  Chunks chunks = split(input);
  chunks.resize(3);
  if (rng.one_in(5)) {
    chunks[2] = mutate_state(rng, chunks[2], change);
  } else {
    change(chunks[rng.one_in(20) ? 1 : 0]);
  }
  return joined(chunks);
}

std::vector<Bytes> snapshot_seeds() {
  std::vector<Bytes> seeds;
  for (const char* layer : {"wire", "shapes", "joints", "character"}) {
    for (const Case& golden : golden_vectors(layer).cases) {
      const Step step =
          golden.steps[layer == std::string_view("wire") ? 0 : golden.steps.size() - 1];
      Hex baseline;
      Tick tick{};
      Hex content;
      if (!step.op.ends_with(".read_snapshot") || !from_json(step.args[0], baseline) ||
          !from_json(step.args[1], tick) || !from_json(step.args[2], content)) {
        continue;
      }
      const Result<State> state = decode_state(baseline.bytes);
      Bytes age;
      write_value(age, static_cast<uint16_t>(raw(tick) - raw(state ? state->tick : Tick{})));
      seeds.push_back(joined({content.bytes, age, baseline.bytes}));
    }
  }
  return seeds;
}

}  // namespace

Target state_target() { return {"state", 4096, run_state, mutate_state, state_seeds}; }

Target snapshot_target() {
  return {"snapshot", 4096, run_snapshot, mutate_snapshot, snapshot_seeds};
}

}  // namespace actionnet::kit::targets
