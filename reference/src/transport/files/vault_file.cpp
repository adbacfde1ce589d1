#include "actionnet/transport/vault_file.hpp"

#include <fstream>

#include "actionnet/internal/rooms/vault_codec.hpp"
#include "actionnet/internal/transport/durable_files.hpp"

namespace actionnet {
namespace {

namespace fs = std::filesystem;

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
  read_vault_header(in, vault_format);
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
  if (const std::error_code problem = replace_file(lock_.file(), bytes)) {
    return file_error(path_, "write", problem);
  }
  return std::nullopt;
}

}  // namespace actionnet
