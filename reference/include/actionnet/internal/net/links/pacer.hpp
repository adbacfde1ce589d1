#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "actionnet/internal/net/links/rate_controller.hpp"
#include "actionnet/internal/net/links/stamp.hpp"

namespace actionnet {

/// [links.pacing] What a packet is, for the order in which the link's rate is spent.
enum class Priority : uint8_t {
  control,  ///< Small, and never held back: pongs, receipts and goodbyes.
  state,    ///< Snapshots, frames and inputs. One that is left out is replaced by the next.
  bulk,     ///< Messages.
};
constexpr std::array<std::string_view, 3> names_of(Priority /*tag*/) {
  return {"control", "state", "bulk"};
}

/// [links.pacing] How a server and a client differ.
struct PacerProfile {
  int32_t tolerance_us;      ///< See RateController.
  int32_t least_state_rate;  ///< State is sent at this rate, whatever the link is like.
};
inline constexpr PacerProfile server_pacing{50 * millisecond_us, 800};
/// Inputs are small, and each that is late is seen by everyone. So a client gives way later.
inline constexpr PacerProfile client_pacing{150 * millisecond_us, 2000};

/// One side's half of a link: it stamps and counts what is sent, reports on what arrives, and says
/// when there is room to send. It queues nothing, and has no socket and no clock.
class Pacer {
 public:
  /// [links.stamps] What sealing, UDP and IP add to a packet.
  static constexpr size_t overhead_bytes = 48;

  Pacer(int32_t most_rate, const PacerProfile& profile, Time now);

  const RateController& controller() const { return controller_; }

  /// Call it before anything else that happens at that time.
  void advance(Time now);

  /// [links.pacing] The other side has stopped confirming stamps in time.
  bool is_stalled() const;
  /// [links.drift] Packets are waiting in a queue, or may be.
  bool is_congested() const { return is_stalled() || controller_.sees_queue(); }
  bool may_send(Priority priority) const;
  /// [links.pacing] The most bytes of a reliable stream to put in one packet.
  size_t piece_bytes() const;

  /// [links.stamps] Counts a packet that is being sent, and gives the stamp to put in front of it.
  std::optional<Stamp> send(size_t size, Priority priority);
  /// [links.stamps] The stamp to send alone, if no packet has taken one for too long.
  std::optional<Stamp> bare_stamp();
  /// For a user that stops sending stamps while it is idle, so that it has not stalled afterward.
  void forget_unconfirmed() { unconfirmed_ = 0; }
  /// [links.reports] Counts a packet that has arrived. `size` includes its stamp.
  void receive(size_t size, const std::optional<Stamp>& stamp);

 private:
  static constexpr int32_t remembered = 256;

  struct SentStamp {
    Time time{};
    uint32_t bytes = 0;
    uint32_t packets = 0;
  };
  struct HeardStamp {
    uint16_t number;
    Time time;
    uint32_t received_bytes;
  };

  bool has_room_for(Priority priority) const;
  bool is_stamp_due(int32_t gap_us) const;
  void count(size_t size, Priority priority);
  Stamp next_stamp();
  void take_report(const Stamp& stamp);

  RateController controller_;
  int32_t least_state_rate_;
  Time now_;
  // In millionths of a byte. The last two are the least shares of those priorities.
  int64_t level_;
  int64_t state_level_ = 0;
  int64_t bulk_level_ = 0;

  uint32_t sent_bytes_ = 0;
  uint32_t sent_packets_ = 0;
  uint16_t next_number_ = 0;
  int32_t unconfirmed_ = 0;  // The latest stamps, after the last one that was confirmed.
  std::array<SentStamp, remembered> stamps_;  // By the number's low byte.
  std::optional<Time> last_stamp_;

  uint32_t received_bytes_ = 0;
  std::optional<HeardStamp> heard_;
};

}  // namespace actionnet
