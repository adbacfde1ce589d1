// A room's members, and what they send.

#include "room_impl.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {

// [rooms.roster]
void Room::Impl::post(Identity to, const Letter& letter, Identity except) {
  if (connections_ != nullptr) connections_->post(to, letter, except);
}

// [rooms.join]
void Room::Impl::add(Member member, bool has_roster) {
  member.display_name = made_plain(member.display_name, limits::member_name_bytes);
  if (member.display_name.empty()) {
    member.display_name =
        member.seat != Seat::none ? "Player " + std::to_string(raw(member.seat)) : "Spectator";
  }
  // [rooms.roster]
  while (member.choices.size() < game_.schema().choices.size()) member.choices.push_back(0);
  records_[member.identity] = {has_roster};
  roster_.put(member);
  post(Identity::everyone, member);
}

// [rooms.roster]
void Room::Impl::change(Identity identity, const std::function<void(Member&)>& edit) {
  Member member = *roster_.find(identity);
  edit(member);
  if (roster_.put(member)) post(Identity::everyone, member);
}

// [rooms.away]
bool Room::Impl::dismiss(Identity identity, Reason reason, std::string_view text) {
  const auto found = records_.find(identity);
  if (found == records_.end()) return false;
  if (!found->second.dismissal) found->second.dismissal = {reason, std::string(text)};
  return true;
}

// [rooms.near]
void Room::watch(Identity identity, Seat seat) {
  if (const auto found = impl_->records_.find(identity); found != impl_->records_.end()) {
    found->second.watching = seat;
  }
}

// [rooms.messages]
Refusal Room::send(MessageId id, const Arguments& values, Identity to) {
  const Result<Bytes> bytes = encode_values(impl_->game_.schema(), id, values);
  if (!bytes) return bytes.error();
  impl_->post(to, letters::Envelope{Identity::server, id, {*bytes}});
  if (impl_->game_.schema().messages[raw(id)].runs_locally) {
    impl_->hear(Identity::server, letters::Envelope{to, id, {*bytes}});
  }
  return std::nullopt;
}

Rewound Room::as_seen_by(Identity identity, const Moment& moment, const GameView& present) const {
  const Member* member = impl_->roster_.find(identity);
  const Seat seat = member != nullptr ? member->seat : Seat::none;
  const RewindBuffer* past =
      impl_->connections_ != nullptr ? impl_->connections_->past_of(identity) : nullptr;
  if (past != nullptr && !past->is_empty()) return past->rewind(moment, present.state().tick, seat);
  RewindBuffer only_now(0, impl_->game_.schema().solvers);
  only_now.keep({std::shared_ptr<void>(), &present.state()});
  return only_now.rewind({present.state().tick}, present.state().tick, seat);
}

// [rooms.rounds]
void Room::Impl::server_tick(Authority& server, std::span<const Event> events) {
  tick_ = server.state().tick;
  remember_first_level(server.state());
  if (trial_) begin_trial_round(server, *std::exchange(trial_, {}));
  begin_tick(server);
  take_letters(server);
  take_requests(server);
  logic_->server_tick(room_, server, events);
  remove_dismissed(server);
  end_tick(server);
  close_what_is_out_of_reach(game_, server);  // [rooms.requests]
}

// [rooms.rounds]
void Room::Impl::take_letters(Authority& server) {
  for (const auto& [from, letter] : std::exchange(heard_, {})) {
    if (from != Identity::server && roster_.find(from) == nullptr) continue;
    if (const auto* envelope = std::get_if<letters::Envelope>(&letter)) {
      take_message(server, from, *envelope);  // [rooms.messages]
    }
    if (const auto* request = std::get_if<ItemRequest>(&letter)) {
      records_[from].requests.add(*request);  // [rooms.turns]
    }
    // [rooms.roster]
    if (const auto* ready = std::get_if<letters::Ready>(&letter)) {
      change(from, [&](Member& member) { member.is_ready = ready->is_ready; });
    }
    if (const auto* choose = std::get_if<letters::Choose>(&letter)) {
      change(from, [&](Member& member) { member.choices[choose->choice] = choose->option; });
    }
  }
}

// [rooms.messages]
void Room::Impl::take_message(Authority& server, Identity from, const letters::Envelope& envelope) {
  const auto& [to, id, bytes] = envelope;
  const Message message{id, from, to, *decode_values(game_.schema(), id, bytes)};
  if (room_.on_message) room_.on_message(message);
  if (logic_->on_message(room_, server, message) && from != Identity::server) {
    post(to, letters::Envelope{from, id, bytes}, from);
  }
}

// [rooms.turns]
void Room::Impl::take_requests(Authority& server) {
  std::vector<std::pair<uint64_t, Identity>> turns;
  for (const auto& [identity, record] : records_) {
    if (record.requests.has_work()) {
      turns.emplace_back(turn_of(roster_.find(identity)->seat, tick_), identity);
    }
  }
  std::sort(turns.begin(), turns.end());
  for (const auto& [turn, identity] : turns) {
    const Seat seat = roster_.find(identity)->seat;
    post(identity, records_[identity].requests.take_turn(tick_, [&](const Transaction& steps) {
      return carry_out_request(game_, server, seat, steps,
                               [&] { return logic_->allows(server, seat, steps); });
    }));
  }
}

// [rooms.away]
void Room::Impl::remove_dismissed(Authority& server) {
  std::vector<Member> going;
  for (const auto& [identity, record] : records_) {
    if (record.dismissal) going.push_back(*roster_.find(identity));
  }
  retire(server, going);
  for (const Member& member : going) {
    release_owner(member.identity);  // [identities.owners]
    const auto [reason, text] = *records_.extract(member.identity).mapped().dismissal;
    roster_.remove(member.identity);
    // [rooms.near]
    for (auto& [identity, record] : records_) {
      if (record.watching == member.seat) record.watching = Seat::none;
    }

    if (connections_ != nullptr) connections_->remove_member(member, reason, text);
    post(Identity::everyone, letters::Gone{member.identity, reason});
  }
}

Room::Room(const RoomGame& game)
    : options(game.room_options()), impl_(std::make_unique<Impl>(*this, game)) {}
Room::~Room() = default;

const Roster& Room::roster() const { return impl_->roster_; }
RoomLogic& Room::logic() { return *impl_->logic_; }
bool Room::kick(Identity identity, std::string_view text) {
  return impl_->dismiss(identity, Reason::kicked, text);
}

// [rooms.rounds]
void Room::server_tick(Authority& server, std::span<const Event> events) {
  impl_->server_tick(server, events);
}

void Room::client_update(const GameView& predicted, const GameView& confirmed, Seat own) {
  logic().client_update(predicted, confirmed, own);
}

}  // namespace actionnet
