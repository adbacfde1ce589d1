#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "actionnet/transport/enet_transport.hpp"
#include "actionnet/transport/key_files.hpp"
#include "actionnet/transport/system.hpp"
#include "cli/commands/key_commands.hpp"
#include "cli/commands/match_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "io/files.hpp"
#include "matches/inventory_saver.hpp"
#include "matches/or_throw.hpp"
#include "matches/run_time.hpp"
#include "replays/recording.hpp"

namespace actionnet::kit {
namespace {

ServerOptions options_for(const ServeOptions& options, const Game& game) {
  ServerOptions server = server_options(options.hosting, game);
  check_seats("--seats", options.seats, game);
  server.seats = options.seats > 0 ? options.seats : game.schema().max_players;
  if (options.bots > server.seats) {
    throw InputError(
        fmt::format("--bots {}: there are {}", options.bots, count_of(server.seats, "seat")));
  }
  if (!options.inventories.empty() && game.schema().room.slots == 0) {
    throw InputError(fmt::format("--inventories: {} has none", printable(game.schema().name)));
  }
  if (std::filesystem::is_fifo(options.hosting.record)) {
    throw InputError("--record: this is a pipe, whose reader could hold up the match; name a file");
  }
  server.peers_per_origin = options.per_address;
  server.stopwatch = steady_ns;
  return server;
}

ServerSecurity security_for(const ServeOptions& options, Console& console) {
  if (options.is_plaintext) return {.is_plaintext = true};
  return {
      key_in(options.key.empty() ? or_throw(server_key_file()) : std::filesystem::path(options.key),
             console)};
}

std::string status_of(const ActionNetServer& server, int64_t elapsed_us) {
  const ServerStats stats = server.stats();
  std::string text = fmt::format("{} tick {}, {:.2f} ms each; {}", minutes_and_seconds(elapsed_us),
                                 raw(server.state().tick), ratio(stats.step_ns, 1'000'000),
                                 count_of(server.state().players.size(), "player"));
  if (stats.dropped_ticks > 0) text += "; " + count_of(stats.dropped_ticks, "tick") + " lost";
  if (stats.seated.empty()) return text;
  PeerStats sum;
  for (const PeerStats& peer : stats.seated) {
    sum.line.rtt_us = std::max(sum.line.rtt_us, peer.line.rtt_us);
    sum.line.sent_bytes_per_s += peer.line.sent_bytes_per_s;
    sum.line.received_bytes_per_s += peer.line.received_bytes_per_s;
    sum.input_ticks += peer.input_ticks;
    sum.missed_ticks += peer.missed_ticks;
  }
  return text + fmt::format(", RTT to {} ms, {:.2f}% late; {:.1f} kB/s out, {:.1f} in",
                            sum.line.rtt_us / millisecond_us,
                            100 * ratio(sum.missed_ticks, sum.input_ticks),
                            ratio(sum.line.sent_bytes_per_s, 1000),
                            ratio(sum.line.received_bytes_per_s, 1000));
}

// `member` is null in a game with no room.
std::string title_of(Seat seat, const Member* member) {
  if (seat == Seat::none) return "A spectator";
  const std::string title = fmt::format("Player {}", raw(seat));
  return member == nullptr || member->display_name == title
             ? title
             : fmt::format("{} \"{}\"", title, printable(member->display_name));
}

std::string departure_text(const Departure& departure, const Member* member) {
  const std::string who = title_of(departure.seat, member);
  if (member != nullptr && member->is_away) return who + " was cut off, and may come back.";
  if (departure.reason == Reason::left) return who + " left.";
  if (departure.reason == Reason::timed_out) return who + " timed out.";
  return fmt::format("{} was dropped: {}{}{}", who, name_of(departure.reason),
                     departure.text.empty() ? "" : ", " + printable(departure.text),
                     departure.text.ends_with('.') ? "" : ".");
}

class Service {
 public:
  Service(const ServeOptions& options, const Game& game, Console& console)
      : game_(game),
        options_(options_for(options, game)),
        status_(console),
        time_(options.duration_us),
        transport_(or_throw(EnetTransport::listen(or_throw(resolve(options.bind, options.port)),
                                                  options_.peers_per_origin,
                                                  security_for(options, console)))),
        server_(or_throw(
            open_server(game, or_throw(start_match(game, options.seed.value_or(system_entropy()))),
                        steady_time(), system_entropy, options_, listeners()))),
        room_(room_of(*server_)) {
    if (!options.inventories.empty()) saver_.emplace(options.inventories, game.schema(), *room_);
    for (int32_t i = 0; i < options.bots; ++i) server_->add_bot();
    if (!options.hosting.record.empty()) record_to(options.hosting.record);
  }

  std::string greeting() const {
    const Address address = transport_.own_address();
    const std::optional<PublicKey> key = transport_.server_key();
    return fmt::format(
        "Serving {} on {}, with {} and {}.{}\n{}\n", printable(game_.schema().name),
        to_string(address), count_of(options_.seats, "seat"), described(options_, game_),
        address.is_loopback()
            ? " For other machines, add --bind 0.0.0.0, or --bind :: for IPv6 too."
            : "",
        key ? "Its key is " + to_string(*key) + "."
            : "It is not encrypted, so anyone on the path can read and forge its packets.");
  }

