#include "generator/generate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "generator/builtin_cases.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/judging/mismatch.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

// With `exactly`, the order of their keys counts too.
bool have_the_same_steps(const StepList& a, const StepList& b, bool exactly) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a.text_of(i) == b.text_of(i)) continue;
    const Answer left{step_to_json(a[i])};
    const Answer right{step_to_json(b[i])};
    if (exactly || first_mismatch(left, right) || first_mismatch(right, left)) return false;
  }
  return true;
}

bool are_written_alike(const Group& a, const Group& b) {
  const auto alike = [](const StepList& x, const StepList& y) {
    return have_the_same_steps(x, y, true);
  };
  return std::tie(a.id, a.purpose, a.clauses, a.names) ==
             std::tie(b.id, b.purpose, b.clauses, b.names) &&
         std::ranges::equal(a.cases, b.cases, alike);
}

// The ids of the cases that differ.
std::vector<std::string> changed_cases(const VectorFile& stored, const VectorFile& fresh) {
  std::map<std::string, const StepList*> before;
  for (const Group& group : stored.groups) {
    for (size_t i = 0; i < group.cases.size(); ++i) before[case_id(group, i)] = &group.cases[i];
  }
  std::vector<std::string> changed;
  for (const Group& group : fresh.groups) {
    for (size_t i = 0; i < group.cases.size(); ++i) {
      const std::string id = case_id(group, i);
      const auto old = before.extract(id);
      if (old.empty()) {
        changed.push_back(id + " (new)");
      } else if (!have_the_same_steps(group.cases[i], *old.mapped(), false)) {
        changed.push_back(id);
      }
    }
  }
  for (const auto& [id, steps] : before) changed.push_back(id + " (gone)");
  for (std::string& id : changed) id = printable(id);
  return changed;
}

std::vector<fs::path> files_named_by(const std::vector<fs::path>& sources) {
  std::vector<fs::path> paths;
  std::set<fs::path> seen;
  for (const fs::path& source : sources) {
    std::vector<fs::path> found{source};
    if (fs::is_directory(source)) {
      found = files_under(source, ".toml");
      for (const fs::path& replay : files_under(source, ".replay")) found.push_back(replay);
    }
    if (found.empty()) {
      throw InputError(
          fmt::format("{}: this folder holds no .toml or .replay file", source.string()));
    }
    for (const fs::path& path : found) {
      if (seen.insert(fs::weakly_canonical(path)).second) paths.push_back(path);
    }
  }
  return paths;
}

// A vector that is already in the folder keeps its revision, unless the scenario has outgrown it.
Scenario scenario_for(const fs::path& path, const Sources& sources, std::string& notes) {
  Scenario scenario = read_scenario(path, sources.games);
  const auto is_stored = [&](const Scenario& one) {
    return !sources.out.empty() && fs::exists(sources.out / one.layer / (one.name + ".json"));
  };
  if (scenario.revision() == first_solver_revision || is_stored(scenario)) return scenario;
  try {
    Scenario older = read_scenario(path, sources.games, first_solver_revision);
    if (older.revision() != first_solver_revision || !is_stored(older)) return scenario;
    notes += fmt::format(
        "{}: its vector keeps solver revision 1. For the newer revision 2, remove the vector; to "
        "stay on 1, write solver = 1 under [world].\n",
        printable(path.string()));
    return older;
  } catch (const NeedsSecondRevision&) {
    return scenario;
  }
}

VectorFile vector_from(const fs::path& path, const Sources& sources, std::string& notes) {
  if (!is_replay_file(path)) {
    return scenario_vector(scenario_for(path, sources, notes), sources.games);
  }
  const ReplayFile file = read_replay_file(path);
  notes += cut_short_note(file);
  return replay_vector(file, sources.oracle);
}

std::vector<CaseMaker*>& case_makers() {
  static std::vector<CaseMaker*> makers = built_in_case_makers();
  return makers;
}

}  // namespace

void register_cases(CaseMaker* maker) { case_makers().push_back(maker); }

VectorFiles generate_vectors(const Sources& sources, std::string& notes) {
  const std::vector<fs::path> paths = files_named_by(sources.paths);
  VectorFiles files;
  if (sources.builtin) {
    for (CaseMaker* add : case_makers()) add(files);
  }
  std::map<fs::path, fs::path> made_from;
  for (const fs::path& path : paths) {
    VectorFile file = vector_from(path, sources, notes);
    const fs::path target = fs::path(file.layer) / (path.stem().string() + ".json");
    if (files.contains(target)) {
      throw InputError(
          fmt::format("{}: its vector would be {}, and so would that of {}; rename one",
                      path.string(), target.string(),
                      made_from.contains(target) ? made_from[target].string() : "a built-in case"));
    }
    made_from[target] = path;
    files[target] = std::move(file);
  }
  return files;
}

std::string change_to(const fs::path& path, const VectorFile& fresh) {
  if (!fs::exists(path)) return "new file";
  VectorFile stored;
  try {
    stored = read_vector_file(path);
  } catch (const LaterVersion&) {
    throw;
  } catch (const InputError&) {
    return "not a readable vector file";
  }
  const std::vector<std::string> changed = changed_cases(stored, fresh);
  if (!changed.empty()) {
    return fmt::format("{}\n  {}", count_of(changed.size(), "case"), fmt::join(changed, "\n  "));
  }
  return stored.layer == fresh.layer &&
                 std::ranges::equal(stored.groups, fresh.groups, are_written_alike)
             ? ""
             : "its purposes, clauses, names or order of keys";
}

}  // namespace actionnet::kit
