// [rooms.roster] A member's side of a room.

#include "actionnet/internal/rooms/membership_impl.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace actionnet {
namespace {

// More than any server has reason to send, so that one cannot fill a client's memory.
constexpr size_t most_members = 4096;
constexpr size_t most_announced = 64;

Error not_now(const std::string& why) { return {ErrorCode::out_of_range, why}; }

}  // namespace

Membership::Impl::Impl(const RoomGame& game, Profile profile, RoomListeners listeners, Time now)
    : game_(game),
      profile_(std::move(profile)),
      listeners_(std::move(listeners)),
      rate_limits_(game.schema(), now, 1),
      now_(now) {
  profile_.display_name = made_plain(profile_.display_name, limits::member_name_bytes);
}

// [rooms.messages]
Refusal Membership::Impl::post(const Letter& letter) {
  if (Refusal refusal = check_letter(game_.schema(), letter, false)) return refusal;
  if (!has_roster()) return not_now("it is not in a room");
  if (is_backed_up) return not_now("too much is waiting to be sent");  // [rooms.stream]
  if (!rate_limits_.take(letter, now_)) {                              // [rooms.rates]
    return not_now("too many have been sent in the last second");
  }
  outgoing.push_back(letter);
  return std::nullopt;
}

// [rooms.messages]
Refusal Membership::Impl::send(MessageId id, const Arguments& values, Identity to) {
  Result<Bytes> bytes = encode_values(game_.schema(), id, values);
  if (!bytes) return bytes.error();
  if (Refusal refusal = post(letters::Envelope{to, id, {std::move(*bytes)}})) return refusal;
  if (game_.schema().messages[raw(id)].runs_locally && listeners_.on_message) {
    listeners_.on_message({id, profile_.identity, to, values});
  }
  return std::nullopt;
}

// [rooms.turns]
Result<uint32_t> Membership::Impl::request(const Transaction& steps) {
  if (steps.empty()) return Error{ErrorCode::out_of_range, "a request needs a step"};
  if (profile_.unanswered.size() >= limits::unanswered_requests) {
    return not_now("32 requests are waiting for their answers");
  }
  const ItemRequest request{last_request_ + 1, steps};
  if (Refusal refusal = post(request)) return *refusal;
  profile_.unanswered.push_back(request);
  return ++last_request_;
}

void Membership::Impl::receive(const Letter& letter) {
  std::visit([this](const auto& chosen) { this->take(chosen); }, letter);
}

void Membership::Impl::take(const letters::Pass& pass) {
  if (has_roster()) return;
  has_returned_ = pass.token != Token{} && pass.token == profile_.token;
  profile_.identity = pass.identity;
  profile_.token = pass.token;
  // [rooms.turns] The server knows which of the old requests it has carried out.
  last_request_ = pass.last_request;
  if (!has_returned_) profile_.unanswered.clear();
  for (const ItemRequest& request : profile_.unanswered) {
    outgoing.emplace_back(request);
    last_request_ = std::max(last_request_, request.number);
  }
}

void Membership::Impl::take(const Member& member) {
  if (roster_.size() < most_members && roster_.put(member) && has_roster() &&
      listeners_.on_member) {
    listeners_.on_member(member);
  }
}

void Membership::Impl::take(const letters::Gone& gone) {
  const Member* found = roster_.find(gone.identity);
  if (found == nullptr) return;
  const Member member = *found;
  roster_.remove(gone.identity);
  if (listeners_.on_gone) listeners_.on_gone(member, gone.reason);
}

void Membership::Impl::take(const Round& round) {
  if (has_roster()) {
    // [rooms.rounds]
    if (announced_.size() == most_announced) announced_.pop_front();
    return announced_.push_back(round);
  }
  round_ = round;
  for (const Member& member : roster_) {
    if (listeners_.on_member) listeners_.on_member(member);
  }
  if (listeners_.on_round) listeners_.on_round(round);
}

// [rooms.messages]
bool Membership::Impl::accepts(const letters::Envelope& envelope) const {
  const bool is_known = envelope.peer == Identity::server || roster_.find(envelope.peer) != nullptr;
  return has_roster() && is_known;
}

