#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "actionnet/transport/file_lock.hpp"
#include "cli/commands/commands.hpp"
#include "generator/generate.hpp"
#include "io/files.hpp"
#include "io/outputs.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

// Vectors in the folder that none of the sources gives.
std::vector<fs::path> orphans_in(const fs::path& folder, const VectorFiles& files,
                                 bool is_builtin) {
  if (!fs::is_directory(folder)) return {};
  std::set<fs::path> generated;
  for (const auto& [name, file] : files) generated.insert(resolved_path(folder / name));
  std::vector<fs::path> orphans = files_under(folder, ".json");
  std::erase_if(orphans, [&](const fs::path& path) {
    const fs::path parent = path.parent_path().filename();
    return generated.contains(resolved_path(path)) ||
           (is_builtin && (parent == searched_folder || parent == written_folder));
  });
  return orphans;
}

// Without --check, a folder is often filled one source at a time.
bool looks_for_orphans(const GenerateOptions& options) {
  return options.check || options.builtin ||
         std::any_of(options.sources.begin(), options.sources.end(),
                     [](const std::string& source) { return fs::is_directory(source); });
}

}  // namespace

Exit generate_command(const GenerateOptions& options, const Games& games, Console& console) {
  if (options.sources.empty() && !options.builtin) {
    throw InputError("name a scenario or a replay, or a folder of them");
  }
  // Everything is generated first, so that a bad scenario leaves the folder as it was.
  std::string notes;
  const VectorFiles files =
      generate_vectors({{options.sources.begin(), options.sources.end()},
                        options.builtin,
                        games,
                        choose_oracle(options.oracle, games, options.timeout_us),
                        options.out},
                       notes);
  console.out << notes;
  const fs::path folder = options.out;
  std::map<fs::path, std::string> changes;
  CommandFiles written;
  for (const auto& [name, file] : files) {
    const std::string change = change_to(folder / name, file);
    if (change.empty()) continue;
    changes[name] = change;
    if (!options.check) written.outputs.push_back({"--out", FileKind::vector, folder / name});
  }
  check_outputs(written);
  const std::vector<fs::path> orphans = looks_for_orphans(options)
                                            ? orphans_in(folder, files, options.builtin)
                                            : std::vector<fs::path>{};

  for (const auto& [name, change] : changes) {
    const VectorFile& file = files.at(name);
    if (!options.check) {
      write_file(folder / name, [&](std::ostream& out) { write_vector_file(file, out); });
    }
    console.out << fmt::format("{} {}: {}\n", options.check ? "would change" : "wrote",
                               printable((folder / name).string()),
                               options.check ? change : change.substr(0, change.find('\n')));
  }
  for (const fs::path& path : orphans) {
    console.out << fmt::format("nothing here generates {}; remove it, or name its source\n",
                               printable(path.string()));
  }
  console.out << fmt::format(
      "{} of {} {}{}.\n", changes.size(), count_of(files.size(), "vector file"),
      options.check ? "would change" : "written",
      orphans.empty() ? "" : fmt::format(", and {} more had no source", orphans.size()));
  return options.check && changes.size() + orphans.size() > 0 ? Exit::failed : Exit::passed;
}

}  // namespace actionnet::kit
