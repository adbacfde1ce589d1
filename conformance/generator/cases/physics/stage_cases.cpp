// The physics layer's cases for each stage of a tick.

#include "adapter/layers/physics/physics_operations.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/generate.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

// A situation is recorded at its own stage, or at every stage if it names none, and as a whole
// tick.
void add_stage_cases(VectorFiles& files) {
  const std::vector<Situation> situations = all_situations();
  for (const StageOperation& stage : stage_operations) {
    const std::string name(stage.op.substr(stage.op.find('.') + 1));
    Recorder recorder("physics");
    for (const Situation& situation : situations) {
      const bool is_its_own = situation.op == stage.op;
      if (!is_its_own && !situation.op.empty() && &stage != &stage_operations.back()) continue;
      std::vector<std::string> clauses = situation.clauses;
      std::string id = name + "/" + situation.name;
      if (!is_its_own) clauses.insert(clauses.begin(), std::string(stage.clause));
      if (!is_its_own && !situation.op.empty()) {
        id = name + "/" + std::string(situation.op.substr(situation.op.find('.') + 1)) + "-" +
             situation.name;
      }
      recorder.begin_group(id, situation.purpose, clauses);
      // Seeded by the situation alone, so that case N is the same world at every stage.
      const std::string seed = std::string(situation.op) + situation.name;
      Rng rng(xxhash32(Bytes(seed.begin(), seed.end())));
      for (int i = 0; i < situation.count; ++i) {
        recorder.begin_case(stage.op, plain(situation.make(rng, i)));
      }
    }
    files["physics/" + name + ".json"] = recorder.take();
  }
}

}  // namespace actionnet::kit
