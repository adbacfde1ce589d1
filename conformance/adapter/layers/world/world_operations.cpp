#include "adapter/handles.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer create_world(const Worlds& worlds, const std::string& handle, const Settings& settings,
                    Seed seed, const std::vector<Body>& bodies) {
  const Result<State> state = make_state(settings, seed.value, Features{});
  if (!state) return answer_of(state.error());
  WorldManager manager(*state);
  for (const Body& body : bodies) {
    if (const Refusal refusal = manager.apply(Spawn{body})) return answer_of(*refusal);
  }
  return hash_of(worlds.open(handle, std::move(manager)));
}

Answer step_world(OpenWorld& world, const std::vector<Frame>& frames) {
  Json ticks = Json::array();
  for (const Frame& frame : frames) {
    ticks.push_back(with_tick_hashes(world, world.manager.step(frame)));
  }
  return {ticks};
}

Answer apply_to_world(OpenWorld& world, const Command& command) {
  const Refusal refusal = world.manager.apply(command);
  return refusal ? answer_of(*refusal) : hash_of(world);
}

Answer save_world(OpenWorld& world, int32_t slot) {
  world.manager.save(world.snapshots[slot]);
  return hash_of(world);
}

Answer restore_world(OpenWorld& world, int32_t slot) {
  const auto found = world.snapshots.find(slot);
  if (found == world.snapshots.end()) return bad_request("nothing was saved in that slot");
  world.manager.restore(found->second);
  return hash_of(world);
}

void add_world_operations(Operations& operations, const Worlds& worlds) {
  operations["world.create"] = taking<std::string, Settings, Seed, std::vector<Body>>(
      [worlds](const auto&... args) { return create_world(worlds, args...); });
  operations["world.load"] =
      taking<std::string, Hex>([worlds](const std::string& handle, const Hex& state) {
        return load_world(worlds, handle, no_game(), state, Features{});
      });
  operations["world.apply"] = worlds.on<Command>(apply_to_world);
  operations["world.step"] = worlds.on<std::vector<Frame>>(step_world);
  operations["world.hash"] = worlds.on(hash_of);
  operations["world.events"] =
      worlds.on([](OpenWorld& world) { return Answer{to_json(world.events)}; });
  operations["world.encode"] = worlds.on(
      [](OpenWorld& world) { return Answer{to_hex(encode_state(world.manager.state()))}; });
  operations["world.save"] = worlds.on<int32_t>(save_world);
  operations["world.restore"] = worlds.on<int32_t>(restore_world);
}

}  // namespace

Layer world_layer() {
  const auto add = [](OperationTable& table) {
    add_world_operations(table.operations, table.handles<OpenWorld>());
  };
  return {.name = "world", .order = 30, .core = true, .add_operations = add};
}

}  // namespace actionnet::kit
