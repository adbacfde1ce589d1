#include "replays/recording.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "io/file_kind.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace actionnet::kit {

namespace fs = std::filesystem;

Recording::Recording(fs::path path, const Schema& schema, const State& start,
                     const RecordingOptions& options)
    : path_(std::move(path)) {
  if (!fs::is_other(path_)) lock_and_set_older_aside();
  file_.open(path_, std::ios::binary | std::ios::out | std::ios::trunc |
                        (lock_ ? std::ios::in : std::ios::out));
  writer_.emplace(
      schema, start, [this](std::span<const uint8_t> bytes) { append(bytes); }, options);
  if (failure_.empty()) return;
  put_back_older();
  throw InputError(failure_);
}

void Recording::lock_and_set_older_aside() {
  if (const Refusal refusal = check_output(path_, FileKind::replay)) {
    throw InputError(refusal->message);
  }
  std::error_code ignored;
  if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), ignored);
  Result<FileLock> lock = FileLock::take(path_);
  if (!lock) throw InputError(lock.error().message);
  lock_ = std::move(*lock);
  if (kind_of_file(path_) == FileKind::nothing) return;
  older_ = reserve_name(lock_->file());
  fs::rename(lock_->file(), older_);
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
  if (lock_) write_again_if_gone();
  if (!older_.empty()) fs::remove(std::exchange(older_, {}));
}

void Recording::write_again_if_gone() {
  std::error_code gone;
  if (std::cmp_equal(fs::file_size(lock_->file(), gone), std::streamoff{file_.tellp()})) return;
  write_file(reserve_name(lock_->file()),
             [&](std::ostream& out) { out << file_.seekg(0).rdbuf(); });
}

void Recording::put_back_older() const {
  std::error_code ignored;
  if (!older_.empty()) fs::rename(older_, lock_->file(), ignored);
}

}  // namespace actionnet::kit
