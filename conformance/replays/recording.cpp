#include "replays/recording.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "replays/playback.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

bool has_older_replay(const fs::path& path) {
  if (!fs::is_regular_file(fs::symlink_status(path)) || fs::file_size(path) == 0) return false;
  if (is_replay_file(path)) return true;
  throw InputError(fmt::format(
      "{}: this file is not a replay, so it is not replaced; choose another name", path.string()));
}

}  // namespace

fs::path unused_name(const fs::path& path) {
  fs::path name = path;
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number) {
    name.replace_filename(
        fmt::format("{}.{}{}", path.stem().string(), number, path.extension().string()));
  }
  return name;
}

std::optional<fs::path> keep_older_replay(const fs::path& path) {
  if (!has_older_replay(path)) return std::nullopt;
  const fs::path kept = unused_name(path);
  fs::rename(path, kept);
  return kept;
}

Recording::Recording(fs::path path, const Schema& schema, const State& start,
                     const RecordingOptions& options)
    : path_(std::move(path)), older_(keep_older_replay(path_).value_or("")) {
  std::error_code ignored;
  if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), ignored);
  file_.open(path_, std::ios::binary);
  writer_.emplace(
      schema, start, [this](std::span<const uint8_t> bytes) { append(bytes); }, options);
  if (failure_.empty()) return;
  put_back_older();
  throw InputError(failure_);
}

void Recording::append(std::span<const uint8_t> bytes) {
  if (failure_.empty() &&
      !file_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush()) {
    failure_ = fmt::format("{}: cannot write it: {}", path_.string(), std::strerror(errno));
  }
}

void Recording::finish(const State& last) {
  if (const Refusal refusal = writer_->finish(last)) throw InputError(refusal->message);
  if (!failure_.empty()) throw InputError(failure_);
  if (!older_.empty()) fs::remove(std::exchange(older_, {}));
}

void Recording::put_back_older() const {
  std::error_code ignored;
  if (!older_.empty()) fs::rename(older_, path_, ignored);
}

}  // namespace actionnet::kit
