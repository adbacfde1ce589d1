#include "actionnet/internal/rooms/blend.hpp"
#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "actionnet/transport/vault_file.hpp"
#include "game/script_logic.hpp"
#include "glue/paths.hpp"
#include "io/file_kind.hpp"
#include "session/replay_buffer.hpp"
#include "session/session.hpp"
#include "session/stop_signals.hpp"

namespace actionnet::godot {
namespace {

struct ServingChoices : ServerOptions {
  static constexpr auto fields() {
    return field_list(Field{"replication", &ServerOptions::replication},
                      Field{"interval", &ServerOptions::interval},
                      Field{"seats", &ServerOptions::seats},
                      Field{"peers_per_origin", &ServerOptions::peers_per_origin},
                      Field{"peer_bytes_per_s", &ServerOptions::peer_bytes_per_s},
                      Field{"input_timeout_ms", &ServerOptions::input_timeout_ms});
  }
};

class Server : public Session {
 public:
  static constexpr const char* class_name = "ActionNetServer";
  using Session::Session;

  Refusal start(Time now, ServerOptions options, uint64_t seed) {
    const Result<State> first = start_match(*game_, seed);
    if (!first) return first.error();
    options.stopwatch = engine_stopwatch;
    auto opened = RoomServer::open(*game_, *first, now, engine_entropy, options, listeners());
    if (!opened) return opened.error();
    server = std::move(*opened);
    if (!logic().is_whole()) {
      return mistake("_make_logic() gave no LogicHandler, so no server opens without it");
    }
    room();
    return std::nullopt;
  }

  const Ref<RoomHandle>& room() { return logic().handle_of(server->room()); }
  const State& state() const { return server->state(); }

  bool host(const Profile& profile) {
    const PublicKey* key = transport.key_of(PeerId::server);
    hosting_ = server->host(profile, room_listeners(), key != nullptr ? *key : PublicKey{});
    return hosting_ != nullptr;
  }

  InputSampler& sampler() override { return server->sampler(); }
  Seat seat() const override {
    const Member* self = hosting_ != nullptr ? hosting_->self() : nullptr;
    return self != nullptr ? self->seat : Seat::none;
  }
  Stage stage() const override { return is_closed_ ? Stage::ended : Stage::playing; }
  Membership* membership() override { return hosting_; }

  const Picture& draw() override {
    if (!std::exchange(is_drawn_, true)) copy_state(later_, predicted_state());
    const int32_t span = ticks_between(earlier_.tick, later_.tick);
    const bool can_blend = has_earlier_ && span >= 1 && span <= limits::blended_ticks;
    const int32_t parts = raw(server->fraction()) / (q20_one / subticks_per_tick);
    blend(can_blend ? earlier_ : later_, later_,
          static_cast<uint16_t>(can_blend ? (span - 1) * subticks_per_tick + parts : 0), picture_,
          server->world().game().schema().solvers);
    return picture_;
  }

  Dictionary statistics() const override {
    const ServerStats stats = server->stats();
    std::vector<Dictionary> clients;
    for (const PeerStats& peer : stats.seated) {
      clients.push_back(figures_of(peer.line)
                            .with("seat", peer.seat)
                            .with("key", text_of(peer.key))
                            .with("has_loaded", peer.has_loaded)
                            .with("lead_ticks", peer.lead_milliticks / 1000.0)
                            .with("input_ticks", peer.input_ticks)
                            .with("missed_ticks", peer.missed_ticks)
                            .with("resyncs", peer.resyncs));
    }
    return Dictionary()
        .with("clients", clients)
        .with("handshakes", stats.pending)
        .with("dropped_ticks", stats.dropped_ticks)
        .with("step_us", static_cast<double>(stats.step_ns) / 1000);
  }

  Refusal load_inventories(const std::filesystem::path& path) {
    inventories_.reset();
    Result<VaultFile> file = VaultFile::open(path);
    Result<Vault> vault = file ? file->load(schema()) : file.error();
    if (!vault) return vault.error();
    server->room().vault = std::move(*vault);
    inventories_.emplace(path, std::move(*file));
    return std::nullopt;
  }

  // Flushing a file can take longer than a frame, so one that would not change is left alone.
  Refusal save_inventories(const std::filesystem::path& path) {
    std::pair saving{path, server->room().all_inventories(state())};
    std::error_code unknown;
    if (saving == saved_ && std::filesystem::exists(path, unknown)) return std::nullopt;
    Refusal refusal = inventories_ && path == inventories_->first
                          ? inventories_->second.save(schema(), saving.second)
                          : save_vault(path, schema(), saving.second);
    if (!refusal) saved_ = std::move(saving);
    return refusal;
  }

  ReplayBuffer replay_buffer;
  std::optional<FileLock> replay_lock;
  std::optional<StopSignals> stop_signals;
  std::unique_ptr<RoomServer> server;

