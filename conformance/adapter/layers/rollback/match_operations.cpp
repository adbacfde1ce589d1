// The rollback layer's operations that name a game: matches, frames and replays.

#include "actionnet/rollback/frames.hpp"
#include "actionnet/rollback/replay_player.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/rollback/prediction_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

// One whose arguments are a new handle, a game, and what the match begins from.
template <class Start>
Operation opening(const Worlds& worlds, const Games& games, auto function) {
  return taking<std::string, GameId, Start>(
      [=](const std::string& handle, const GameId& id, const Start& start) {
        return with_game(games, id,
                         [&](const Game& game) { return function(worlds, handle, game, start); });
      });
}

Answer start_world(const Worlds& worlds, const std::string& handle, const Game& game, Seed seed) {
  const Result<State> state = start_match(game, seed.value, first_solver_revision);
  return state ? hash_of(worlds.open(handle, WorldManager(game, *state)))
               : answer_of(state.error());
}

Answer load_match(const Worlds& worlds, const std::string& handle, const Game& game,
                  const Hex& state) {
  return load_world(worlds, handle, game, state, features_of(game.schema()));
}

Answer read_frames(const Game& game, uint32_t count, const Hex& bits) {
  const Result<std::vector<Frame>> frames = decode_frames(game.schema(), count, bits.bytes);
  return frames ? Answer{to_json(*frames)} : answer_of(frames.error());
}

Answer play_replay(const Game& game, const Hex& file) {
  const Result<Replay> replay = read_replay(file.bytes, features_of(game.schema()));
  if (!replay) return answer_of(replay.error());
  if (const Refusal refusal = verify_replay(game, *replay)) return answer_of(*refusal);
  return {{{"first_tick", raw(replay->tick_at(0))},
           {"ticks", replay->ticks()},
           {"complete", replay->complete},
           {"hash", hash_text(replay->hashes.back())}}};
}

void add_match_operations(Operations& operations, const Worlds& worlds, const Games& games) {
  operations["rollback.schema"] = taking<std::string>([games](const std::string& name) {
    const Game* game = find_game(games, name);
    return game != nullptr ? Answer{to_hex(encode_schema(game->schema()))}
                           : Answer{{}, "unsupported"};
  });
  operations["rollback.start"] = opening<Seed>(worlds, games, start_world);
  operations["rollback.load"] = opening<Hex>(worlds, games, load_match);
  operations["rollback.effects"] = worlds.on([](OpenWorld& world) {
    const std::span<const Effect> effects = world.manager.effects();
    return Answer{to_json(std::vector(effects.begin(), effects.end()))};
  });
  operations["rollback.write_frames"] =
      on_game<std::vector<Frame>>(games, [](const Game& game, const std::vector<Frame>& frames) {
        return Answer{to_hex(encode_frames(game.schema(), frames))};
      });
  operations["rollback.read_frames"] = on_game<uint32_t, Hex>(games, read_frames);
  operations["rollback.replay"] = on_game<Hex>(games, play_replay);
}

}  // namespace

Layer rollback_layer() {
  const auto add = [](OperationTable& table) {
    add_match_operations(table.operations, table.handles<OpenWorld>(), table.games);
    add_prediction_operations(table.operations, table.handles<OpenWorld>());
  };
  return {.name = "rollback", .order = 40, .core = true, .add_operations = add};
}

}  // namespace actionnet::kit
