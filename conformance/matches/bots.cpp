#include "matches/bots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "actionnet/internal/net/ruleless_client.hpp"
#include "actionnet/internal/rooms/room_bot_client.hpp"
#include "actionnet/internal/world/random_input.hpp"
#include "actionnet/transport/system.hpp"

namespace actionnet::kit {

packets::Refusal ask_for_game(const Destination& server, const std::function<bool()>& is_over) {
  EnetTransport transport = server.connect();
  // An encrypted server would take a plaintext hello with the schema hash 0 for release 1's.
  RulelessClient asker({.schema = 1}, steady_time(), [] { return Input{}; });
  while (asker.stage() == Stage::greeting && !is_over()) {
    transport.wait(asker.us_until_update());
    pump(asker, transport, steady_time());
  }
  const std::optional<packets::Refusal> refusal = refusal_of(asker);
  if (!refusal) throw server.unreachable(asker.ending());
  return *refusal;
}

void Bots::add_player(const Game& game, uint64_t seed, Identity identity, ReportFolder& reports) {
  const ClientListeners listeners{.on_desync = [&](const auto& report) { reports.save(report); }};
  Visitor& added = add(game.schema().settings.tick_rate);
  added.begin = [this, &game, seed, listeners](Visitor& visitor, const Profile& profile) {
    std::unique_ptr<ActionNetClient> client;
    if (const RoomGame* room_game = room_game_of(game)) {
      auto member = std::make_unique<RoomBotClient>(
          *room_game, steady_time(), seed, profile,
          RoomListeners{.on_round = [this](const Round& round) { note_round(round); }},
          ClientOptions{}, listeners);
      visitor.member = member.get();
      client = std::move(member);
    } else {
      client = std::make_unique<BotClient>(game, steady_time(), seed, ClientOptions{}, listeners);
    }
    visitor.player = client.get();
    visitor.session = std::move(client);
  };
  added.begin(added, {identity, "Bot " + std::to_string(seed)});
}

void Bots::add_ruleless(const packets::Refusal& game, uint64_t seed) {
  auto next_input = [layout = schema_with(game.layout), random = seeded_random(seed),
                     held = Input{}]() mutable {
    return held = next_random_input(held, layout, random);
  };
  add(game.layout.tick_rate).session =
      std::make_unique<RulelessClient>(game, steady_time(), next_input);
}

Bots::Visitor& Bots::add(int32_t tick_rate) {
  if (visitors_.empty()) began_ns_ = steady_ns();
  visitors_.push_back({.transport = server_.connect(), .tick_rate = tick_rate});
  return visitors_.back();
}

void Bots::note_round(const Round& round) {
  if (round.number != 0) rounds_.insert(raw(round.tick));
}

void Bots::come_back(Visitor& visitor) {
  const Membership& room = visitor.member->room();
  MatchStats& earlier = visitor.earlier;
  if (visitor.is_returning && room.has_roster()) {
    visitor.is_returning = false;
    ++(room.has_returned() ? earlier.returns : visitor.lost_seats);
  }
  if (visitor.is_returning || !visitor.member->may_return()) return;
  add_counts(visitor, earlier);
  if (!visitor.first_handshake_us) {
    visitor.first_handshake_us = visitor.session->stats().handshake_us;
  }
  earlier.traffic += visitor.transport.traffic();
  visitor.is_returning = true;
  visitor.counted_ticks = 0;
  visitor.transport = server_.connect();
  visitor.begin(visitor, Profile(room.profile()));
}

void Bots::pump_all() {
  std::vector<const EnetTransport*> transports;
  int32_t wait_us = second_us;
  for (const Visitor& visitor : visitors_) {
    if (visitor.session->ending()) continue;
    transports.push_back(&visitor.transport);
    wait_us = std::min(wait_us, visitor.session->us_until_update());
  }
  EnetTransport::wait_for_any(transports, wait_us);
  for (Visitor& visitor : visitors_) {
    if (visitor.session->ending()) continue;
    pump(*visitor.session, visitor.transport, steady_time());
    visitor.connected_us = (steady_ns() - began_ns_) / 1000;
    const SessionStats stats = visitor.session->stats();
    const int64_t ticks =
        stats.input_ticks - std::exchange(visitor.counted_ticks, stats.input_ticks);
    note_progress(visitor, ticks);
    const double half_rtt_ticks = ratio(stats.line.rtt_us, 2 * second_us) * visitor.tick_rate;
    visitor.lead_ticks +=
        static_cast<double>(ticks) * (ratio(stats.lead_milliticks, 1000) - half_rtt_ticks);
    if (visitor.member != nullptr) come_back(visitor);
  }
  timer_.elapsed();
}

void Bots::note_progress(Visitor& visitor, int64_t new_ticks) {
  const int64_t now_us = visitor.connected_us;
  if (!visitor.last_tick_us && visitor.session->stage() == Stage::playing) {
    visitor.last_tick_us = now_us;
  }
  if (!visitor.last_tick_us) return;
  longest_silence_us_ = std::max(longest_silence_us_, now_us - *visitor.last_tick_us);
  if (new_ticks > 0) {
    const double due = ratio(now_us - *visitor.last_tick_us, second_us) * visitor.tick_rate;
    visitor.run_ticks += visitor.due_ticks ? new_ticks : 0;
    visitor.due_ticks = visitor.due_ticks ? *visitor.due_ticks + due : 0;
    visitor.last_tick_us = now_us;
  }
  // One that lacks the rules has no state, and cannot tell.
  const Predictor* world = visitor.player != nullptr ? visitor.player->predictor() : nullptr;
  visitor.has_played |=
      visitor.player == nullptr ||
      (world != nullptr && find_player(world->ghost(), *visitor.session->seat()) != nullptr);
}

void Bots::wait_for_a_sign_of_life() {
  const int64_t from_us = (steady_ns() - began_ns_) / 1000;
  const auto is_waiting = [from_us](const Visitor& visitor) {
    return !visitor.session->ending() && visitor.last_tick_us && *visitor.last_tick_us <= from_us;
  };
  while (!has_server_stalled() && std::ranges::any_of(visitors_, is_waiting)) pump_all();
}

bool Bots::has_server_closed() const {
  return std::ranges::any_of(visitors_, [](const Visitor& visitor) {
    const std::optional<Ending>& ending = visitor.session->ending();
    return ending && ending->reason == Reason::closed && ending->is_servers_word;
  });
}

// A server that falls behind drops ticks, and an input for a tick that never ran is not late.
std::string Bots::slowness(double least_share) const {
  for (const Visitor& visitor : visitors_) {
    const double due = visitor.due_ticks.value_or(0);
    const double jitter_ticks = visitor.tick_rate / 2.0;
    if (static_cast<double>(visitor.run_ticks) + jitter_ticks >= least_share * due) continue;
    return fmt::format("the server ran only {} of the {:.0f} ticks that were due",
                       visitor.run_ticks, due);
  }
  return "";
}

std::string Bots::suspension() const {
  const int64_t suspended_us = timer_.suspended().count();
  return suspended_us < second_us / 10
             ? ""
             : fmt::format(
                   "this command was itself suspended for {:.1f} s, so it cannot judge "
                   "the server",
                   ratio(suspended_us, second_us));
}

bool Bots::have_all_ended() const {
  return std::all_of(visitors_.begin(), visitors_.end(),
                     [](const Visitor& visitor) { return visitor.session->ending().has_value(); });
}

bool Bots::has_heard() const {
  return std::ranges::any_of(visitors_, [](const Visitor& visitor) {
    const std::optional<Ending>& ending = visitor.session->ending();
    const bool is_mismatch =
        ending && ending->reason == Reason::other_version && !refusal_of(*visitor.session);
    return visitor.earlier.traffic.received_bytes > 0 ||
           (visitor.session->stats().line.received_bytes > 0 && !is_mismatch);
  });
}

void Bots::check_reached(const std::function<bool()>& is_over) {
  while (!has_heard() && !have_all_ended() && !is_over()) pump_all();
  if (!has_heard()) throw server_.unreachable(visitors_.front().session->ending());
}

// Of its present connection.
void Bots::add_counts(const Visitor& visitor, MatchStats& match_stats) {
  const SessionStats stats = visitor.session->stats();
  match_stats.ticks += stats.input_ticks;
  match_stats.on_time += std::max<int64_t>(stats.input_ticks - stats.missed_ticks, 0);
  match_stats.leads += visitor.counted_ticks;
  if (visitor.player == nullptr) return;
  match_stats.add(visitor.player->prediction_stats());
  match_stats.desyncs += visitor.player->prediction_stats().desyncs;
}

MatchStats Bots::match_stats() const {
  MatchStats match_stats;
  match_stats.rounds = std::ssize(rounds_);
  for (const Visitor& visitor : visitors_) {
    Traffic traffic = visitor.transport.traffic();
    match_stats.add(*visitor.session, traffic += visitor.earlier.traffic, visitor.connected_us,
                    visitor.first_handshake_us);
    match_stats.add_seat(*visitor.session, visitor.has_played, visitor.lost_seats);
    MatchStats own = visitor.earlier;
    add_counts(visitor, own);
    if (own.ticks > 0) {
      match_stats.worst_on_time =
          std::min(match_stats.worst_on_time, ratio(own.on_time, own.ticks));
    }
    for (const auto count : {&MatchStats::checked_ticks, &MatchStats::ticks, &MatchStats::on_time,
                             &MatchStats::leads, &MatchStats::returns, &MatchStats::rollbacks,
                             &MatchStats::resimulated_ticks, &MatchStats::desyncs}) {
      match_stats.*count += own.*count;
    }
    match_stats.lead_ticks += visitor.lead_ticks;
    match_stats.predicts = visitor.player != nullptr;
    match_stats.can_predict = visitor.member != nullptr;
  }
  return match_stats;
}

void Bots::leave() {
  for (Visitor& visitor : visitors_) {
    visitor.session->leave();
    send_outbox(visitor.session->outbox(), visitor.transport);
  }
}

}  // namespace actionnet::kit
