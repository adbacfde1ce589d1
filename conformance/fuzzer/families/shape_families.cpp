// The three layers of solver revision 2.

#include "adapter/layers/physics/physics_operations.hpp"
#include "fuzzer/families/families.hpp"
#include "generator/cases/shapes/shape_draws.hpp"

namespace actionnet::kit {
namespace {

void add_draws(Families& families, const std::string& layer, const std::vector<Draw>& draws) {
  for (const Draw& draw : draws) {
    families.push_back(
        {layer, draw.name, draw.clauses.front(), [add = draw.add_case](Draft& draft) {
           for (int i = 0; i < 4; ++i) add(draft.recorder, draft.rng);
         }});
  }
}

void add_situations(Families& families, const std::string& layer,
                    const std::vector<Situation>& situations) {
  for (const Situation& situation : situations) {
    families.push_back(
        {layer, "tick-" + situation.name, situation.clauses.front(), [situation](Draft& draft) {
           const int index = draft.rng.between(0, situation.count - 1);
           const World world = situation.make(draft.rng, index);
           draft.recorder.begin_case("shapes.tick", plain(world));
           draft.recorder.begin_case("shapes.tick", plain(after(world, draft.rng.between(1, 3))));
         }});
  }
}

}  // namespace

Families shape_families() {
  Families families;
  add_draws(families, "shapes", collider_draws());
  add_draws(families, "shapes", state_draws(Reach::shapes));
  add_situations(families, "shapes", shape_situations());
  add_draws(families, "joints", state_draws(Reach::joints));
  add_situations(families, "joints", joint_situations());
  add_draws(families, "character", state_draws(Reach::character));
  add_situations(families, "character", character_situations());
  return families;
}

}  // namespace actionnet::kit
