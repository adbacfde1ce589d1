// The flags of `key` and `owners`, and those with which other commands take keys.

#include "cli/commands/key_commands.hpp"
#include "cli/flags/flags.hpp"

namespace actionnet::kit {
namespace {

CLI::Option* add_public_key(CLI::App* command, const char* flag, std::optional<PublicKey>& key,
                            const char* help) {
  const auto read = [flag, &key](const std::string& text) {
    const Result<PublicKey> parsed = parse_public_key(text);
    if (!parsed) {
      throw CLI::ValidationError(flag,
                                 parsed.error().message + ", as `actionnet key FILE` prints them");
    }
    key = *parsed;
  };
  return command->add_option_function<std::string>(flag, read, help)->type_name("KEY");
}

// A key's digits would otherwise become the name of a new key file, and nothing would be checked.
CLI::Validator key_file_name() {
  const auto check = [](const std::string& text) -> std::string {
    if (text.starts_with('-')) return "a file's name must follow the flag";
    if (!parse_public_key(text) || std::filesystem::exists(text)) return "";
    return "this is a public key, and a secret key's file is needed; a client is given its "
           "server's key with --server-key";
  };
  return {check, ""};
}

CLI::App* define_key(CLI::App& app, KeyOptions& options) {
  CLI::App* command = app.add_subcommand("key", "Print a public key, or forget a server's");
  CLI::Option* file =
      command->add_option("FILE", options.file, "A secret key, which is created if it is missing")
          ->type_name("")
          ->check(key_file_name());
  command->add_option("--forget", options.forget, "Forget the key that this server had")
      ->type_name("ADDRESS:PORT")
      ->excludes(file);
  command->footer(
      R"(With neither, it prints the keys that `serve` and `bot` use by default, and their files.

Examples:
  actionnet key server.key
  actionnet key --forget example.org:9050)");
  return command;
}

CLI::App* define_owners(CLI::App& app, OwnersOptions& options) {
  CLI::App* command =
      app.add_subcommand("owners", "List or change the keys that players' identities belong to");
  command->add_option("FILE", options.file, "A file of inventories")->required()->type_name("");
  CLI::Option* move =
      add_whole(command, "--move", options.move, 1, UINT64_MAX, "Give this identity to another key")
          ->type_name("IDENTITY");
  move->needs(
      add_public_key(command, "--to", options.to, "The player's new public key")->needs(move));
  add_whole(command, "--release", options.release, 1, UINT64_MAX,
            "Give this identity to the next key that claims it")
      ->type_name("IDENTITY")
      ->excludes(move);
  command->footer(R"(To change the file, stop its server first.

Examples:
  actionnet owners tag.items
  actionnet owners tag.items --move 42 --to $(actionnet key new.key))");
  return command;
}

}  // namespace

CLI::Option* add_own_key(CLI::App* command, std::string& file, bool& is_plaintext) {
  CLI::Option* key = command
                         ->add_option("--key", file,
                                      "Its secret key, which is created if it is missing (the one "
                                      "that `actionnet key` shows)")
                         ->type_name("FILE")
                         ->check(key_file_name());
  return command
      ->add_flag("--plaintext", is_plaintext,
                 "No encryption, as in release 1; the other side needs this too")
      ->excludes(key);
}

void add_joining(CLI::App* command, JoiningOptions& options) {
  CLI::Option* plaintext = add_own_key(command, options.key, options.is_plaintext);
  add_public_key(command, "--server-key", options.server_key,
                 "Accept only the server with this public key (the key that it had the first time)")
      ->excludes(plaintext);
}

std::vector<Subcommand> key_subcommands(CLI::App& app) {
  return {subcommand(app, define_key, key_command), subcommand(app, define_owners, owners_command)};
}

}  // namespace actionnet::kit
