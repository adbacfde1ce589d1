#include "generator/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "generator/recorder.hpp"
#include "runner/mismatch.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

// A request is timed as a whole, so a long or crowded scenario is cut into many.
uint32_t ticks_per_request(const Scenario& scenario) {
  return static_cast<uint32_t>(std::clamp<size_t>(6000 / (scenario.names.size() + 1), 1, 120));
}

void record_ticks(const Scenario& scenario, uint32_t after, uint32_t last, Recorder& recorder) {
  while (after < last) {
    std::vector<Frame> frames;
    while (after < last && frames.size() < ticks_per_request(scenario)) {
      frames.push_back(frame_at(scenario, ++after));
    }
    recorder.step("world.step", "w", frames);
  }
}

// The ids of the cases that differ.
std::vector<std::string> changed_cases(const VectorFile& stored, const VectorFile& fresh) {
  std::map<std::string, const std::vector<Step>*> before;
  for (const Group& group : stored.groups) {
    for (size_t i = 0; i < group.cases.size(); ++i) before[case_id(group, i)] = &group.cases[i];
  }
  const auto same = [](const Step& a, const Step& b) {
    return !first_mismatch({step_to_json(a)}, {step_to_json(b)}) &&
           !first_mismatch({step_to_json(b)}, {step_to_json(a)});
  };
  std::vector<std::string> changed;
  for (const Group& group : fresh.groups) {
    for (size_t i = 0; i < group.cases.size(); ++i) {
      const std::string id = case_id(group, i);
      const auto old = before.extract(id);
      const std::vector<Step>& steps = group.cases[i];
      if (old.empty()) {
        changed.push_back(id + " (new)");
      } else if (!std::equal(steps.begin(), steps.end(), old.mapped()->begin(), old.mapped()->end(),
                             same)) {
        changed.push_back(id);
      }
    }
  }
  for (const auto& [id, steps] : before) changed.push_back(id + " (gone)");
  return changed;
}

}  // namespace

VectorFile scenario_vector(const Scenario& scenario) {
  run_scenario(scenario);  // A refused command is a mistake in the file, and this reports it.
  Recorder recorder("world");
  recorder.begin_group(scenario.name, scenario.purpose, scenario.clauses);
  recorder.group().names = scenario.names;
  recorder.begin_case("world.create", "w", scenario.settings, std::to_string(scenario.seed),
                      scenario.bodies);

  std::set<uint32_t> stops{scenario.ticks};
  for (const Rewind& rewind : scenario.rewinds) stops.insert({rewind.from, rewind.to});
  uint32_t tick = 0;
  for (const uint32_t stop : stops) {
    record_ticks(scenario, std::exchange(tick, stop), stop, recorder);
    const auto returns_here = [stop](const Rewind& rewind) { return rewind.to == stop; };
    if (std::any_of(scenario.rewinds.begin(), scenario.rewinds.end(), returns_here)) {
      recorder.step("world.save", "w", stop);
    }
    for (const Rewind& rewind : scenario.rewinds) {
      if (rewind.from != stop) continue;
      recorder.step("world.restore", "w", rewind.to);
      record_ticks(scenario, rewind.to, stop, recorder);
    }
  }
  return recorder.take();
}

VectorFiles generate_vectors(const std::vector<fs::path>& sources, bool builtin) {
  std::vector<fs::path> scenarios;
  for (const fs::path& source : sources) {
    const std::vector<fs::path> found =
        fs::is_directory(source) ? files_under(source, ".toml") : std::vector{source};
    if (found.empty()) {
      throw InputError(fmt::format("{}: this folder holds no .toml file", source.string()));
    }
    scenarios.insert(scenarios.end(), found.begin(), found.end());
  }
  VectorFiles files;
  if (builtin) {
    for (const auto add : {add_math_cases, add_shape_cases, add_stage_cases, add_world_cases}) {
      add(files);
    }
  }
  std::map<fs::path, fs::path> made_from;
  for (const fs::path& path : scenarios) {
    const Scenario scenario = read_scenario(path);
    const fs::path target = fs::path("world") / (scenario.name + ".json");
    if (made_from.contains(target) && fs::equivalent(made_from[target], path)) continue;
    if (files.contains(target)) {
      throw InputError(
          fmt::format("{}: its vector would be {}, and so would that of {}; rename one",
                      path.string(), target.string(),
                      made_from.contains(target) ? made_from[target].string() : "a built-in case"));
    }
    made_from[target] = path;
    files[target] = scenario_vector(scenario);
  }
  return files;
}

std::string change_to(const fs::path& path, const VectorFile& fresh) {
  if (!fs::exists(path)) return "new file";
  if (read_text(path) == format_vector_file(fresh)) return "";
  VectorFile stored;
  try {
    stored = read_vector_file(path);
  } catch (const InputError&) {
    return "not a readable vector file";
  }
  const std::vector<std::string> changed = changed_cases(stored, fresh);
  if (!changed.empty()) {
    return printable(
        fmt::format("{}\n  {}", count_of(changed.size(), "case"), fmt::join(changed, "\n  ")),
        SIZE_MAX);
  }
  return format_vector_file(stored) == format_vector_file(fresh)
             ? ""
             : "its purposes, clauses, names or order of keys";
}

}  // namespace actionnet::kit
