#include "actionnet/internal/net/connection_meter.hpp"
#include "actionnet/internal/net/fragment_sender.hpp"
#include "actionnet/internal/net/input_window.hpp"
#include "actionnet/internal/net/sequence_adjuster.hpp"
#include "actionnet/internal/net/token_bucket.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/net/net_sides.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

// An operation whose arguments are a new handle, a policy and `Args`.
template <class... Args>
Operation under_policy(auto function) {
  return taking<std::string, std::string, Args...>(
      [function](const std::string& handle, const std::string& policy, const Args&... args) {
        return policy == tuning_policy ? function(handle, args...) : Answer{{}, "unsupported"};
      });
}

void add_meter(Operations& operations) {
  const Handles<ConnectionMeter> meters;
  operations["tuning.meter"] = under_policy<>([meters](const std::string& handle) {
    meters.open(handle);
    return Answer{};
  });
  operations["tuning.trips"] =
      meters.on<std::vector<int32_t>>([](ConnectionMeter& meter, const auto& trips) {
        return Answer{list_of(trips, [&](int32_t trip_us) {
          meter.add_trip(trip_us);
          return Json{{"rtt", meter.rtt_us()}, {"jitter", meter.jitter_us()}};
        })};
      });
  operations["tuning.arrivals"] =
      meters.on<std::vector<uint16_t>>([](ConnectionMeter& meter, const auto& sequences) {
        return Answer{list_of(sequences, [&](uint16_t sequence) {
          meter.add_arrival(sequence);
          return meter.loss();
        })};
      });
}

void add_adjuster(Operations& operations, const Handles<ClientSequenceAdjuster>& adjusters) {
  using Adjuster = ClientSequenceAdjuster;
  operations["tuning.adjuster"] =
      under_policy<uint8_t>([adjusters](const std::string& handle, uint8_t rate) {
        adjusters.open(handle, rate, Policy::steady);
        return Answer{};
      });
  operations["tuning.hear"] =
      adjusters.on<std::vector<PongSample>>([](Adjuster& adjuster, const auto& pong_samples) {
        return Answer{list_of(pong_samples, [&](const PongSample& pong_sample) {
          adjuster.hear(pong_sample);
          return Json{{"estimate", raw(adjuster.estimate())},
                      {"spread", adjuster.spread()},
                      {"margin", adjuster.margin()}};
        })};
      });
  operations["tuning.space"] =
      adjusters.on<std::vector<int32_t>>([](Adjuster& adjuster, const auto& gaps) {
        return Answer{list_of(gaps, [&](int32_t gap_us) {
          adjuster.space(gap_us);
          return adjuster.spacing();
        })};
      });
  operations["tuning.lag"] =
      adjusters.on<std::vector<int32_t>>([](Adjuster& adjuster, const auto& lags) {
        return Answer{list_of(lags, [&](int32_t parts) {
          adjuster.note_lag(parts);
          return adjuster.lag();
        })};
      });
  operations["tuning.steer"] =
      adjusters.on<Time, SubtickTime>([](Adjuster& adjuster, Time now, SubtickTime own) {
        return Answer{to_json(adjuster.steer(now, own))};
      });
}

void add_window(Operations& operations) {
  const Handles<InputWindow> windows;
  operations["tuning.window"] = under_policy<>([windows](const std::string& handle) {
    windows.open(handle);
    return Answer{};
  });
  operations["tuning.sample"] =
      windows.on<std::vector<Tick>>([](InputWindow& window, const auto& ticks) {
        for (const Tick tick : ticks) window.sample(tick);
        return Answer{};
      });
  operations["tuning.acknowledge"] = windows.on<Tick>([](InputWindow& window, Tick tick) {
    window.acknowledge(tick);
    return Answer{};
  });
  operations["tuning.send"] = windows.on<Time>([](InputWindow& window, Time now) {
    return window.is_due(now) ? Answer{{{"last", raw(window.last())}, {"count", window.count()}}}
                              : Answer{};
  });
}

struct OpenTransfer {
  FragmentSender fragments;
  TokenBucket bucket;
};

Answer send_due_fragments(OpenTransfer& transfer, Time now, int32_t rtt_us) {
  Json sent = Json::array();
  transfer.bucket.refill(now);
  for (size_t next = 0; transfer.bucket.is_open();) {
    const std::optional<size_t> index =
        transfer.fragments.next_due(next, now, std::clamp(rtt_us, 0, silence_us));
    if (!index) break;
    transfer.bucket.take(limits::fragment_bytes);
    sent.push_back(*index);
    next = *index + 1;
  }
  return {sent};
}

void add_transfer(Operations& operations) {
  const Handles<OpenTransfer> transfers;
  operations["tuning.transfer"] = under_policy<uint16_t, int32_t, Time>(
      [transfers](const std::string& handle, uint16_t count, int32_t rate, Time now) {
        transfers.open(handle, FragmentSender(count), TokenBucket(rate, now));
        return Answer{};
      });
  operations["tuning.progress"] =
      transfers.on<uint16_t, Hex>([](OpenTransfer& transfer, uint16_t have, const Hex& bits) {
        transfer.fragments.take_progress(have, bits.bytes);
        return Answer{};
      });
  operations["tuning.pieces"] = transfers.on<Time, int32_t>(send_due_fragments);
}

// The reference's sides follow no other policy.
Operation side_under_policy(const Operation& open_side) {
  return [open_side](Json args) {
    if (args.size() < 2) return bad_request("it takes a handle and a policy first");
    if (args[1] != Json(tuning_policy)) return Answer{{}, "unsupported"};
    args.erase(1);
    return open_side(args);
  };
}

void add_tuning_operations(OperationTable& table) {
  Operations& operations = table.operations;
  operations["tuning.server"] = side_under_policy(operations.at("net.server"));
  operations["tuning.client"] = side_under_policy(operations.at("net.client"));
  add_meter(operations);
  add_adjuster(operations, table.handles<ClientSequenceAdjuster>());
  add_window(operations);
  add_transfer(operations);
}

}  // namespace

Layer tuning_layer() {
  return {.name = "tuning", .order = 90, .add_operations = add_tuning_operations};
}

}  // namespace actionnet::kit
