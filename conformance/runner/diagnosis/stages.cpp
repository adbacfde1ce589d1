#include "runner/diagnosis/stages.hpp"

#include <map>

#include "adapter/layers/shapes/shapes_operations.hpp"

namespace actionnet::kit {
namespace {

// A port has passed revision 1 first, so in revision 2 the suspects are what that changes.
std::string_view later_clause(const StageOperation& stage, bool has_joints) {
  static const std::map<std::string_view, std::pair<std::string_view, std::string_view>> clauses{
      {"physics.flight", {"shapes.bounds", "shapes.bounds"}},
      {"physics.pairs", {"shapes.pairs", "joints.filter"}},
      {"physics.contacts", {"shapes.tick", "shapes.tick"}},
      {"physics.rows", {"shapes.rows", "shapes.rows"}},
      {"physics.cache", {"shapes.cache", "shapes.cache"}},
      {"physics.bounce", {"shapes.conveyor", "joints.bounce"}},
      {"physics.soft_pass", {"shapes.rolling", "joints.pass"}},
      {"physics.solve", {"shapes.rolling", "joints.substeps"}},
      {"physics.paths", {"physics.parting", "joints.parting"}},
      {"physics.guard", {"shapes.depth-limit", "joints.guard"}},
      {"physics.tick", {"shapes.finish", "joints.finish"}}};
  const auto found = clauses.find(stage.op);
  if (found == clauses.end()) return stage.clause;
  return has_joints ? found->second.second : found->second.first;
}

}  // namespace

std::vector<Stage> stages_of(const PlainWorld& world) {
  const uint8_t revision = world.settings.solver;
  const bool has_joints = !world.joints.empty();
  std::vector<Stage> stages;
  for (const StageOperation& stage : stage_operations) {
    if (stage.op == "physics.rows" && has_joints) stages.push_back({"joints.rows", "joints.rows"});
    if (stage.op == "physics.tick" && !world.characters.empty()) {
      stages.push_back({"character.move", "character.tick"});
    }
    const bool is_first = revision == first_solver_revision;
    stages.push_back({operation_for(revision, stage.op),
                      std::string(is_first ? stage.clause : later_clause(stage, has_joints))});
  }
  return stages;
}

}  // namespace actionnet::kit
