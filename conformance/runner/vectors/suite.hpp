#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

struct Case {
  std::string id;
  std::string layer;
  std::shared_ptr<const Group> group;
  StepList steps;
  /// The id of its first request. It does not depend on which cases are selected, so a file of
  /// answers can be judged under any selection.
  int64_t first_request = 0;
};

struct Suite {
  std::vector<Case> cases;  ///< Lowest layer first.
  std::vector<std::string> layers;
  std::string digest;  ///< Of every case's id, requests and answers; layout makes no difference.
  int64_t end_request = 0;
};

/// By the paths that its errors name. Throws InputError.
Suite suite_of(std::map<std::filesystem::path, VectorFile>&& files);

/// Every vector file under `folder`. Throws InputError.
Suite load_suite(const std::filesystem::path& folder);

inline bool was_searched_for(const Case& tested) {
  return tested.id.starts_with(tested.layer + "/" + std::string(searched_folder) + "/");
}

/// XXH32 of its steps' JSON.
uint32_t hash_of_steps(const Case& one);

/// With * and ?.
bool matches(const std::string& pattern, const std::string& id);

}  // namespace actionnet::kit
