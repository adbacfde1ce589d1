// Replays and inventory files.

#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "actionnet/rooms/vault.hpp"
#include "generator/scenes/parlour_scenes.hpp"
#include "io/text.hpp"
#include "replays/divergence.hpp"
#include "targets/properties.hpp"
#include "targets/seeds.hpp"

namespace actionnet::kit::targets {
namespace {

// A file has more than one way to cut its ticks into records, so it is the ticks that are compared.
void expect_same_when_rewritten(const Replay& replay) {
  Bytes file;
  ReplayWriter writer(replay.schema, replay.keyframes.front().state,
                      [&](std::span<const uint8_t> record) { write_all(file, record); },
                      {.record_ticks = 1, .names = replay.names});
  for (ReplayCursor cursor(replay); !cursor.at_end();) {
    const Frame& frame = cursor.next();
    writer.add(frame, replay.hashes[cursor.position()]);
  }
  const Result<Replay> again = read_replay(file);
  expect(again && again->schema == replay.schema && again->hashes == replay.hashes,
         "a replay can be written again");
  for (ReplayCursor first(replay), second(*again); !first.at_end();) {
    expect(first.next() == second.next(), "a replay that is written again has the same frames");
  }
}

// Under its own schema and no rules, so that a changed schema is played too.
void play_with_any_hashes(const Replay& replay) {
  const Game game(replay.schema);
  if (count_bodies(replay.keyframes.back().state.world) > 64) return;
  BothPaths match(game, replay.keyframes.back().state);
  ReplayCursor cursor(replay, replay.keyframes.back().position);
  for (int left = 10; left > 0 && !cursor.at_end(); --left) match.step(cursor.next());
}

void explain_as_the_command_does(const ReplayFile& file) {
  static const Oracle reference;
  try {
    if (file.replay.witness) expect_printable(explain_report(file, {reference}).text);
    ReplayFile other = file;
    other.replay.hashes.back() ^= 1;
    expect_printable(compare_replays(file, other, {reference}).text);
  } catch (const InputError& problem) {
    expect_printable(problem.what());
  }
}

void run_replay(const Bytes& file) {
  const Result<Replay> replay = read_replay(file);
  if (!replay) return expect_printable(replay.error().message);
  expect_same_when_rewritten(*replay);
  play_with_any_hashes(*replay);
  if (replay->ticks() > 40) return;
  explain_as_the_command_does({"replay", file.size(), *replay});
  for (const Game* game : sample_games()) {
    Result<ReplayPlayer> player = ReplayPlayer::open(*game, *replay);
    if (player && !player->seek(replay->ticks())) {
      expect(player->world().hash() == replay->hashes.back(), "a seek reaches the recorded state");
    }
  }
}

Bytes mutate_replay(Rng& rng, const Bytes& input, const Change& change) {
  Bytes changed = changed_replay(rng, input, change);
  if (rng.one_in(20)) change(changed);
  return changed;
}

std::vector<Bytes> replay_seeds() { return golden_bytes("rollback", "rollback.replay"); }

void run_vault(const Bytes& file) {
  const Schema& schema = parlour().schema();
  Result<Vault> vault = decode_vault(schema, file);
  if (!vault) return expect_printable(vault.error().message);
  // Items are matched by name, so only the second encoding need be the first's.
  const Result<Vault> again = decode_vault(schema, encode_vault(schema, *vault));
  expect(again && *again == *vault, "inventories survive their encoding");

  ParlourScene scene;
  const Inventories inventories = parlour().inventories();
  const BodyId body = scene.add_crate({}, Stacks(3));
  const auto count_coins = [&] {
    int64_t count = inventories.count_of(scene.controls, body, parlour().coin);
    for (const auto& [key, stacks] : *vault) {
      for (const Stack& stack : stacks) count += stack.item == parlour().coin ? stack.count : 0;
    }
    return count;
  };
  const int64_t coins_before = count_coins();
  for (const auto& [key, stacks] : *again) {
    unpack(*vault, key, inventories, scene.controls, body);
    expect(count_coins() == coins_before, "unpacking makes and loses nothing");
    stow(*vault, key, inventories, scene.controls, body);
    expect(count_coins() == coins_before, "stowing makes and loses nothing");
  }
}

Bytes mutate_vault(Rng& /*rng*/, const Bytes& input, const Change& change) {
  return changed_vault(input, change);
}

std::vector<Bytes> vault_seeds() {
  return all_of({golden_bytes("rooms", "rooms.read_vault"),
                 golden_bytes("identities", "identities.read_vault")});
}

}  // namespace

Target replay_target() { return {"replay", 8192, run_replay, mutate_replay, replay_seeds}; }
Target vault_target() { return {"vault", 1024, run_vault, mutate_vault, vault_seeds}; }

}  // namespace actionnet::kit::targets
