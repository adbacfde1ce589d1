#include "cli/commands/key_commands.hpp"

#include <fmt/format.h>

#include "actionnet/internal/rooms/vault_codec.hpp"
#include "actionnet/transport/address.hpp"
#include "actionnet/transport/key_files.hpp"
#include "actionnet/transport/vault_file.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "matches/or_throw.hpp"

namespace actionnet::kit {
namespace {

// The name is tried as it was typed first, since its host may no longer exist.
void forget_server(const std::string& server, Console& console) {
  const std::filesystem::path file = or_throw(known_servers_file());
  const KnownServers known(file);
  if (!or_throw(known.forget(server)) &&
      !or_throw(known.forget(server_name(or_throw(resolve(server)))))) {
    throw InputError(
        printable(fmt::format("{}: it has no key for {}", file.string(), server), 1000));
  }
  console.out << fmt::format("Forgot the key of {}. The next connection remembers its new key.\n",
                             printable(server));
}

Schema items_of(const std::string& file) {
  const std::string bytes = read_bytes(file);
  return schema_in_vault(Bytes(bytes.begin(), bytes.end()));
}

std::string change_owner(const OwnersOptions& options, Vault& vault) {
  const Identity identity{options.move.value_or(options.release.value_or(0))};
  const auto entry = vault.lower_bound({identity});
  const bool has_items = entry != vault.end() && entry->first.identity == identity;
  if (!vault.owners.contains(identity) && !(options.to && has_items)) {
    throw InputError(fmt::format("{}: the identity {} has no owner{}", printable(options.file),
                                 raw(identity), options.to ? " and no items" : ""));
  }
  if (options.to) {
    vault.owners[identity] = *options.to;
    return fmt::format("The identity {} now belongs to {}.\n", raw(identity),
                       to_string(*options.to));
  }
  vault.owners.erase(identity);
  return fmt::format("The identity {} goes to the next key that claims it.\n", raw(identity));
}

}  // namespace

KeyPair key_in(const std::filesystem::path& file, Console& console) {
  std::error_code unknown;
  const bool is_new = !std::filesystem::exists(file, unknown);
  KeyPair key = or_throw(load_or_create_key(file));
  if (is_new) {
    console.err << fmt::format("Created a new key in {}.\n", printable(file.string(), 1000));
  }
  return key;
}

Exit key_command(const KeyOptions& options, const Games& /*games*/, Console& console) {
  if (!options.forget.empty()) {
    forget_server(options.forget, console);
  } else if (!options.file.empty()) {
    console.out << to_string(key_in(options.file, console).public_key()) << "\n";
  } else {
    for (const auto& [role, file] : {std::pair{"server", or_throw(server_key_file())},
                                     {"player", or_throw(player_key_file())}}) {
      console.out << fmt::format("{} {} {}\n", role, to_string(key_in(file, console).public_key()),
                                 printable(file.string(), 1000));
    }
  }
  return Exit::passed;
}

Exit owners_command(const OwnersOptions& options, const Games& /*games*/, Console& console) {
  if (!options.move && !options.release) {
    for (const auto& [identity, key] :
         or_throw(load_vault(options.file, items_of(options.file))).owners) {
      console.out << fmt::format("{} {}\n", raw(identity), to_string(key));
    }
    return Exit::passed;
  }
  const VaultFile file = or_throw(VaultFile::open(options.file));
  const Schema schema = items_of(options.file);
  Vault vault = or_throw(file.load(schema));
  const std::string done = change_owner(options, vault);
  if (const Refusal refusal = file.save(schema, vault)) {
    throw InputError(printable(refusal->message, 1000));
  }
  console.out << done;
  return Exit::passed;
}

}  // namespace actionnet::kit
