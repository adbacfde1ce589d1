#include "actionnet/transport/file_lock.hpp"

#include <cerrno>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace actionnet {
namespace {

namespace fs = std::filesystem;

fs::path lock_file_of(const fs::path& file) {
  fs::path name = ".";
  (name += file.filename()) += ".lock";
  return file.parent_path() / name;
}

// `acquire` gives a descriptor, or -1 with errno set: to EWOULDBLOCK if another holder has it.
#ifdef _WIN32
int acquire(const fs::path& lock) {
  const int descriptor = _wsopen(lock.c_str(), _O_CREAT | _O_RDWR | _O_TEMPORARY | _O_NOINHERIT,
                                 _SH_DENYRW, _S_IREAD | _S_IWRITE);
  std::error_code ignored;
  if (descriptor < 0 && errno == EACCES) errno = fs::exists(lock, ignored) ? EWOULDBLOCK : EACCES;
  return descriptor;
}
void release(const fs::path& /*lock*/, int descriptor) { _close(descriptor); }
#else
bool is_still_named(const fs::path& lock, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return stat(lock.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

int acquire(const fs::path& lock) {
  // The last holder removes the file, and may do so between `open` and `flock`.
  for (int attempt = 0; attempt < 8; ++attempt) {
    const int descriptor = open(lock.c_str(), O_CREAT | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0) return -1;
    const int problem = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (problem == 0 && is_still_named(lock, descriptor)) return descriptor;
    close(descriptor);
    errno = problem;
    if (problem != 0) return -1;
  }
  errno = EWOULDBLOCK;
  return -1;
}

void release(const fs::path& lock, int descriptor) {
  unlink(lock.c_str());
  close(descriptor);
}
#endif

}  // namespace

fs::path resolved_path(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  fs::path target = fs::absolute(path, ignored);
  for (int links = 0; links < most_links && fs::is_symlink(target, ignored); ++links) {
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  std::error_code problem;
  const fs::path canonical = fs::weakly_canonical(target, problem);
  return problem ? target : canonical;
}

Result<FileLock> FileLock::take(const fs::path& path) {
  fs::path file = resolved_path(path);
  const int descriptor = acquire(lock_file_of(file));
  if (descriptor >= 0) return FileLock(std::move(file), descriptor);
  const std::string cause =
      errno == EWOULDBLOCK
          ? "a running server or command is writing it; stop that, or choose another name"
          : "cannot write it: " + std::generic_category().message(errno);
  return Error{ErrorCode::file, path.string() + ": " + cause};
}

bool FileLock::is_taken(const fs::path& path) {
  const fs::path lock = lock_file_of(resolved_path(path));
  if (std::error_code ignored; !fs::exists(lock, ignored)) return false;
  const int descriptor = acquire(lock);
  if (descriptor < 0) return errno == EWOULDBLOCK;
  release(lock, descriptor);
  return false;
}

FileLock::~FileLock() {
  if (handle_ != no_handle) release(lock_file_of(file_), handle_);
}

}  // namespace actionnet
