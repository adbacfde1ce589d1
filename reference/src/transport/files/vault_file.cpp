#include "actionnet/transport/vault_file.hpp"
#include "actionnet/internal/world/codec.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace actionnet {
namespace {

namespace fs = std::filesystem;

std::error_code last_problem() { return {errno, std::generic_category()}; }

Error file_error(const fs::path& path, const char* what, std::error_code problem) {
  return {ErrorCode::file, path.string() + ": cannot " + what + " it: " + problem.message()};
}

#ifdef _WIN32
std::FILE* open_to_write(const fs::path& path) { return _wfopen(path.c_str(), L"wb"); }
bool reach_the_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void record_renames_in(const fs::path& /*folder*/) {}
#else
std::FILE* open_to_write(const fs::path& path) { return std::fopen(path.c_str(), "wb"); }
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

std::error_code write_to_disk(const fs::path& path, const Bytes& bytes) {
  std::FILE* file = open_to_write(path);
  if (file == nullptr) return last_problem();
  const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                          std::fflush(file) == 0 && reach_the_disk(file);
  const std::error_code problem = is_written ? std::error_code{} : last_problem();
  return std::fclose(file) != 0 && is_written ? last_problem() : problem;
}

// Or that it is missing or empty, so that a save destroys nothing else.
Refusal check_is_vault(const fs::path& path) {
  std::error_code problem;
  const uintmax_t size = fs::file_size(path, problem);
  if (problem == std::errc::no_such_file_or_directory || size == 0) return std::nullopt;
  if (problem) return file_error(path, "read", problem);
  Bytes header(vault_magic.size() + sizeof(vault_format));
  std::ifstream file(path, std::ios::binary);
  if (!file) return file_error(path, "read", last_problem());
  file.read(reinterpret_cast<char*>(header.data()), std::ssize(header));
  ByteReader in(header);
  in.expect_header(vault_magic, vault_format, "a file of inventories");
  if (!in.refusal()) return std::nullopt;
  return Error{in.refusal()->code, path.string() + ": " + in.refusal()->message};
}

}  // namespace

Result<Vault> load_vault(const fs::path& path, const Schema& schema) {
  std::error_code problem;
  const uintmax_t size = fs::file_size(path, problem);
  if (problem == std::errc::no_such_file_or_directory) return Vault{};
  if (problem) return file_error(path, "read", problem);
  Bytes bytes(size);
  if (!std::ifstream(path, std::ios::binary)
           .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    return file_error(path, "read", last_problem());
  }
  Result<Vault> vault = decode_vault(schema, bytes);
  if (!vault) return Error{vault.error().code, path.string() + ": " + vault.error().message};
  return vault;
}

Refusal save_vault(const fs::path& path, const Schema& schema, const Vault& vault) {
  const Result<VaultFile> file = VaultFile::open(path);
  return file ? file->save(schema, vault) : file.error();
}

Result<VaultFile> VaultFile::open(const fs::path& path) {
  Result<FileLock> lock = FileLock::take(path);
  if (!lock) return lock.error();
  if (Refusal refusal = check_is_vault(path)) return *refusal;
  return VaultFile(path, std::move(*lock));
}

Result<Vault> VaultFile::load(const Schema& schema) const { return load_vault(path_, schema); }

Refusal VaultFile::save(const Schema& schema, const Vault& vault) const {
  const Bytes bytes = encode_vault(schema, vault);
  if (const Result<Vault> read = decode_vault(schema, bytes); !read) {
    return Error{read.error().code,
                 path_.string() +
                     ": it is not replaced by what could not be loaded: " + read.error().message};
  }
  if (Refusal refusal = check_is_vault(path_)) return refusal;
  // Renaming over a link would replace the link.
  const fs::path& target = lock_.file();
  const fs::path draft =
      target.parent_path() / ((fs::path(".") += target.filename()) += ".partial");
  std::error_code ignored;
  std::error_code problem = write_to_disk(draft, bytes);
  if (const fs::file_status old = fs::status(target, ignored); !problem && fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!problem) fs::rename(draft, target, problem);
  if (problem) {
    fs::remove(draft, ignored);
    return file_error(path_, "write", problem);
  }
  record_renames_in(target.parent_path());
  return std::nullopt;
}

}  // namespace actionnet
