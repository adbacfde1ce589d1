#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "actionnet/internal/net/endpoint.hpp"
#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/stream.hpp"

namespace actionnet {

/// [rooms.messages] One end of a connection's letters and notes.
class RoomChannel {
 public:
  /// The schema and the line must outlive this.
  RoomChannel(const Schema& schema, Endpoint& endpoint, bool is_server, int32_t bytes_per_s,
              Time now)
      : schema_(schema), endpoint_(endpoint), is_server_(is_server), outgoing_(bytes_per_s, now) {}

  /// As a letter, or as a note if it is a message that is not reliable.
  void post(const Letter& letter);
  /// Sends what is due.
  void flush(Time now);
  const StreamSender& outgoing() const { return outgoing_; }

  /// Gives the message of a note that is accepted, and nothing for any other packet. `may_accept`
  /// is this side's own last check of a note. An error is the other side's misbehaviour.
  Result<std::optional<Letter>> take(const RoomPacket& packet,
                                     const std::function<bool(const Letter&)>& may_accept);
  /// Offers each letter that has come, in order, until `accept` is false of one; that is offered
  /// again the next time.
  [[nodiscard]] Refusal read(const std::function<bool(const Letter&)>& accept);

 private:
  Delivery delivery_of(const Letter& letter) const;
  Refusal check(const Letter& letter, bool is_in_stream) const;
  bool is_new(uint32_t sequence);
  std::pair<Identity, MessageId> order_key(const packets::Note& note) const;
  bool is_in_order(const packets::Note& note) const;
  void send(const RoomPacket& packet);

  const Schema& schema_;
  Endpoint& endpoint_;
  bool is_server_;
  StreamSender outgoing_;
  StreamReceiver incoming_;
  std::optional<Letter> offered_;
  bool owes_receipt_ = false;
  uint32_t next_note_ = 0;
  uint32_t highest_note_ = 0;
  uint64_t had_notes_ = 0;  // A bit for each, back from the highest. 0 before the first.
  std::map<std::pair<Identity, MessageId>, uint32_t> last_ordered_;
};

}  // namespace actionnet
