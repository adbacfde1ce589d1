#include "actionnet/transport/key_files.hpp"

#ifndef _WIN32
#include <pwd.h>
#include <unistd.h>
#endif

#include <cstdlib>
#include <fstream>

#include "actionnet/internal/transport/durable_files.hpp"
#include "actionnet/internal/transport/known_server_trust.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/transport/file_lock.hpp"

namespace actionnet {
namespace {

namespace fs = std::filesystem;

// A key file has this label, the format's number, a dash and 64 hex digits. They are one word, so
// that nobody takes the digits for a public key.
constexpr std::string_view key_label = "actionnet-secret-key-";
constexpr char key_format = '1';

// Empty if the variable is not set.
fs::path path_in(const char* variable) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(fs::path(variable).c_str());
#else
  const char* value = std::getenv(variable);
#endif
  return value != nullptr ? fs::path(value) : fs::path();
}

fs::path user_data_folder() {
#if defined(_WIN32)
  return path_in("LOCALAPPDATA");
#else
  fs::path home = path_in("HOME");
  // A service is often started with no HOME.
  if (const passwd* user = home.empty() ? getpwuid(getuid()) : nullptr) home = user->pw_dir;
#ifdef __APPLE__
  return home.empty() ? home : home / "Library/Application Support";
#else
  if (fs::path chosen = path_in("XDG_DATA_HOME"); chosen.is_absolute()) return chosen;
  return home.empty() ? home : home / ".local/share";
#endif
#endif
}

Result<fs::path> in_key_folder(const char* name) {
  const Result<fs::path> folder = key_folder();
  if (!folder) return folder.error();
  return *folder / name;
}

// A secret is written with the same digits as a public key.
Refusal create_key(const fs::path& path) {
  if (parse_public_key(path.filename().string())) {
    return Error{
        ErrorCode::file,
        path.string() + ": this is a public key, and the name of a secret key's file is needed"};
  }
  const std::string text = "# Never send this file to anyone. Whoever has it can pose as you.\n" +
                           std::string(key_label) + key_format + "-" +
                           to_string({random_secret().bytes}) + "\n";
  const auto unique = ByteReader(random_secret().bytes).read<uint64_t>();
  const fs::path target = resolved_path(path);
  std::error_code problem = create_folders_for(target);
  if (!problem) problem = create_private_file(target, Bytes(text.begin(), text.end()), unique);
  if (!problem) return std::nullopt;
  Error error = file_error(path, "create", problem);
  error.message += "; name another file, or another folder for keys in ACTIONNET_KEYS";
  return error;
}

Result<KeyPair> read_key(const fs::path& path) {
  const auto refusal = [&](ErrorCode code, const std::string& cause) {
    return Error{code, path.string() + ": " + cause};
  };
  std::string text(1024, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file || file.read(text.data(), std::ssize(text)).bad()) {
    return file_error(path, "read", last_problem());
  }
  text.resize(file.gcount());
  const size_t label = text.find(key_label);
  if (label == std::string::npos) {
    return refusal(
        ErrorCode::malformed,
        "this is not a secret key, whose file has the text \"" + std::string(key_label) +
            key_format +
            "\" in UTF-8; if an editor has saved a key in another encoding, save it as UTF-8");
  }
  const std::string_view rest = std::string_view(text).substr(label + key_label.size());
  if (!rest.starts_with(key_format) || rest.find_first_not_of("0123456789") != 1) {
    return refusal(ErrorCode::unknown_version,
                   "this key is damaged, or is from a later version of ActionNet");
  }
  const Result<PublicKey> digits = parse_public_key(rest.substr(std::min<size_t>(2, rest.size())));
  if (!digits) {
    return refusal(ErrorCode::malformed, "this key is damaged; restore it from a backup");
  }
  Secret secret;
  secret.bytes = digits->bytes;
  return KeyPair(secret);
}

}  // namespace

std::error_code create_folders_for(const fs::path& file) {
  std::error_code problem;
  if (file.has_parent_path() && fs::create_directories(file.parent_path(), problem)) {
    fs::permissions(file.parent_path(), fs::perms::owner_all, problem);
  }
  return problem;
}

Result<fs::path> key_folder() {
  if (fs::path chosen = path_in("ACTIONNET_KEYS"); !chosen.empty()) return chosen;
  if (const fs::path data = user_data_folder(); !data.empty()) return data / "actionnet";
  return Error{ErrorCode::file,
               "this user has no home folder to keep keys in; name a folder in the environment "
               "variable ACTIONNET_KEYS"};
}

Result<fs::path> server_key_file() { return in_key_folder("server.key"); }
Result<fs::path> player_key_file() { return in_key_folder("player.key"); }
Result<fs::path> known_servers_file() { return in_key_folder("known-servers.txt"); }

Result<KeyPair> load_or_create_key(const fs::path& path) {
  // Every other error would quote it.
  if (path.string().find(std::string(key_label) + key_format + "-") != std::string::npos) {
    return Error{ErrorCode::file,
                 "a secret key was given in place of its file's name; save it to a file that only "
                 "you can read, and name that file"};
  }
  std::error_code ignored;
  if (!fs::exists(path, ignored)) {
    if (Refusal refusal = create_key(path)) return *refusal;
  }
  Result<KeyPair> key = read_key(path);
  // A copy is often open to everyone, but a file that only a group can read is so on purpose. This
  // fails only for a file that another user provides.
  const fs::file_status status = fs::status(path, ignored);
  if (key && fs::is_regular_file(status) &&
      (status.permissions() & fs::perms::others_all) != fs::perms::none) {
    fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    ignored);
  }
  return key;
}

}  // namespace actionnet
