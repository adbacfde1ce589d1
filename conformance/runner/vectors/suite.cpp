#include "runner/vectors/suite.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1  // GCC cannot honour them at -Og.
#include <xxhash.h>

#include <algorithm>

#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t first_request_after_hello = 2;

std::string digest_of(const std::vector<Case>& cases) {
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  const auto add_line = [&](const std::string& text) {
    XXH3_128bits_update(&state, text.data(), text.size());
    XXH3_128bits_update(&state, "\n", 1);
  };
  for (const Case& one : cases) {
    add_line(one.id);
    for (size_t i = 0; i < one.steps.size(); ++i) add_line(one.steps.text_of(i));
  }
  const XXH128_hash_t hash = XXH3_128bits_digest(&state);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

// Within a layer, cases run in the order of their clauses, which is the order to port them in.
std::pair<size_t, const Clause*> place_in_spec(const Case& one) {
  return {layer_rank(one.layer), find_clause(one.group->clauses.front())};
}

}  // namespace

uint32_t hash_of_steps(const Case& one) {
  XXH32_state_t state{};
  XXH32_reset(&state, 0);
  for (size_t i = 0; i < one.steps.size(); ++i) {
    const std::string text = one.steps.text_of(i);
    XXH32_update(&state, text.data(), text.size());
  }
  return XXH32_digest(&state);
}

bool matches(const std::string& pattern, const std::string& id) {
  return pattern == id || fnmatch(pattern.c_str(), id.c_str(), 0) == 0;
}

Suite suite_of(std::map<std::filesystem::path, VectorFile>&& files) {
  Suite suite;
  std::multimap<std::pair<size_t, const Clause*>, Case> ordered;
  std::map<std::string, std::filesystem::path> sources;
  for (auto& [path, file] : files) {
    for (Group& read : file.groups) {
      const auto group = std::make_shared<const Group>(std::move(read));
      for (size_t i = 0; i < group->cases.size(); ++i) {
        const Case one{printable(case_id(*group, i)), file.layer, group, group->cases[i]};
        if (const auto [known, is_new] = sources.emplace(one.id, path); !is_new) {
          throw InputError(fmt::format("{}: the case {} is also in {}", path.string(), one.id,
                                       known->second.string()));
        }
        ordered.emplace(place_in_spec(one), one);
      }
    }
  }
  suite.end_request = first_request_after_hello;
  for (auto& [place, one] : ordered) {
    one.first_request = suite.end_request;
    suite.end_request += std::ssize(one.steps);
    if (suite.layers.empty() || suite.layers.back() != one.layer) suite.layers.push_back(one.layer);
    suite.cases.push_back(std::move(one));
  }
  suite.digest = digest_of(suite.cases);
  return suite;
}

Suite load_suite(const std::filesystem::path& folder) {
  if (std::filesystem::is_regular_file(folder)) {
    throw InputError(fmt::format("{}: this is a file; name the folder of vectors that it is in",
                                 folder.string()));
  }
  if (!std::filesystem::is_directory(folder)) {
    throw InputError(fmt::format("{}: there is no such folder of vectors", folder.string()));
  }
  std::map<std::filesystem::path, VectorFile> files;
  for (const std::filesystem::path& path : files_under(folder, ".json")) {
    files[path] = read_vector_file(path);
  }
  Suite suite = suite_of(std::move(files));
  if (suite.cases.empty()) {
    throw InputError(fmt::format("{}: it holds no vectors; make some with `actionnet generate`",
                                 folder.string()));
  }
  return suite;
}

}  // namespace actionnet::kit
