#include "matches/destination.hpp"

#include <fmt/format.h>

#include "actionnet/transport/key_files.hpp"
#include "io/text.hpp"
#include "matches/or_throw.hpp"

namespace actionnet::kit {

Destination::Destination(const std::string& host_and_port, const JoiningOptions& options)
    : address_(or_throw(resolve(host_and_port))),
      security_{.server_key = options.server_key, .is_plaintext = options.is_plaintext} {
  if (options.is_plaintext) return;
  security_.key = or_throw(load_or_create_key(
      options.key.empty() ? or_throw(player_key_file()) : std::filesystem::path(options.key)));
}

EnetTransport Destination::connect() const {
  return or_throw(EnetTransport::connect(address_, security_));
}

PortError Destination::unreachable(const std::optional<Ending>& ending) const {
  const std::string server = printable(server_name(address_));
  if (!ending || ending->reason == Reason::timed_out || ending->reason == Reason::left) {
    return PortError(fmt::format(
        "{} did not answer; check the address, that the server is running, and that UDP gets "
        "through",
        server));
  }
  std::string advice;
  if (ending->reason == Reason::other_version) {
    advice = security_.is_plaintext ? "\nHere, leave out --plaintext." : "\nHere, add --plaintext.";
  } else if (ending->is_key_refused && !security_.server_key) {
    advice = fmt::format("\n`actionnet key --forget {}` removes a remembered key.",
                         shell_quoted(server));
  }
  return PortError(fmt::format("{}: {}{}", server, printable(ending->message, 1000), advice));
}

}  // namespace actionnet::kit
