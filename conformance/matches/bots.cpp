#include "matches/bots.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/net/bot_client.hpp"
#include "actionnet/net/guest_client.hpp"
#include "actionnet/transport/system.hpp"
#include "matches/network_errors.hpp"

namespace actionnet::kit {

std::optional<packets::Refusal> ask_for_game(const Address& server,
                                             const std::function<bool()>& is_over) {
  EnetTransport transport = or_throw(EnetTransport::connect(server));
  GuestClient asker({}, steady_time(), [] { return Input{}; });
  while (asker.stage() == Stage::greeting && !is_over()) {
    transport.wait(asker.us_until_update());
    pump(asker, transport, steady_time());
  }
  return asker.ending() ? asker.ending()->refusal : std::nullopt;
}

void Bots::add_player(const Game& game, uint64_t seed, ReportFolder& reports) {
  auto client = std::make_unique<BotClient>(
      game, steady_time(), seed, ClientOptions{},
      ClientListeners{.on_desync = [&](const DesyncReport& report) { reports.save(report); }});
  const ActionNetClient* player = client.get();
  add(std::move(client), player, game.schema().settings.tick_rate);
}

void Bots::add_guest(const packets::Refusal& game, uint64_t seed) {
  auto next_input = [layout = schema_with(game.layout), random = seeded_random(seed),
                     held = Input{}]() mutable { return held = wandered(held, layout, random); };
  add(std::make_unique<GuestClient>(game, steady_time(), next_input), nullptr,
      game.layout.tick_rate);
}

void Bots::add(std::unique_ptr<ClientSession> session, const ActionNetClient* player,
               int32_t tick_rate) {
  if (members_.empty()) began_ns_ = steady_ns();
  members_.push_back(
      {or_throw(EnetTransport::connect(server_)), std::move(session), player, tick_rate});
}

void Bots::pump_all() {
  std::vector<const EnetTransport*> transports;
  int32_t wait_us = second_us;
  for (const Member& member : members_) {
    if (member.session->ending()) continue;
    transports.push_back(&member.transport);
    wait_us = std::min(wait_us, member.session->us_until_update());
  }
  EnetTransport::wait_for_any(transports, wait_us);
  for (Member& member : members_) {
    if (member.session->ending()) continue;
    pump(*member.session, member.transport, steady_time());
    member.connected_us = (steady_ns() - began_ns_) / 1000;
    const SessionStats stats = member.session->stats();
    const int64_t ticks =
        stats.input_ticks - std::exchange(member.counted_ticks, stats.input_ticks);
    const double half_rtt_ticks = ratio(stats.line.rtt_us, 2 * second_us) * member.tick_rate;
    member.lead_ticks +=
        static_cast<double>(ticks) * (ratio(stats.lead_milliticks, 1000) - half_rtt_ticks);
  }
}

bool Bots::have_all_ended() const {
  return std::all_of(members_.begin(), members_.end(),
                     [](const Member& member) { return member.session->ending().has_value(); });
}

bool Bots::have_heard_the_server() const {
  return std::any_of(members_.begin(), members_.end(), [](const Member& member) {
    return member.session->stats().line.received_bytes > 0;
  });
}

Figures Bots::figures() const {
  Figures figures;
  for (const Member& member : members_) {
    const SessionStats stats = member.session->stats();
    figures.add(*member.session, member.transport.traffic(), member.connected_us);
    figures.ticks += stats.input_ticks;
    figures.on_time += std::max<int64_t>(stats.input_ticks - stats.missed_ticks, 0);
    figures.lead_ticks += member.lead_ticks;
    figures.leads += member.counted_ticks;
    figures.predicts = member.player != nullptr;
    if (!figures.predicts) continue;
    figures.add(member.player->prediction_stats());
    figures.desyncs += member.player->prediction_stats().desyncs;
  }
  return figures;
}

void Bots::leave() {
  for (Member& member : members_) {
    member.session->leave();
    send_outbox(member.session->outbox(), member.transport);
  }
}

}  // namespace actionnet::kit
