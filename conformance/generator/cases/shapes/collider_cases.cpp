#include "generator/cases/shapes/shape_draws.hpp"

namespace actionnet::kit {

void add_collider_cases(VectorFiles& files) {
  add_files(
      files, "shapes",
      {{"colliders", [](Recorder& recorder) { record_draws(recorder, collider_draws()); }},
       {"states", [](Recorder& recorder) { record_draws(recorder, state_draws(Reach::shapes)); }},
       {"tick", [](Recorder& recorder) { record_situations(recorder, shape_situations()); }}});
}

}  // namespace actionnet::kit
