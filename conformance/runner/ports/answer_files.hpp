#pragma once

// Answers that a port wrote elsewhere, to a file of requests.

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runner/ports/port.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

/// Writes the two hellos with which a file of requests begins, and a line for each step. Gives how
/// many lines that is.
size_t write_requests(const Suite& suite, const std::vector<const Case*>& cases, std::ostream& out);

class FilePort : public Port {
 public:
  /// Throws InputError unless the files can be the work of one build, on this suite's requests.
  FilePort(const std::vector<std::filesystem::path>& answer_files, const Suite& suite);
  Reply ask(int64_t id, const std::string& line) override;

  bool lacks_answers() const { return !unanswered_cases_.empty() || !unanswered_lines_.empty(); }
  /// As `write_requests`, for whatever was asked and had no answer.
  size_t write_unanswered(std::ostream& out) const;

 private:
  // What a port wrote between its start and its end.
  struct Run {
    std::string place;
    std::vector<int64_t> ids;  // Sorted, and without the hellos.
  };
  struct Line {
    std::string_view text;
    size_t file = 0;
    size_t number = 0;
  };

  void read_file(size_t file);
  void keep(int64_t id, const Line& line);
  void refuse_a_run_that_stopped_short() const;
  std::string place_of(const Line& line) const;

  const Suite& suite_;
  std::vector<std::filesystem::path> paths_;
  std::list<std::string> texts_;
  std::map<int64_t, Line> lines_;     // By id.
  std::map<int64_t, Reply> garbled_;  // Each counts only if its id has no answer.
  std::vector<Run> runs_;
  std::vector<const Case*> unanswered_cases_;
  std::vector<std::string> unanswered_lines_;  // Those that narrow a mismatch.
};

}  // namespace actionnet::kit
