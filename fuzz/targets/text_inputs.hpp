#pragma once

// For the inputs that are text.

#include <filesystem>

#include "targets/target.hpp"

namespace actionnet::kit::targets {

/// A file with those bytes, for a reader that takes a path.
class ScratchFile {
 public:
  explicit ScratchFile(const Bytes& content);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  const std::filesystem::path path;
};

/// With one value changed, so that it is still JSON. Hex is changed as the bytes that it stands
/// for, under their checksums. Text that is no JSON is changed as a whole.
std::string changed_json(Rng& rng, const std::string& text, const Change& change);

/// With one number changed, or one line copied from elsewhere in it or from `other`.
std::string changed_toml(Rng& rng, const std::string& text, const std::string& other);

}  // namespace actionnet::kit::targets
