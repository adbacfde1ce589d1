#include "adapter/layers/links/links_operations.hpp"

#include "actionnet/internal/net/sequence_adjuster.hpp"
#include "adapter/layers/net/net_sides.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

constexpr int32_t longest_trip_us = 10 * second_us;

bool is_tick_rate(uint8_t rate) {
  return rate >= limits::least_tick_rate && rate <= limits::tick_rate;
}

bool are_delay_limits(const DelayLimits& delay, int32_t tick_rate) {
  return delay.least >= 0 && delay.least <= delay.most &&
         delay.most <= most_input_delay(tick_rate) && delay.undelayed_us >= 0 &&
         delay.undelayed_us <= longest_trip_us;
}

void add_controller(Operations& operations) {
  const Handles<RateController> controllers;
  operations["links.controller"] = taking<std::string, int32_t, int32_t>(
      [controllers](const std::string& handle, int32_t most, int32_t tolerance_us) {
        controllers.open(handle, most, std::clamp(tolerance_us, 0, second_us));
        return Answer{};
      });
  operations["links.confirm"] =
      controllers.on<std::vector<Confirmation>>([](RateController& controller, const auto& all) {
        return Answer{list_of(all, [&](Confirmation confirmation) {
          confirmation.rtt_us = std::clamp(confirmation.rtt_us, 0, longest_trip_us);
          controller.confirm(confirmation);
          return Json{{"rate", controller.rate()},
                      {"queue", controller.queue_us()},
                      {"threshold", controller.threshold_us()},
                      {"patience", controller.patience_us()},
                      {"ceiling", controller.ceiling()},
                      {"usual", controller.usual_loss()}};
        })};
      });
}

std::optional<Stamp> carry_out(Pacer& pacer, const PaceSend& send) {
  return pacer.send(send.size, send.priority);
}
std::optional<Stamp> carry_out(Pacer& pacer, const PaceIdle& /*idle*/) {
  return pacer.bare_stamp();
}
std::optional<Stamp> carry_out(Pacer& pacer, const PaceReceive& receive) {
  std::span<const uint8_t> bytes = receive.stamp.bytes;
  pacer.receive(receive.size, take_stamp(bytes));
  return std::nullopt;
}

void add_pacer(Operations& operations) {
  const Handles<Pacer> pacers;
  operations["links.pacer"] = taking<std::string, PacerSide, int32_t, Time>(
      [pacers](const std::string& handle, PacerSide side, int32_t most, Time now) {
        pacers.open(handle, most, side == PacerSide::server ? server_pacing : client_pacing, now);
        return Answer{};
      });
  operations["links.pace"] = pacers.on<std::vector<PaceAction>>([](Pacer& pacer, const auto& all) {
    return Answer{list_of(all, [&](const PaceAction& action) {
      const auto act = [&](const auto& chosen) {
        pacer.advance(chosen.time);
        return carry_out(pacer, chosen);
      };
      const Hex stamp = hex_of(std::visit(act, action));
      return Json{{"stamp", to_json(stamp)},
                  {"state", pacer.may_send(Priority::state)},
                  {"bulk", pacer.may_send(Priority::bulk)},
                  {"stalled", pacer.is_stalled()},
                  {"piece", pacer.piece_bytes()},
                  {"rate", pacer.controller().rate()}};
    })};
  });
}

// An operation whose arguments are a new handle and a tick rate.
template <class T>
Operation opening_at_rate(const Handles<T>& handles, auto... more) {
  return taking<std::string, uint8_t>([=](const std::string& handle, uint8_t rate) {
    if (!is_tick_rate(rate)) return bad_request("that is no tick rate");
    handles.open(handle, rate, more...);
    return Answer{};
  });
}

void add_tracker(Operations& operations) {
  const Handles<DriftTracker> trackers;
  operations["links.tracker"] = opening_at_rate(trackers);
  operations["links.track"] =
      trackers.on<std::vector<DriftSample>>([](DriftTracker& tracker, const auto& samples) {
        return Answer{list_of(samples, [&](const DriftSample& sample) {
          tracker.hear(sample.sent, sample.place, sample.is_congested);
          return tracker.drift();
        })};
      });
}

void add_delay(Operations& operations) {
  const Handles<AdaptiveDelay> delays;
  operations["links.input_delay"] = taking<std::string, DelayLimits, uint8_t>(
      [delays](const std::string& handle, const DelayLimits& limits, uint8_t rate) {
        if (!are_delay_limits(limits, rate)) return bad_request("its limits are out of range");
        delays.open(handle, limits, rate);
        return Answer{};
      });
  operations["links.adapt"] =
      delays.on<std::vector<DelayUpdate>>([](AdaptiveDelay& delay, const auto& updates) {
        return Answer{list_of(updates, [&](const DelayUpdate& update) {
          delay.update(update.time, std::clamp(update.rtt_us, 0, longest_trip_us), update.error);
          return Json{{"delay", delay.ticks()}, {"shortening", delay.is_shortening()}};
        })};
      });
}

void add_adaptive_sides(Operations& operations, const Sides& sides, const Games& games) {
  operations["links.server"] = taking<std::string, GameId, Hex, ServerSetup, LinkSetup, Time>(
      [=](const std::string& handle, const GameId& id, const Hex& state, const ServerSetup& setup,
          const LinkSetup& link, Time now) {
        return with_game(games, id, [&](const Game& game) {
          return open_server_side(sides, handle, game, state, setup, now,
                                  {.peer_bytes_per_s = link.most_rate,
                                   .checks_rules = false,
                                   .input_timeout_ms = link.timeout_ms});
        });
      });
  operations["links.client"] = taking<std::string, GameId, DelayLimits, int32_t, Time>(
      [=](const std::string& handle, const GameId& id, const DelayLimits& delay, int32_t history,
          Time now) {
        return with_game(games, id, [&](const Game& game) {
          const ClientOptions options{.input_delay = delay.least,
                                      .history = history,
                                      .checks_rules = false,
                                      .max_input_delay = delay.most,
                                      .undelayed_rtt_ms = delay.undelayed_us / millisecond_us};
          OpenSide& side = sides.open(handle);
          side.client = std::make_unique<ActionNetClient>(game, now, options, listeners_for(side));
          return Answer{};
        });
      });
}

}  // namespace

Layer links_layer() {
  const auto add = [](OperationTable& table) {
    add_controller(table.operations);
    add_pacer(table.operations);
    add_tracker(table.operations);
    table.operations["links.adjuster"] =
        opening_at_rate(table.handles<ClientSequenceAdjuster>(), Policy::adaptive);
    add_delay(table.operations);
    add_adaptive_sides(table.operations, table.handles<OpenSide>(), table.games);
  };
  return {.name = "links", .order = 110, .add_operations = add};
}

}  // namespace actionnet::kit
