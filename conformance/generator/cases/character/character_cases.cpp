#include "generator/cases/shapes/shape_draws.hpp"

namespace actionnet::kit {

void add_character_cases(VectorFiles& files) {
  add_files(
      files, "character",
      {{"states",
        [](Recorder& recorder) { record_draws(recorder, state_draws(Reach::character)); }},
       {"tick", [](Recorder& recorder) { record_situations(recorder, character_situations()); }}});
}

}  // namespace actionnet::kit
