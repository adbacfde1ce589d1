#include <fmt/format.h>

#include <ostream>

#include "cli/commands.hpp"
#include "generator/generate.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {

Exit generate_command(const GenerateOptions& options, Console& console) {
  if (options.sources.empty() && !options.builtin) {
    throw InputError("name a scenario file, or a folder of them");
  }
  // Everything is generated first, so that a bad scenario leaves the folder as it was.
  const VectorFiles files =
      generate_vectors({options.sources.begin(), options.sources.end()}, options.builtin);
  const std::filesystem::path folder = options.out;
  size_t changed = 0;
  for (const auto& [name, file] : files) {
    const std::string change = change_to(folder / name, file);
    if (change.empty()) continue;
    ++changed;
    if (!options.check) write_text(folder / name, format_vector_file(file));
    console.out << fmt::format("{} {}: {}\n", options.check ? "would change" : "wrote",
                               (folder / name).string(),
                               options.check ? change : change.substr(0, change.find('\n')));
  }
  size_t strays = 0;
  if (options.builtin && std::filesystem::is_directory(folder)) {
    for (const std::filesystem::path& path : files_under(folder, ".json")) {
      if (files.contains(path.lexically_relative(folder))) continue;
      ++strays;
      console.out << fmt::format("nothing generates {}; remove it, or name its scenario\n",
                                 path.string());
    }
  }
  console.out << fmt::format("{} of {} {}.\n", changed, count_of(files.size(), "vector file"),
                             options.check ? "would change" : "written");
  return options.check && changed + strays > 0 ? Exit::failed : Exit::passed;
}

}  // namespace actionnet::kit
