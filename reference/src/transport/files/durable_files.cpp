#include "actionnet/internal/transport/durable_files.hpp"

#include <cerrno>
#include <cstdio>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <sddl.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace actionnet {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* open_to_write(const fs::path& path) { return _wfopen(path.c_str(), L"wb"); }
std::FILE* open_privately(const fs::path& path) {
  // Full access for its owner, and nothing inherited from its folder.
  SECURITY_ATTRIBUTES owner_only{sizeof owner_only, nullptr, FALSE};
  ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:P(A;;FA;;;OW)", SDDL_REVISION_1,
                                                       &owner_only.lpSecurityDescriptor, nullptr);
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, 0, &owner_only, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  LocalFree(owner_only.lpSecurityDescriptor);
  errno = EACCES;
  if (file == INVALID_HANDLE_VALUE) return nullptr;
  return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_WRONLY), "wb");
}
bool reach_the_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void record_renames_in(const fs::path& /*folder*/) {}
#else
std::FILE* open_to_write(const fs::path& path) { return std::fopen(path.c_str(), "wb"); }
std::FILE* open_privately(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}
bool reach_the_disk(std::FILE* file) {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves it in the drive's cache.
  if (fcntl(fileno(file), F_FULLFSYNC) == 0) return true;
#endif
  return fsync(fileno(file)) == 0;
}
// If this fails, a power cut brings back the old file, which is still whole.
void record_renames_in(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}
#endif

// It closes the file.
std::error_code write_to_disk(std::FILE* file, std::span<const uint8_t> bytes) {
  if (file == nullptr) return last_problem();
  const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                          std::fflush(file) == 0 && reach_the_disk(file);
  const std::error_code problem = is_written ? std::error_code{} : last_problem();
  return std::fclose(file) != 0 && is_written ? last_problem() : problem;
}

fs::path hidden_beside(const fs::path& path, const std::string& suffix) {
  return path.parent_path() / ((fs::path(".") += path.filename()) += suffix);
}

}  // namespace

std::error_code last_problem() { return {errno, std::generic_category()}; }

Error file_error(const fs::path& path, const char* verb, std::error_code problem) {
  return {ErrorCode::file, path.string() + ": cannot " + verb + " it: " + problem.message()};
}

std::error_code replace_file(const fs::path& path, std::span<const uint8_t> bytes) {
  const fs::path draft = hidden_beside(path, ".partial");
  std::error_code ignored;
  std::error_code problem = write_to_disk(open_to_write(draft), bytes);
  if (const fs::file_status old = fs::status(path, ignored); !problem && fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!problem) fs::rename(draft, path, problem);
  if (problem) fs::remove(draft, ignored);
  if (!problem) record_renames_in(path.parent_path());
  return problem;
}

std::error_code create_private_file(const fs::path& path, std::span<const uint8_t> bytes,
                                    uint64_t unique) {
  const fs::path draft = hidden_beside(path, "." + std::to_string(unique) + ".partial");
  std::error_code problem = write_to_disk(open_privately(draft), bytes);
  std::error_code ignored;
  if (!problem) {
    // Unlike a rename, a link never replaces a file. FAT and Android have no links.
    fs::create_hard_link(draft, path, ignored);
    if (!fs::exists(path, ignored)) fs::rename(draft, path, problem);
  }
  fs::remove(draft, ignored);
  record_renames_in(path.parent_path());
  return problem;
}

}  // namespace actionnet
