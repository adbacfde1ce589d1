#include <fmt/format.h>

#include "actionnet/internal/transport/relay.hpp"
#include "cli/commands/match_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "matches/or_throw.hpp"
#include "matches/run_time.hpp"

namespace actionnet::kit {

Exit relay_command(const RelayOptions& options, const Games& /*games*/, Console& console) {
  check_link(options.link);
  const Address server = or_throw(resolve(options.server));
  Relay relay = or_throw(Relay::open(options.port, server, options.link, options.seed));
  const RunTime time(options.duration_us);
  console.server_out << fmt::format(
                            "Relaying on {}, to {} over {}.{}\n", to_string(relay.own_address()),
                            to_string(server), described(options.link),
                            options.rebind_us > 0
                                ? fmt::format(" Each client's address changes every {:g} s.",
                                              static_cast<double>(options.rebind_us) / 1e6)
                                : "")
                     << std::flush;
  const auto totals = [&] {
    return fmt::format("{}, with {} bytes down and {} up before any loss",
                       count_of(relay.clients(), "client"), relay.traffic().received_bytes,
                       relay.traffic().sent_bytes);
  };
  StatusLine status(console);
  for (int64_t rebinds = 0; !time.is_over();) {
    if (options.rebind_us > 0 && time.elapsed_us() / options.rebind_us > rebinds) {
      rebinds = time.elapsed_us() / options.rebind_us;
      relay.change_addresses();
    }
    relay.pass_on(50 * millisecond_us);
    status.update(time.elapsed_us(),
                  [&] { return minutes_and_seconds(time.elapsed_us()) + " " + totals(); });
  }
  status.erase();
  console.server_out << "Relayed " << totals() << ".\n";
  return Exit::passed;
}

}  // namespace actionnet::kit
