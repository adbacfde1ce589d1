#include "actionnet/internal/sealing/channel.hpp"

#include <algorithm>

namespace actionnet::sealing {
namespace {

constexpr uint64_t counters_in_an_epoch = 65'536;
constexpr uint64_t counter_limit = uint64_t{1} << 48;
constexpr uint8_t data_mark = 0x40;
constexpr uint8_t control_bit = 0x20;

}  // namespace

// [sealing.control]
std::optional<Event> event_for(const Opened& opened, PeerId peer) {
  if (opened.content.empty()) return std::nullopt;
  if (!opened.is_control) return Event{Event::Kind::packet, peer, opened.content};
  if (opened.content[0] < controls::first_for_engine) return std::nullopt;
  return Event{Event::Kind::message, peer, opened.content};
}

// [sealing.rekey]
void Channel::EpochKey::advance_to(uint64_t counter) {
  for (; epoch < counter / counters_in_an_epoch; ++epoch) key = rekey(key);
}

Channel::Channel(const TransportKeys& keys, uint16_t slot, uint64_t sent, uint64_t received)
    : slot_(slot),
      sending_{keys.sending, sent / counters_in_an_epoch},
      sent_(sent),
      oldest_{keys.receiving, received / counters_in_an_epoch},
      newest_(oldest_),
      next_(received) {
  accepted_.set();
}

// [sealing.data]
std::optional<ByteSpan> Channel::seal(bool is_control, ByteSpan content) {
  if (content.size() > limits::packet_bytes || sent_ >= counter_limit) return std::nullopt;
  const uint64_t counter = sent_++;
  sending_.advance_to(counter);  // [sealing.rekey]
  const std::array<uint8_t, header_bytes> header{
      static_cast<uint8_t>(data_mark + (is_control ? control_bit : 0) + slot_ / 256),
      static_cast<uint8_t>(slot_), static_cast<uint8_t>(counter),
      static_cast<uint8_t>(counter >> 8)};
  sealed_.assign(header.begin(), header.end());
  encrypt(sending_.key, counter, header, content, sealed_);
  return sealed_;
}

// [sealing.replay]
std::optional<Opened> Channel::open(ByteSpan datagram) {
  if (slot_of(datagram) != slot_) return std::nullopt;
  const uint64_t low_bits = datagram[2] + uint64_t{256} * datagram[3];
  const uint64_t counter = lowest() + static_cast<uint16_t>(low_bits - lowest());
  const bool is_newest = counter >= next_;
  if (!is_newest && accepted_[counter % window]) return std::nullopt;
  // [sealing.rekey]
  EpochKey key = counter / counters_in_an_epoch < newest_.epoch ? oldest_ : newest_;
  key.advance_to(counter);

  if (!decrypt(key.key, counter, datagram.first(header_bytes), datagram.subspan(header_bytes),
               content_)) {
    return std::nullopt;
  }
  accept(counter);
  return Opened{(datagram[0] & control_bit) != 0, is_newest, content_};
}

// [sealing.replay]
void Channel::accept(uint64_t counter) {
  for (uint64_t missing = next_; missing < std::min(counter, next_ + window); ++missing) {
    accepted_.reset(missing % window);
  }
  accepted_.set(counter % window);
  next_ = std::max(next_, counter + 1);
  // [sealing.rekey]
  newest_.advance_to(counter);
  oldest_.advance_to(lowest());
}

}  // namespace actionnet::sealing
