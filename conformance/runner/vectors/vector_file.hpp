#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "actionnet/rollback/replay.hpp"
#include "runner/vectors/step_list.hpp"

namespace actionnet::kit {

inline constexpr int vector_format = 1;

// Two folders within each layer's have cases with no source but their own files: those that a
// search found, and those that were written as JSON.
inline constexpr std::string_view searched_folder = "searched";
inline constexpr std::string_view written_folder = "written";

/// Cases that are there for one reason.
template <class Steps>
struct GroupOf {
  std::string id;
  std::string purpose;
  std::vector<std::string> clauses;  ///< The one that it is chiefly about comes first.
  std::vector<Steps> cases;
  BodyNames names;
};
using Group = GroupOf<StepList>;

struct VectorFile {
  std::string layer;
  std::vector<Group> groups;
};

/// JSON with a line for each small case or tick, so that a change makes a readable diff.
void write_vector_file(const VectorFile& file, std::ostream& out);
std::string format_vector_file(const VectorFile& file);

/// Throws InputError, which is a LaterVersion if this build is too old for the file.
VectorFile read_vector_file(const std::filesystem::path& path);

/// The group's id, with the case's number from 1 unless it is the only one.
std::string case_id(const Group& group, size_t index);

}  // namespace actionnet::kit
