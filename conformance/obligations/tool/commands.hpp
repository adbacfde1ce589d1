#pragma once

// The commands of ci/obligations. Each is true if it has nothing to complain of.

#include <filesystem>
#include <string>
#include <vector>

namespace actionnet::kit {

struct ObligationOptions {
  std::filesystem::path root;     ///< Of the project.
  std::filesystem::path probed;   ///< The folder that `derive` wrote.
  std::vector<std::string> only;  ///< Parts of a clause, a key or a file; none for all faults.
  bool with_extras = false;       ///< Also the faults that are not obligations.

  int seconds = 600;
  uint64_t seed = 1;
  bool accepts_other_layers = false;
  std::vector<std::string> written;  ///< Files of requests to begin from.

  bool is_thorough = false;  ///< Tries every case that reaches an obligation.
  bool prunes = false;       ///< Removes the searched cases that a right port might fail.

  std::filesystem::path vectors() const { return root / "vectors/v1"; }
  std::filesystem::path lists() const { return root / "conformance/spec/obligations"; }
};

bool check_obligations(const ObligationOptions& options);
bool list_obligations(const ObligationOptions& options);
bool sign_faults(const ObligationOptions& options);
bool search_for_vectors(const ObligationOptions& options);

}  // namespace actionnet::kit