// [rooms.messages]
void Membership::Impl::take(const letters::Envelope& envelope) {
  if (!accepts(envelope) || !listeners_.on_message) return;
  listeners_.on_message({envelope.number,
                         envelope.peer,
                         {},
                         *decode_values(game_.schema(), envelope.number, envelope.bytes)});
}

// [rooms.rounds]
void Membership::Impl::take(const letters::Answers& answers) {
  for (const ItemAnswer& answer : answers.answers) {
    // Each request holds one answer at most, so a server cannot fill the queue.
    const auto is_asked = [&](const ItemRequest& one) { return one.number == answer.number; };
    const auto is_same = [&](const auto& held) { return held.second.number == answer.number; };
    if (std::any_of(profile_.unanswered.begin(), profile_.unanswered.end(), is_asked) &&
        std::none_of(held_answers_.begin(), held_answers_.end(), is_same)) {
      held_answers_.emplace_back(answers.tick, answer);
    }
  }
}

// [rooms.rounds]
void Membership::Impl::update(const State* ghost, Time now) {
  // [rooms.rates]
  now_ = now;
  rate_limits_.refill(now);

  if (ghost == nullptr) return;
  while (!announced_.empty() && ticks_between(announced_.front().tick, ghost->tick) >= 0) {
    round_ = announced_.front();
    announced_.pop_front();
    if (listeners_.on_round) listeners_.on_round(*round_);
  }
  report_inventories(*ghost);
}

std::vector<BodyId> Membership::Impl::changed_inventories(const State& ghost) {
  const bool is_new_ghost = std::exchange(reported_, ghost.tick) != ghost.tick;
  if (!is_new_ghost || game_.schema().room.slots == 0) return {};
  Values items;
  std::copy_if(ghost.values.begin(), ghost.values.end(), std::back_inserter(items),
               [this](const Value& value) {
                 return audience_of(game_.schema(), Subject::variable, value.key.variable) ==
                        Audience::opener;
               });
  Values different;
  std::set_symmetric_difference(items.begin(), items.end(), known_items_.begin(),
                                known_items_.end(), std::back_inserter(different),
                                [](const Value& a, const Value& b) {
                                  return a.key == b.key ? a.value < b.value : a.key < b.key;
                                });
  known_items_ = std::move(items);
  std::vector<BodyId> changed;
  for (const Value& value : different) {
    if (changed.empty() || raw(changed.back()) != value.key.holder) {
      changed.push_back(BodyId{value.key.holder});
    }
  }
  return changed;
}

// [rooms.rounds]
void Membership::Impl::report_inventories(const State& ghost) {
  InventoryNews news{changed_inventories(ghost)};
  for (; !held_answers_.empty() && ticks_between(held_answers_.front().first, ghost.tick) >= 0;
       held_answers_.pop_front()) {
    const ItemAnswer& answer = held_answers_.front().second;
    const auto is_answered = [&](const ItemRequest& request) {
      return request.number == answer.number;
    };
    if (std::erase_if(profile_.unanswered, is_answered) > 0) news.answers.push_back(answer);
  }
  if (listeners_.on_inventory && !(news.changed.empty() && news.answers.empty())) {
    listeners_.on_inventory(news);
  }
}

bool Membership::has_roster() const { return impl_.has_roster(); }
const Roster& Membership::roster() const { return impl_.roster_; }
const Member* Membership::self() const {
  return has_roster() ? roster().find(profile().identity) : nullptr;
}
Round Membership::round() const { return impl_.round_.value_or(Round{}); }
std::optional<Round> Membership::next_round() const {
  return impl_.announced_.empty() ? std::nullopt : std::optional(impl_.announced_.front());
}
const Profile& Membership::profile() const { return impl_.profile_; }
bool Membership::has_returned() const { return impl_.has_returned_; }

Refusal Membership::choose(Choice choice, uint8_t option) {
  return impl_.post(letters::Choose{choice.index, option});
}
Refusal Membership::set_ready(bool is_ready) { return impl_.post(letters::Ready{is_ready}); }
Refusal Membership::send(MessageId id, const Arguments& values, Identity to) {
  return impl_.send(id, values, to);
}
Result<uint32_t> Membership::request(const Transaction& steps) { return impl_.request(steps); }

}  // namespace actionnet
