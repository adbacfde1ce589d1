#include <charconv>
#include <memory>

#include "actionnet/world/world_manager.hpp"
#include "adapter/adapter.hpp"

namespace actionnet::kit {
namespace {

// What a handle names.
struct OpenWorld {
  WorldManager manager;
  std::map<int32_t, State> snapshots;
  std::vector<Event> events;
};
using OpenWorlds = std::map<std::string, OpenWorld>;

Answer hash_or(const Refusal& refusal, const OpenWorld& world) {
  return refusal ? answer_of(*refusal) : Answer{hash_text(world.manager.hash())};
}

Answer create_world(OpenWorlds& worlds, const std::string& handle, const Settings& settings,
                    const std::string& seed_text, const std::vector<Body>& bodies) {
  uint64_t seed = 0;
  const char* end = seed_text.data() + seed_text.size();
  if (const auto read = std::from_chars(seed_text.data(), end, seed);
      read.ec != std::errc{} || read.ptr != end) {
    return bad_request("the seed must be a uint64 as a decimal string");
  }
  const Result<State> state = make_state(settings, seed);
  if (!state) return answer_of(state.error());
  OpenWorld world{WorldManager(*state)};
  for (const Body& body : bodies) {
    if (const Refusal refusal = world.manager.apply(Spawn{body})) return answer_of(*refusal);
  }
  return hash_or({}, worlds[handle] = std::move(world));
}

Answer load_world(OpenWorld& world, const std::string& hex) {
  const std::optional<Bytes> bytes = from_hex(hex);
  return bytes ? hash_or(world.manager.load(*bytes), world) : bad_request("the state must be hex");
}

Answer step_world(OpenWorld& world, const std::vector<Frame>& frames) {
  Json ticks = Json::array();
  for (const Frame& frame : frames) {
    const std::span<const Event> events = world.manager.step(frame).events;
    world.events.assign(events.begin(), events.end());
    ticks.push_back(
        {{"hash", hash_text(world.manager.hash())}, {"events", hash_text(hash_events(events))}});
  }
  return {ticks};
}

Answer save_world(OpenWorld& world, int32_t slot) {
  world.manager.save(world.snapshots[slot]);
  return hash_or({}, world);
}

Answer restore_world(OpenWorld& world, int32_t slot) {
  const auto found = world.snapshots.find(slot);
  if (found == world.snapshots.end()) return bad_request("nothing was saved in that slot");
  world.manager.restore(found->second);
  return hash_or({}, world);
}

// An operation whose first argument is the handle of an open world.
template <class... Args>
Operation on_world(const std::shared_ptr<OpenWorlds>& worlds, auto function) {
  return taking<std::string, Args...>(
      [worlds, function](const std::string& handle, const Args&... args) {
        const auto found = worlds->find(handle);
        return found == worlds->end() ? bad_request("no world has that handle")
                                      : function(found->second, args...);
      });
}

}  // namespace

void add_world_operations(Operations& operations) {
  const auto worlds = std::make_shared<OpenWorlds>();
  operations["world.create"] = taking<std::string, Settings, std::string, std::vector<Body>>(
      [worlds](const auto&... args) { return create_world(*worlds, args...); });
  operations["world.apply"] =
      on_world<Command>(worlds, [](OpenWorld& world, const Command& command) {
        return hash_or(world.manager.apply(command), world);
      });
  operations["world.step"] = on_world<std::vector<Frame>>(worlds, step_world);
  operations["world.hash"] = on_world(worlds, [](OpenWorld& world) { return hash_or({}, world); });
  operations["world.events"] =
      on_world(worlds, [](OpenWorld& world) { return Answer{to_json(world.events)}; });
  operations["world.encode"] = on_world(
      worlds, [](OpenWorld& world) { return Answer{to_hex(encode_state(world.manager.state()))}; });
  operations["world.load"] =
      taking<std::string, std::string>([worlds](const std::string& handle, const std::string& hex) {
        return load_world((*worlds)[handle], hex);
      });
  operations["world.save"] = on_world<int32_t>(worlds, save_world);
  operations["world.restore"] = on_world<int32_t>(worlds, restore_world);
}

}  // namespace actionnet::kit
