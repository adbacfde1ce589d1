#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "actionnet/internal/rooms/membership_impl.hpp"
#include "net/server/peers.hpp"
#include "room_impl.hpp"
#include "rooms/messages/room_channel.hpp"
#include "viewer_snapshots.hpp"

namespace actionnet {

/// Joins a Room to a server's peers. admission.cpp has how members come and go, and room_host.cpp
/// what passes between them and the room.
class RoomHost : public ServerExtension, public SeatManager, public RoomConnections {
 public:
  /// A member on the server's own machine.
  struct Local {
    Membership::Impl membership;
    std::unique_ptr<RoomBot> bot;  ///< Null for the hosting player.
    std::vector<Letter> inbox;
    SharedSnapshot view;
  };

  /// What it is given by reference must outlive it. `match` is of `game`.
  RoomHost(const RoomGame& game, Match& match, Peers& peers, std::optional<Seat>& host_seat,
           Entropy entropy, Time now);

  Room& room() { return room_.room_; }
  /// Null if no seat is free, or the identity is taken. With no profile it is a bot.
  std::shared_ptr<Local> add_local(std::optional<Profile> profile, RoomListeners listeners,
                                   const PublicKey& key);
  std::shared_ptr<Local> hosting;

 private:
  // A member's present way into the room: a peer, or a Local.
  struct Connection {
    Peer* peer = nullptr;
    std::optional<RoomChannel> channel;  // Nothing for a guest.
    std::optional<RateLimits> rate_limits;
    uint64_t roster_end = 0;  // In the stream.
    std::shared_ptr<Local> local;
    std::optional<ViewerSnapshots> views;
  };
  struct MemberSession {
    Token token;
    bool can_return = false;       // A guest, a bot or a local member has no token to return with.
    std::optional<PublicKey> key;  // Of its last connection.
    std::unique_ptr<Connection> connection;
    Time away_since{};
  };

  // admission.cpp
  uint32_t feature_bit() const override { return rooms_extension.bit; }
  void request_seat(Peer& peer) override;
  void take_join(Peer& peer, const packets::Join& join);
  bool take_return(Peer& peer, const packets::Join& join);
  bool keeps_claim(Peer& peer, Identity identity);
  void resume(Identity identity, Peer& peer);
  bool settle_claim(Peer& peer, const Applicant& applicant);
  void admit(Peer& peer, Applicant applicant);
  std::optional<packets::Goodbye> register_member(Applicant& applicant, bool is_bot);
  Connection& connect(Identity identity);
  void connect(Identity identity, Peer& peer, bool is_guest);
  void send_roster(Identity identity);
  void release_seat(const Peer& peer, Reason reason, bool has_chosen) override;
  void remove_member(const Member& member, Reason reason, std::string_view text) override;

  // room_host.cpp
  Refusal receive(Peer& peer, std::span<const uint8_t> bytes) override;
  void begin_update(Time now) override;
  [[nodiscard]] Refusal accept_letters(Identity identity, Connection& connection);
  void read_channel(Identity identity, Connection& connection);
  void end_update(Time now) override;
  void update_local(Local& local);
  void prepare_frame(Frame& next) override;
  void begin_sending() override;
  void end_sending() override;
  void post(Identity to, const Letter& letter, Identity except) override;
  const RewindBuffer* past_of(Identity identity) const override;
  const Connection* connection_of(Identity identity) const;

  const RoomGame& game_;
  Match& match_;
  Room::Impl& room_;
  Peers& peers_;
  std::optional<Seat>& host_seat_;
  Entropy entropy_;
  Time now_;
  SharedInterest interest_;
  std::optional<int32_t> rewind_cap_;  // In ticks, if any message has a moment.
  std::optional<RewindBuffer> shared_past_;
  std::map<Identity, MemberSession> sessions_;
  std::map<PeerId, Identity> identities_;
  Picture picture_;  // Kept for its memory.
};

}  // namespace actionnet
