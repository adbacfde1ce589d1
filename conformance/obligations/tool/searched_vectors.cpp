#include "obligations/tool/searched_vectors.hpp"

#include <fmt/format.h>

#include "io/files.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

namespace fs = std::filesystem;

std::string add_searched_case(const fs::path& vectors, const Witness& witness, const Fault& fault) {
  const fs::path path = vectors / witness.layer / searched_folder / (fault.clause + ".json");
  VectorFile file = fs::exists(path) ? read_vector_file(path) : VectorFile{witness.layer};
  const StepList steps(witness.script);
  std::string id = fmt::format("{}/{}/{}-{}", witness.layer, searched_folder, fault.clause,
                               hash_text(hash_of_steps({.steps = steps})));
  if (std::ranges::count(file.groups, id, &Group::id) == 0) {
    file.groups.push_back({id, purpose_of(fault), {fault.clause}, {steps}});
    write_text(path, format_vector_file(file));
  }
  return id;
}

void remove_searched_cases(const fs::path& vectors, const std::set<std::string>& ids) {
  for (const fs::path& path : files_under(vectors, ".json")) {
    if (path.parent_path().filename() != searched_folder) continue;
    VectorFile file = read_vector_file(path);
    const size_t count =
        std::erase_if(file.groups, [&](const Group& group) { return ids.contains(group.id); });
    if (count > 0) write_text(path, format_vector_file(file));
    if (file.groups.empty()) fs::remove(path);
  }
}

}  // namespace actionnet::kit
