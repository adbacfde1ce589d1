// The flags of `serve`, `bot`, `netsim`, `mix` and `relay`.

#include "cli/commands/match_commands.hpp"
#include "cli/flags/flags.hpp"

namespace actionnet::kit {
namespace {

constexpr Quantity duration{"SECONDS", "s", second_us, 0.001, 100'000'000};
constexpr Quantity moment{"SECONDS", "s", second_us, 0, duration.high};
constexpr Quantity delay{"MS", "ms", millisecond_us, 0, 10'000};
constexpr Quantity chance{"PERCENT", "%", per_million / 100, 0, 100};
constexpr Quantity bandwidth{"KB/S", "kB/s", 1000, 0.1, 1'000'000};

void add_hosting(CLI::App* command, HostingOptions& options) {
  command->add_option("--game", options.game, "The game (the command's own, or else soccer)")
      ->type_name("G");
  command
      ->add_option_function<std::string>(
          "--replication",
          [&options](const std::string& name) {
            options.replication = name == "state" ? Replication::state : Replication::inputs;
          },
          "Send snapshots, or only the frames and hashes (" +
              std::string(name_of(options.replication)) + ")")
      ->type_name("")
      ->check(CLI::IsMember({"state", "inputs"}));
  add_whole(command, "--send-rate", options.send_rate, 1, 240,
            "How often a second, at most (30 for state, 60 for inputs)")
      ->type_name("HZ");
  command->add_option("--record", options.record, "Write a replay")->type_name("REPLAY");
}

void add_link(CLI::App* command, LinkConditions& link) {
  add_quantity(command, "--rtt", link.rtt_us, delay, "The round trip (100)");
  add_quantity(command, "--jitter", link.jitter_us, delay,
               "A packet comes up to this much sooner or later, each way (0)");
  add_quantity(command, "--loss", link.loss, chance, "Of the packets, each way (0)");
  add_whole(command, "--burst", link.burst, 1, 1000, "Lose this many in a row, on average (1)");
  add_quantity(command, "--duplicate", link.duplication, chance, "Deliver so many twice (0)");
  add_quantity(command, "--reorder", link.reordering, chance,
               "Hold so many back by up to 50 ms (0)");
  add_quantity(command, "--downlink", link.down_bytes_per_s, bandwidth,
               "What a client's link can receive, with all headers (no limit)");
  add_quantity(command, "--uplink", link.up_bytes_per_s, bandwidth, "What it can send (no limit)");
  add_quantity(command, "--queue", link.queue_bytes, {"KB", "kB", 1000, 0, 100'000},
               "What may wait for a busy or stalled link, each way (32)");
}

void add_input_timeout(CLI::App* command, HostingOptions& options) {
  add_quantity(command, "--input-timeout", options.input_timeout_ms, {"MS", "ms", 1, 0, 10'000},
               "Release a player's buttons after so long with no input; 0 for never (250)");
}

void add_least_on_time(CLI::App* command, std::optional<int32_t>& least) {
  add_quantity(command, "--least-on-time", least, chance,
               "Fail if fewer of all the inputs are on time (90 of each client's)");
}

void add_figures(CLI::App* command, FigureOptions& options) {
  command->add_flag("--json", options.json, "Print JSON");
  command->add_option("--reports", options.reports, "Where to save desync reports (desyncs)")
      ->type_name("DIR");
  add_least_on_time(command, options.least_on_time);
}

// Its value is a time, and then a colon and an `amount` if it has one.
void add_incident(CLI::App* command, const char* flag, std::vector<Incident>& incidents,
                  Incident::Kind kind, const Quantity* amount, const char* help) {
  const std::string type = amount != nullptr ? std::string("AT:") + amount->type : "AT";
  command->add_option(flag, CLI::callback_t{}, help)
      ->type_name(type)
      ->take_all()
      ->each([=, &incidents](std::string_view text) {
        const size_t colon = amount != nullptr ? text.find(':') : text.size();
        if (colon == std::string_view::npos) {
          throw CLI::ValidationError(std::string(text) + " needs two numbers, as " + type);
        }
        incidents.push_back({kind, moment.read(text.substr(0, colon)),
                             amount != nullptr ? amount->read(text.substr(colon + 1)) : 0});
      });
}

CLI::App* define_serve(CLI::App& app, ServeOptions& options) {
  CLI::App* command = app.add_subcommand("serve", "Run a dedicated server");
  add_hosting(command, options.hosting);
  command
      ->add_option("--bind", options.bind,
                   "A name or address of this machine; 0.0.0.0 for all of IPv4, or :: for IPv6 too "
                   "(127.0.0.1)")
      ->type_name("ADDRESS");
  add_whole(command, "--port", options.port, 0, UINT16_MAX, "UDP; 0 for any that is free (9050)")
      ->type_name("P");
  add_quantity(command, "--seconds", options.duration_us, duration,
               "Stop after so long (on Ctrl-C or SIGTERM)");
  add_whole(command, "--seats", options.seats, 1, limits::players, "Offer only so many");
  add_whole(command, "--bots", options.bots, 0, limits::players, "Give so many to bots (0)");
  add_whole(command, "--per-address", options.per_address, 1, limits::players,
            "The most connections from one address other than loopback (16)");
  add_whole(command, "--seed", options.seed, 0, UINT64_MAX, "For the first state (at random)");
  command
      ->add_option("--inventories", options.inventories,
                   "Load the players' items from this file, and keep it up to date")
      ->type_name("FILE");
  add_input_timeout(command, options.hosting);
  add_own_key(command, options.key, options.is_plaintext);
  command->footer(R"(Examples:
  actionnet serve --game soccer --bots 3 --record match.replay
  actionnet serve --game soccer --bind :: --port 9050 --key server.key --replication inputs
  actionnet serve --game tag --bots 5 --inventories tag.items)");
  return command;
}

CLI::App* define_bot(CLI::App& app, BotOptions& options) {
  CLI::App* command = app.add_subcommand("bot", "Join a server with bots, and say how it went");
  command->add_option("SERVER", options.server, "Its ADDRESS:PORT")->required()->type_name("");
  command->add_option("--game", options.game, "The game (whatever the server runs)")
      ->type_name("G");
  add_whole(command, "--count", options.count, 1, 256, "How many (1)");
  add_quantity(command, "--seconds", options.duration_us, duration,
               "Leave after so long (on Ctrl-C, or when the server closes)");
  add_whole(command, "--seed", options.seed, 0, UINT64_MAX, "For the bots (1)");
  add_whole(command, "--identity", options.identity, 1, INT64_MAX,
            "In a room, the first bot's; the others follow it (the server's choice)");
  add_joining(command, options.joining);
  add_figures(command, options.match_stats);
  command->footer(
      R"(It exits with 1 if a bot does not join or play, is dropped, desyncs or is too often late, or if the
server stalls or stops before the time is up. It exits with 3 if nothing answers, if the server has the
wrong key, or if only one side has --plaintext.

Examples:
  actionnet bot localhost:9050 --game soccer --count 8 --seconds 60)");
  return command;
}

CLI::App* define_netsim(CLI::App& app, NetsimOptions& options) {
  using enum Incident::Kind;
  CLI::App* command =
      app.add_subcommand("netsim", "Play bots over a simulated network, on virtual time");
  SimulationPlan& plan = options.plan;
  add_hosting(command, options.hosting);
  add_whole(command, "--clients", plan.clients, 1, limits::players,
            "How many (all seats, up to 8)");
  add_quantity(command, "--seconds", plan.duration_us, duration, "How long (60)");
  add_whole(command, "--seed", options.seed, 0, UINT64_MAX, "It reproduces the match (1)");
  add_link(command, plan.link);
  add_incident(command, "--blackout", plan.incidents, blackout, &duration,
               "At that second, lose everything for so long; may be repeated");
  add_incident(command, "--stall", plan.incidents, stall, &duration,
               "At that second, hold everything in the queues for so long; may be repeated");
  add_incident(command, "--rtt-at", plan.incidents, new_rtt, &delay,
               "At that second, change the round trip; may be repeated");
  add_incident(command, "--corrupt", plan.incidents, corruption, nullptr,
               "At that second, damage a client's state; may be repeated");
  add_whole(command, "--drift", plan.drift, 0, 250'000,
            "Run the clients' clocks fast and slow by so many millionths (0)")
      ->type_name("PPM");
  add_whole(command, "--frame-rate", plan.frame_rate, 1, 1000,
            "Update a client only this often (whenever anything is due)")
      ->type_name("HZ");
  add_whole(command, "--input-delay", plan.input_delay, 0, 48, "In ticks (0)");
  add_whole(command, "--max-input-delay", plan.max_input_delay, 0, 48,
            "Let the delay grow with the round trip, up to so many ticks");
  add_input_timeout(command, options.hosting);
  add_quantity(command, "--stagger", plan.stagger_us, moment,
               "Let the clients come so far apart (0)");
  add_figures(command, options.match_stats);
  CLI::Option* html =
      command->add_option("--html", options.html, "Write one page of plots")->type_name("FILE");
  add_whole(command, "--runs", options.runs, 1, 100'000, "Play so many seeds, and sum them (1)")
      ->excludes(html, "--record");
  command->footer(
      R"(It exits with 1 if a client does not join or play, is dropped, desyncs or is too often late, or if a
corruption goes unnoticed. Without --least-on-time, late inputs are excused from an incident until
the client recovers, which it must do within 5 s.

Examples:
  actionnet netsim --game soccer --clients 8 --rtt 250 --jitter 30 --loss 10 --html netsim.html
  actionnet netsim --rtt 50 --blackout 10:3 --rtt-at 20:300 --rtt-at 40:50 --corrupt 50
  actionnet netsim --replication inputs --downlink 8 --queue 32 --stall 10:3
  actionnet netsim --game tag --seconds 120 --blackout 30:15
  actionnet netsim --replication inputs --loss 5 --burst 4 --runs 20 --json)");
  return command;
}

CLI::App* define_mix(CLI::App& app, MixOptions& options) {
  CLI::App* command = app.add_subcommand(
      "mix", "Seat several ports in one simulated match, and compare their hashes");
  command
      ->add_option("--server", options.server,
                   "An adapter, or `reference` for this build (reference)")
      ->type_name("COMMAND");
  command->add_option("--client", options.clients, "Likewise; may be repeated")
      ->type_name("COMMAND")
      ->required()
      ->allow_extra_args(false);
  add_hosting(command, options.hosting);
  add_quantity(command, "--seconds", options.plan.duration_us, duration, "How long (60)");
  add_whole(command, "--seed", options.plan.seed, 0, UINT64_MAX, "It reproduces the match (1)");
  add_link(command, options.plan.link);
  add_least_on_time(command, options.least_on_time);
  add_timeout(command, options.timeout_us);
  command->add_flag("--json", options.json, "Print JSON");
  command->footer(
      R"(It exits with 1 at the first mismatch, or if a client does not join, is dropped or is too often late.

Examples:
  actionnet mix --client ./my-port --client reference --loss 10 --seconds 300
  actionnet mix --server "qemu-s390x ./adapter" --client "wine adapter.exe" --client "node port.js")");
  return command;
}

CLI::App* define_relay(CLI::App& app, RelayOptions& options) {
  CLI::App* command =
      app.add_subcommand("relay", "Put a bad network between real clients and their server");
  command->add_option("SERVER", options.server, "Its ADDRESS:PORT")->required()->type_name("");
  add_whole(command, "--port", options.port, 0, UINT16_MAX,
            "To listen on, on loopback; 0 for any that is free (9051)")
      ->type_name("P");
  add_link(command, options.link);
  add_quantity(command, "--seconds", options.duration_us, duration,
               "Stop after so long (on Ctrl-C or SIGTERM)");
  add_quantity(command, "--rebind", options.rebind_us, duration,
               "This often, give each client a new address, as a router may (never)");
  add_whole(command, "--seed", options.seed, 0, UINT64_MAX, "For the packets' fate (1)");
  command->footer(R"(Examples:
  actionnet relay localhost:9050 --port 9051 --rtt 250 --jitter 30 --loss 10
  actionnet bot localhost:9051 --count 8)");
  return command;
}

}  // namespace

std::vector<Subcommand> match_subcommands(CLI::App& app) {
  return {subcommand(app, define_serve, serve_command), subcommand(app, define_bot, bot_command),
          subcommand(app, define_netsim, netsim_command), subcommand(app, define_mix, mix_command),
          subcommand(app, define_relay, relay_command)};
}

}  // namespace actionnet::kit
