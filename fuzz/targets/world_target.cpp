// Legal worlds at the corners of the limits. The first chunk is the settings. Each other is a
// command's kind and data; or with the kind 0, a count of ticks and a ray.

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "targets/chunks.hpp"
#include "targets/properties.hpp"
#include "targets/seeds.hpp"

namespace actionnet::kit::targets {
namespace {

constexpr int32_t most_world_ticks = 80;

Bytes chunk_of(const Command& command) {
  Bytes chunk;
  write_command(chunk, command);
  chunk.erase(chunk.begin() + 1, chunk.begin() + 3);  // Its length.
  return chunk;
}

Bytes ticks_chunk(uint8_t ticks, Vec2 from = {}, Vec2 to = {}) {
  Bytes chunk{0, ticks};
  write_all(chunk, std::array{from, to});
  return chunk;
}

void run_world(const Bytes& input) {
  const Chunks chunks = split(input);
  if (chunks.empty()) return;
  const Result<State> start = make_state(ByteReader(chunks[0]).read<Settings>());
  if (!start) return expect_printable(start.error().message);
  BothPaths world(no_game(), *start);
  int32_t ticks_left = most_world_ticks;
  for (const Bytes& chunk : std::span(chunks).subspan(1)) {
    ByteReader in(chunk);
    if (const auto kind = in.read<uint8_t>(); kind != 0) {
      if (const auto command = read_command(kind, in.take(in.remaining()), built_in_features())) {
        world.apply(*command);
      }
      continue;
    }
    for (int left = in.read<uint8_t>(); left > 0 && ticks_left-- > 0; --left) world.step();
    const auto from = in.read<Vec2>();
    world.query(from, in.read<Vec2>());
  }
  expect_usable(world.state());
}

// Where the input's bodies begin.
Vec2 some_place(Rng& rng, const Bytes& input) {
  std::vector<Vec2> places;
  for (const Bytes& chunk : split(input)) {
    ByteReader in(chunk);
    if (in.read<uint8_t>() != 1) continue;
    const auto [x, y] = in.read<Body>().position;
    places.push_back({clamp_to(x, limits::position), clamp_to(y, limits::position)});
  }
  return places.empty() ? Vec2{} : any_of(rng, places);
}

Load extreme_load(Rng& rng) {
  return {{edgy(rng, -limits::force, limits::force), edgy(rng, -limits::force, limits::force)},
          {edgy32(rng, -limits::lever, limits::lever), edgy32(rng, -limits::lever, limits::lever)},
          edgy(rng, -limits::torque, limits::torque)};
}

Bytes extreme_chunk(Rng& rng, Vec2 near) {
  const auto id = static_cast<BodyId>(raw(BodyId::first) + rng.between(0, 6));
  Body body = extreme_body(rng, near);
  body.id = id;
  switch (rng.between(1, 12)) {
    case 1:
      return chunk_of(Impulse{id, extreme_load(rng)});
    case 2:
      return chunk_of(Force{id, extreme_load(rng)});
    case 3:
      return chunk_of(Teleport{id, rng.one_in(2) ? near : body.position, body.angle});
    case 4:
      return chunk_of(SetVelocity{id, body.velocity, body.spin});
    case 5:
      return chunk_of(SetBody{body});
    case 6:
      return chunk_of(Configure{extreme_world(rng, 0).settings});
    case 7:
      return chunk_of(Despawn{id});
    case 8:
    case 9:
      return ticks_chunk(rng.pick<uint8_t>({1, 2, 10, 40}), body.position, near);
    default:
      return chunk_of(Spawn{body});
  }
}

Bytes mutate_world(Rng& rng, const Bytes& input, const Change& change) {
  return changed_chunks(rng, input, change,
                        [&] { return extreme_chunk(rng, some_place(rng, input)); });
}

Bytes input_for(const World& world) {
  Chunks chunks(1);
  write_value(chunks[0], world.settings);
  for (const Body& body : all_bodies(world)) {
    const std::span<const Collider> colliders = colliders_of(world, body);
    chunks.push_back(colliders.empty()
                         ? chunk_of(Spawn{body})
                         : chunk_of(SpawnCompound{body, {colliders.begin(), colliders.end()}}));
  }
  for (const Joint& joint : world.joints.all()) chunks.push_back(chunk_of(AddJoint{joint}));
  for (const Character& one : world.characters) {
    chunks.push_back(chunk_of(SetCharacter{one.body, one.settings}));
  }
  chunks.push_back(ticks_chunk(3));
  return joined(chunks);
}

std::vector<Bytes> world_seeds() {
  std::vector<Bytes> seeds;
  for (const World& world : golden_worlds()) seeds.push_back(input_for(world));
  return seeds;
}

}  // namespace

Target world_target() { return {"world", 2048, run_world, mutate_world, world_seeds}; }

}  // namespace actionnet::kit::targets
