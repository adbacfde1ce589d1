// The limits on the arguments of solver revision 2.

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/world/encoding.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "fuzzer/variation/allowed_requests.hpp"
#include "fuzzer/variation/argument_checks.hpp"

namespace actionnet::kit::allowed {
namespace {

// What first appears in a layer: keys of JSON, and tags of a state's sections.
struct LayerWords {
  std::string_view layer;
  std::vector<std::string_view> keys;
  std::vector<std::string> tags;
};

// A port of each layer has those before it.
const std::array<LayerWords, 3>& layer_words() {
  static const std::array<LayerWords, 3> all{{
      {"shapes",
       {"capsule", "compound", "colliders", "geometries", "collider_a", "collider_b", "piece_a",
        "piece_b", "rolling", "drop_through"},
       {}},
      {"joints",
       {"joints", "joint_cache", "add_joint", "set_joint", "set_motor_speed", "remove_joint",
        "explode"},
       {"JOIN", "SJIM", "JIMP"}},
      {"character", {"characters", "character", "set_character", "remove_character"}, {"CHAR"}},
  }};
  return all;
}

bool has_word_of(const Json& json, const LayerWords& words) {
  if (json.is_string()) {
    return std::ranges::any_of(words.tags, [&](const std::string& tag) {
      return json.get_ref<const std::string&>().find(to_hex(Bytes(tag.begin(), tag.end()))) !=
             std::string::npos;
    });
  }
  const auto is_here = [&](std::string_view key) { return json.contains(key); };
  return json.is_structured() && ((json.is_object() && std::ranges::any_of(words.keys, is_here)) ||
                                  std::any_of(json.begin(), json.end(), [&](const Json& item) {
                                    return has_word_of(item, words);
                                  }));
}

bool is_legal_later_world(const Json& json) {
  const auto given = read<PlainWorld>(json);
  const World world = world_from(given);
  return std::ranges::is_sorted(given.bodies, std::less_equal{}, &Body::id) &&
         std::ranges::is_sorted(given.contacts, std::less{}, &CachedContact::pair) &&
         std::ranges::is_sorted(given.joint_cache, std::less{}, &CachedJoint::key) &&
         world.geometries.all().size() == given.geometries.size() &&
         !check_state({.world = world}, {second_solver_revision});
}

bool is_one_figure(const Json& figure) {
  return figure.contains("shape") != figure.contains("collider") && figure.contains("position") &&
         figure.contains("angle");
}

bool is_still_figure(const Json& figure) {
  return is_one_figure(figure) && !figure.contains("path");
}

}  // namespace

bool is_within_layer(const Step& step, std::string_view layer) {
  const auto& all = layer_words();
  const auto* own = std::ranges::find(all, layer, &LayerWords::layer);
  // An earlier layer's decoders refuse the new sections, and it is fair to ask them to.
  if (own == all.end()) {
    return std::ranges::none_of(all, [&](const LayerWords& words) {
      return has_word_of(step.args, {words.layer, words.keys, {}});
    });
  }
  return std::none_of(own + 1, all.end(),
                      [&](const LayerWords& words) { return has_word_of(step.args, words); });
}

bool convex_manifold(const Json& args, Earlier& /*earlier*/) {
  return each_of(args, is_still_figure);
}

// A smaller advance could take a port a million steps.
bool convex_sweep(const Json& args, Earlier& /*earlier*/) {
  int64_t travel = 0;
  for (const Json& json : {args[0], args[1]}) {
    if (!is_one_figure(json)) return false;
    const Path path = read<ColliderFigure>(json).path;
    travel += length(path.move) + (path.turn == 0 ? 0 : 1 << 18);
  }
  return is_between(args[2], 0, 1'000'000) && is_between(args[3], travel / 4096 + 1, 1'000'000) &&
         is_between(args[4], 0, 1'000'000);
}

bool collider_query(const Json& args, Earlier& /*earlier*/) {
  return is_legal_later_world(args[0]) && (!args[1].is_object() || is_still_figure(args[1]));
}

bool later_stage(const Json& args, Earlier& /*earlier*/) { return is_legal_later_world(args[0]); }

bool creation(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && each_of(args[3], [&](const Json& one) {
           return command(Json::array({"", one}), earlier);
         });
}

// A world keeps its revision.
bool later_states(const Json& args, Earlier& /*earlier*/) {
  const auto revision_of = [](const Json& hex) {
    const Result<State> state = decode_state(read<Hex>(hex).bytes, {second_solver_revision});
    return state ? state->world.settings.solver : first_solver_revision;
  };
  return revision_of(args[0]) <= revision_of(args[1]);
}

// Any bits might add a joint or a character.
bool later_snapshot(const Json& args, Earlier& earlier) {
  const Bytes baseline = read<Hex>(args[0]).bytes;
  return earlier.layer == "character" &&
         (baseline.empty() || decode_state(baseline, {second_solver_revision}));
}

bool blueprints(const Json& args, Earlier& /*earlier*/) {
  return each_of(args[2], [](const Json& frame) {
    return each_of(member(frame, "commands"),
                   [](const Json& one) { return !one.contains("solver"); });
  });
}

bool anchors(const Json& args, Earlier& /*earlier*/) {
  RangeCheck check;
  for (const Json& point : {args[3], args[4]}) {
    check.within("a point", read<Vec2>(point), limits::position);
  }
  return !check.violation() && !check_body(read<Body>(args[1])).violation() &&
         !check_body(read<Body>(args[2])).violation();
}

}  // namespace actionnet::kit::allowed
