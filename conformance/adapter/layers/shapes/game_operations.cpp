#include "adapter/layers/shapes/game_operations.hpp"

#include <algorithm>

#include "actionnet/internal/world/rigid_body/body_interest.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/rollback/frames.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer play_blueprints(const Settings& settings, const std::vector<Blueprint>& blueprints,
                       const std::vector<Frame>& frames) {
  const Game game({.name = "blueprints",
                   .version = 1,
                   .max_players = 4,
                   .settings = settings,
                   .blueprints = blueprints,
                   .variables = {{"mark", Scope::body, 7}}});
  const Result<State> first = start_match(game, 0);
  if (!first) return answer_of(first.error());
  const Bytes bytes = encode_frames(game.schema(), frames);
  const Result<std::vector<Frame>> read = decode_frames(game.schema(), frames.size(), bytes);
  if (!read) return answer_of(read.error());
  WorldManager world(game, *first);
  Json hashes = Json::array({hash_text(world.hash())});
  for (const Frame& frame : *read) {
    world.step(frame);
    hashes.push_back(hash_text(world.hash()));
  }
  return {{{"schema", hash_text(hash_schema(game.schema()))},
           {"hashes", hashes},
           {"frames", to_hex(bytes)}}};
}

// The sections of revision 2 go by the list of shown bodies alone.
class AnyViewer final : public Visibility {
 public:
  explicit AnyViewer(const State& state) : Visibility(no_game().schema(), state, {}) {}

  bool custom_shows(const Body& /*body*/, bool is_near) const override { return is_near; }
  bool custom_shows(const Effect& /*effect*/, bool is_near) const override { return is_near; }
  bool has_opened(BodyId /*body*/) const override { return false; }
};

World view_of(const State& whole, std::vector<BodyId> shown) {
  std::vector<const Body*> bodies;
  bodies.reserve(shown.size());
  for (const BodyId id : shown) bodies.push_back(find_body(whole.world, id));
  const AnyViewer viewer(whole);
  const State last;
  State seen;
  StateView view{viewer, whole, last, shown, bodies, seen};
  const SectionTable sections({second_solver_revision});
  for (const Section* section : sections.all()) {
    if (section->tag == "CORE" || section->first_revision == second_solver_revision) {
      section->copy_visible(view);
    }
  }
  return seen.world;
}

Answer show_view(const World& world, const std::vector<BodyId>& shown, Vec2 point,
                 int32_t distance) {
  const auto exists = [&](BodyId id) { return find_body(world, id) != nullptr; };
  if (!std::all_of(shown.begin(), shown.end(), exists) || distance < 0 ||
      std::adjacent_find(shown.begin(), shown.end(), std::greater_equal{}) != shown.end()) {
    return bad_request("the ids must be those of bodies, in order, and the distance at least 0");
  }
  std::vector<BodyId> near;
  for (const Body& body : all_bodies(world)) {
    if (is_within(world, body, distance, point)) near.push_back(body.id);
  }
  const World view = view_of({.world = world}, shown);
  const PlainWorld seen = plain(view);
  return {
      {{"near", to_json(near)},
       {"next_id", raw(view.next_id)},
       {"geometries", list_of(seen.geometries, [](const auto& one) { return Json(one.number); })},
       {"joints", list_of(seen.joints, [](const Joint& one) { return to_json(one.id); })},
       {"joint_cache",
        list_of(seen.joint_cache, [](const CachedJoint& one) { return to_json(one.key.joint); })},
       {"characters", to_json(seen.characters)}}};
}

}  // namespace

void add_shape_game_operations(Operations& operations) {
  operations["shapes.blueprints"] =
      taking<Settings, std::vector<Blueprint>, std::vector<Frame>>(play_blueprints);
  operations["shapes.view"] = taking<PlainWorld, std::vector<BodyId>, Vec2, int32_t>(
      [](const PlainWorld& given, const std::vector<BodyId>& shown, Vec2 point, int32_t distance) {
        return with_world(given, second_solver_revision, [&](const World& world) {
          return show_view(world, shown, point, distance);
        });
      });
}

}  // namespace actionnet::kit
