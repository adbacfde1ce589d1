#include "actionnet/internal/net/connection_manager.hpp"

#include <utility>

#include "actionnet/internal/net/reasons.hpp"
#include "actionnet/world/text.hpp"

namespace actionnet {
namespace {

constexpr int32_t pongs_to_measure = 5;

struct Deadline {
  int32_t seconds;
  const char* message;
};

// By stage.
constexpr std::array<Deadline, 5> deadlines{{
    {10, "The server did not answer. Check its address, and that it is running."},
    {5, "The server answered, but its packets take too long, or too few get through, to play."},
    {5, "The server did not confirm a seat in time."},
    {10, "The server stopped sending the world."},
    {30, "The connection is too slow for inputs to reach the server in time."},
}};

std::string why_refused(const packets::Refusal& refusal, const std::string& own_game) {
  if (refusal.reason == Reason::other_version) {
    return refusal.lowest > wire_version
               ? "The server is newer than this game. Update to join it."
               : "The server is older than this game, and has to be updated.";
  }
  if (refusal.reason != Reason::other_game) return std::string(sentence_for(refusal.reason));
  if (refusal.game != own_game) {
    return "The server runs another game, \"" + made_plain(refusal.game, SIZE_MAX) + "\".";
  }
  return "The server runs another build of \"" + own_game + "\". Both need the same one.";
}

}  // namespace

// [net.ending]
void ClientConnectionManager::take(const packets::Welcome& welcome) {
  if (welcome_) return;
  if (welcome.version != wire_version || (welcome.features & ~offered_features()) != 0) {
    return end(Reason::other_version, std::string(sentence_for(Reason::other_version)));
  }
  welcome_ = welcome;
}

// [net.ending]
void ClientConnectionManager::take(const packets::Refusal& refusal) {
  if (welcome_) return;
  refusal_ = refusal;
  settle({refusal.reason, stage_, why_refused(refusal, game_), true});
}

void ClientConnectionManager::take(const packets::Spawned& spawned) {
  if (stage_ == Stage::spawning && !seat_) seat_ = spawned.seat;
}

// [net.ending]
void ClientConnectionManager::take(const packets::Goodbye& goodbye) {
  std::string message(sentence_for(goodbye));
  if (!goodbye.text.empty()) message += " The server says: " + made_plain(goodbye.text, SIZE_MAX);
  settle({goodbye.reason, stage_, message, true});
}

void ClientConnectionManager::note_pong(const packets::Pong& pong) {
  pongs_ = std::min(pongs_ + 1, pongs_to_measure);
  if (stage_ == Stage::syncing && pong.ahead > 0) is_ahead_ = true;
}

void ClientConnectionManager::note_new_fragment(Time now) {
  if (stage_ == Stage::loading) since_ = now;
}

bool ClientConnectionManager::is_stage_done(bool has_state) const {
  switch (stage_) {
    case Stage::greeting:
      return welcome_.has_value();
    case Stage::measuring:
      return pongs_ == pongs_to_measure;
    case Stage::spawning:
      return seat_.has_value();
    case Stage::loading:
      return has_state;
    case Stage::syncing:
      return is_ahead_;
    default:
      return false;
  }
}

void ClientConnectionManager::update(Time now, bool has_state) {
  if (!since_) endpoint_->forgive_silence(since_.emplace(now));
  while (is_stage_done(has_state)) {
    stage_ = static_cast<Stage>(raw(stage_) + 1);
    since_ = now;
    requests_ = {};
    requests_sent_ = 0;  // [links.sending]
  }
  apply_deadlines(now);
  if (is_waiting_) return;
  if (stage_ < Stage::playing) send_requests(now);
}

void ClientConnectionManager::apply_deadlines(Time now) {
  if (stage_ < Stage::playing) {
    const Deadline& deadline = deadlines[raw(stage_)];
    if (has_passed(deadline.seconds * second_us, *since_, now)) {
      end(Reason::timed_out, deadline.message);
    }
  }
  // [net.silence]
  if (stage_ != Stage::ended && endpoint_->is_silent(now)) {
    end(Reason::timed_out, "The connection was lost: nothing came from the server for 10 seconds.");
  }
}

// Nothing here is sent reliably: a request is repeated so often that a lost one hardly costs time.
void ClientConnectionManager::send_requests(Time now) {
  // [tuning.client]
  int32_t gap_ms = stage_ <= Stage::spawning ? 15 : 30;

  // [links.sending] The answers would fill a narrow link before congestion control has begun.
  constexpr int32_t quick_requests = 5;
  if ((own_features_ & links_extension.bit) != 0 && requests_sent_ >= quick_requests) gap_ms = 45;

  if (!requests_.is_due(gap_ms * millisecond_us, now)) return;  // [tuning.client]
  ++requests_sent_;                                             // [links.sending]

  if (stage_ == Stage::greeting) {
    endpoint_->send(packets::Hello{.features = offered_features(), .schema = schema_hash_});
  }
  if (stage_ == Stage::spawning) request_seat();
  endpoint_->send(packets::Ping{endpoint_->number(now)});
}

// [rooms.join]
void ClientConnectionManager::request_seat() {
  bool has_asked = false;
  for_each_extension([&](ClientExtension& extension) {
    has_asked = has_asked || extension.request_seat(*endpoint_, welcome_->challenge);
  });
  if (!has_asked) endpoint_->send(packets::Spawn{welcome_->challenge});  // [net.stages]
}

// [net.ending]
void ClientConnectionManager::end(Reason reason, std::string message) {
  if (ending_) return;
  // [tuning.client] How many copies.
  for (int i = 0; i < last_goodbyes; ++i) endpoint_->send(packets::Goodbye{reason});

  settle({reason, stage_, std::move(message)});
}

// [net.ending]
void ClientConnectionManager::settle(Ending ending) {
  ending_ = std::move(ending);
  stage_ = Stage::ended;
}

}  // namespace actionnet
