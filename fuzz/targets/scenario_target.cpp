#include "generator/scenarios/scenario.hpp"
#include "io/files.hpp"
#include "targets/properties.hpp"
#include "targets/text_inputs.hpp"

namespace actionnet::kit::targets {
namespace {

void play_the_start_of(const Scenario& scenario) {
  if (scenario.setup.size() + scenario.commands.size() > 64) return;
  ScenarioRun run(scenario);
  for (int left = 4; left > 0 && !run.is_over(); --left) run.play();
  expect(!check_state(run.match().state()), "a scenario leads to a legal state");
}

void run_scenario(const Bytes& text) {
  const ScratchFile file(text);
  try {
    play_the_start_of(read_scenario(file.path, {}));
  } catch (const InputError& problem) {
    const std::string message = problem.what();
    expect_printable(message);
    expect(message.find(file.path.stem().string()) != std::string::npos, "an error names its file");
  }
}

std::vector<Bytes> scenario_seeds() {
  std::vector<Bytes> seeds;
  for (const auto& path : files_under(SOURCE_DIR "/vectors/scenarios", ".toml")) {
    seeds.push_back(bytes_of(read_text(path)));
  }
  return seeds;
}

Bytes mutate_scenario(Rng& rng, const Bytes& input, const Change& change) {
  static const std::vector<Bytes> others = scenario_seeds();
  if (!rng.one_in(3)) {
    const std::string other = text_of(any_of(rng, others));
    return bytes_of(changed_toml(rng, text_of(input), other));
  }
  Bytes changed = input;
  change(changed);
  return changed;
}

}  // namespace

Target scenario_target() {
  return {"scenario", 2048, run_scenario, mutate_scenario, scenario_seeds};
}

}  // namespace actionnet::kit::targets