 private:
  ScriptLogic& logic() { return static_cast<ScriptLogic&>(server->room().logic()); }
  void pump() override { actionnet::pump(*server, transport, now_); }
  void say_goodbye(const std::string& text) override {
    is_closed_ = true;
    inventories_.reset();
    stop_signals.reset();
    server->close(text);
    // It goes on ticking while it repeats its goodbyes, but for the game the match is over.
    logic().dismiss_handlers();
  }
  // Whoever hosts is shown no more than any other player.
  const State& predicted_state() const override {
    return hosting_ != nullptr ? server->host_view() : state();
  }
  const State& confirmed_state() const override { return predicted_state(); }

  ServerListeners listeners() {
    return {[this](PeerId peer, Seat taken) { notify("_seated", peer, taken); },
            [this](const Departure& one) { notify("_unseated", one.peer, one.seat); },
            [this](const Frame& frame, const WorldManager& world) { note_tick(frame, world); }};
  }

  void note_tick(const Frame& frame, const WorldManager& world) {
    replay_buffer.add(frame, world.state());
    game_->report_overcrowding(world);
    for (const Effect& effect : world.effects()) {
      if (hosting_ != nullptr && !RoomVisibility(*game_, world.state(), {seat()}).shows(effect)) {
        continue;
      }
      notify_of({EffectStatus::played, ++serial_, world.state().tick, effect});
      notify_of({EffectStatus::confirmed, serial_, world.state().tick, effect});
    }
    if (!is_drawn_) return;
    std::swap(earlier_, later_);
    copy_state(later_, predicted_state());
    has_earlier_ = true;
  }

  Membership* hosting_ = nullptr;
  bool is_closed_ = false;
  uint32_t serial_ = 0;
  std::optional<std::pair<std::filesystem::path, VaultFile>> inventories_;
  std::pair<std::filesystem::path, Vault> saved_;
  // A server that nobody looks at keeps no states for it.
  bool is_drawn_ = false;
  bool has_earlier_ = false;
  State earlier_;
  State later_;
  Picture picture_;
};

Result<Ref<Server>> open_scripted_server(const Ref<Declarations>& script, const Variant& link,
                                         int64_t now_us, const Dictionary& options,
                                         const std::vector<Variant>& handlers, uint64_t seed) {
  ServingChoices choices;
  if (Refusal refusal = read_fields("options", options, choices)) return *refusal;
  const Result<std::shared_ptr<ScriptGame>> game = ScriptGame::open(script, handlers);
  if (!game) return game.error();
  auto made = Ref<Server>::make(*game, link);
  if (Refusal refusal = made->start(time_from_us(now_us), choices, seed)) return *refusal;
  return made;
}

Result<bool> host(Server& self, const Dictionary& player) {
  PlayerOptions profile;
  if (Refusal refusal = read_fields("player", player, profile)) return *refusal;
  return self.host(profile);
}

std::string load_inventories(Server& self, const std::string& path) {
  return message_of(self.load_inventories(path_of(path)));
}

// An empty path releases it.
std::string lock_replay(Server& self, const std::string& path) {
  self.replay_lock.reset();
  if (path.empty()) return "";
  if (Refusal refusal = kit::check_output(path_of(path), kit::FileKind::replay)) {
    return refusal->message;
  }
  Result<FileLock> lock = FileLock::take(path_of(path));
  if (!lock) return lock.error().message;
  self.replay_lock = std::move(*lock);
  return "";
}

std::string save_inventories(Server& self, const std::string& path) {
  return message_of(self.save_inventories(path_of(path)));
}

}  // namespace

void describe_server() {
  Class<Server, Session> server("Runs a match for its peers.");
  server
      .function("open(game, link, now_us, options, handlers, seed)",
                "The options may have replication, interval, seats, peers_per_origin, "
                "peer_bytes_per_s and input_timeout_ms. Each number is clamped to its range.",
                &open_scripted_server, Dictionary(), std::vector<Variant>{}, 0)
      .property(
          "room", "Its members and rounds.", +[](Server& self) { return self.room(); })
      .method(
          "host(player)",
          "Seats a player on this machine; see [method ActionNetClient.open]. False if it cannot.",
          &host, Dictionary())
      .method(
          "add_bot()", "Seats the game's bot. Gives its seat, or 0 if none is free.",
          +[](Server& self) { return self.server->add_bot().value_or(Seat::none); })
      .method("load_inventories(path)",
              "Before anyone enters, from a path of the system's. Gives what went wrong, or \"\"; "
              "a missing file is empty. No other server can use the file until this one leaves.",
              &load_inventories)
      .method("save_inventories(path)",
              "A crash leaves the old file or the new. Gives what went wrong, or \"\".",
              &save_inventories)
      .method("_lock_replay(path)", "", &lock_replay)
      .method(
          "_catch_stop_signals()", "", +[](Server& self) { self.stop_signals.emplace(); })
      .function("_was_told_to_stop()", "", &StopSignals::has_come);
  describe_recording(server);
}

}  // namespace actionnet::godot
