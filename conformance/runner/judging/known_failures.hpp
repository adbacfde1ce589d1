#pragma once

// A file of the cases that are expected not to pass.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "runner/judging/outcome.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

struct KnownFailures {
  struct Line {
    std::string text;
    std::vector<std::string> cases;  ///< None for a comment.
  };
  std::vector<Line> lines;

  std::set<std::string> cases() const;
};

/// Throws InputError for a line that names no case.
KnownFailures read_known_failures(const std::filesystem::path& path, const Suite& suite);

/// The file after that run. It keeps its comments, each line whose cases all still fail, and the
/// cases that the run did not select.
std::string updated_text(const KnownFailures& known, const Report& report);

}  // namespace actionnet::kit
