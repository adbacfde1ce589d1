#include "generator/cases/shapes/shape_draws.hpp"

namespace actionnet::kit {

void add_joint_cases(VectorFiles& files) {
  add_files(
      files, "joints",
      {{"states", [](Recorder& recorder) { record_draws(recorder, state_draws(Reach::joints)); }},
       {"tick", [](Recorder& recorder) { record_situations(recorder, joint_situations()); }}});
}

}  // namespace actionnet::kit