  /// Gives the closing line.
  std::string run() {
    while (!time_.is_over()) {
      transport_.wait(server_->us_until_update());
      pump(*server_, transport_, steady_time());
      keep_inventories();
      status_.update(time_.elapsed_us(), [&] { return status_of(*server_, time_.elapsed_us()); });
    }
    const State last = server_->state();
    const int64_t elapsed_us = time_.elapsed_us();
    is_closing_ = true;
    shut_down(*server_, transport_);
    status_.erase();
    // Neither file's failure may cost the other.
    const Refusal unsaved = saver_ ? saver_->finish(server_->state()) : std::nullopt;
    if (unsaved) say(printable(unsaved->message, 1000));
    if (recording_) recording_->finish(last);
    if (unsaved) throw InputError("the inventories were not saved to their file");
    return fmt::format("Stopped after {}, at tick {} with the hash {}; {} had joined.\n",
                       minutes_and_seconds(elapsed_us), raw(last.tick), hash_text(hash_state(last)),
                       count_of(joins_, "player"));
  }

 private:
  ServerListeners listeners() {
    return {[this](PeerId peer, Seat seat) { on_join(peer, seat); },
            [this](const Departure& departure) {
              if (!is_closing_) say(departure_text(departure, member_at(departure.seat)));
            },
            [this](const Frame& frame, const WorldManager& world) { on_tick(frame, world); },
            [this](const Departure& departure) { on_turn_away(departure); }};
  }

  // A match cannot be played again, so the last one's replay is never replaced.
  void record_to(const std::string& path) {
    recording_.emplace(path, game_.schema(), server_->state());
    if (const std::filesystem::path kept = recording_->keep_older(); !kept.empty()) {
      status_.say(fmt::format("The replay that was there is now {}.", printable(kept.string())));
    }
  }

  void say(const std::string& text) {
    status_.say(minutes_and_seconds(time_.elapsed_us()) + " " + text);
  }

  const Member* member_at(Seat seat) const {
    return room_ != nullptr ? room_->roster().at(seat) : nullptr;
  }

  void keep_inventories() {
    if (!saver_) return;
    const std::string news = saver_->update(server_->state(), time_.elapsed_us());
    if (!news.empty()) say(printable(news, 1000));
  }

  void note_round() {
    if (room_ == nullptr || std::exchange(round_, room_->round()) == room_->round()) return;
    say(round_.number == 0
            ? "Back in the lobby."
            : fmt::format("Round {} begins, on level {}.", round_.number, round_.level));
  }

  void note_overcrowding(const Refusal& refusal) {
    if (std::exchange(is_overcrowded_, refusal.has_value()) == refusal.has_value()) return;
    say(refusal ? "Nothing moves, because " + refusal->message + "." : "Bodies move again.");
  }

  void on_join(PeerId peer, Seat seat) {
    if (saver_) saver_->save_soon();
    const Member* member = member_at(seat);
    const bool is_back = member != nullptr && member->is_playing;
    joins_ += is_back ? 0 : 1;
    say(fmt::format("{} {}{}.", title_of(seat, member), is_back ? "came back" : "joined",
                    from_text(peer)));
  }

  // The other reasons are unfinished handshakes, with which a stranger could fill the log.
  void on_turn_away(const Departure& departure) {
    if (departure.reason != Reason::denied && departure.reason != Reason::full) return;
    say(fmt::format("A client{} was turned away: {}", from_text(departure.peer),
                    departure.text.empty() ? fmt::format("{}.", name_of(departure.reason))
                                           : printable(departure.text, 1000)));
  }

  std::string from_text(PeerId peer) const {
    const std::optional<Address> from = transport_.address_of(peer);
    return from ? " from " + to_string(*from) : "";
  }

  void on_tick(const Frame& frame, const WorldManager& world) {
    note_round();
    note_overcrowding(world.overcrowding());
    if (!recording_ || is_closing_ || !recording_->failure().empty()) return;
    recording_->add(frame, world.state());
    if (!recording_->failure().empty()) say(recording_->failure() + "; the match goes on.");
  }

  const Game& game_;
  ServerOptions options_;
  StatusLine status_;
  RunTime time_;
  EnetTransport transport_;
  std::unique_ptr<ActionNetServer> server_;
  Room* room_;
  Round round_;
  std::optional<InventorySaver> saver_;
  std::optional<Recording> recording_;
  size_t joins_ = 0;
  bool is_overcrowded_ = false;
  bool is_closing_ = false;
};

}  // namespace

Exit serve_command(const ServeOptions& options, const Games& games, Console& console) {
  Service service(options, hosted_game(options.hosting, games), console);
  console.server_out << service.greeting() << std::flush;
  console.server_out << service.run();
  return Exit::passed;
}

}  // namespace actionnet::kit
