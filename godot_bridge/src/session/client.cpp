#include "actionnet/internal/net/bot_client.hpp"
#include "actionnet/rooms/room_client.hpp"
#include "actionnet/rooms/smoother.hpp"
#include "actionnet/world/text.hpp"
#include "session/session.hpp"

namespace actionnet::godot {
namespace {

struct PredictionChoices {
  int32_t input_delay = 0;
  int32_t max_input_delay = 0;
  int32_t undelayed_rtt_ms = ClientOptions{}.undelayed_rtt_ms;
  bool predicts_others = true;

  static constexpr auto fields() {
    return field_list(Field{"input_delay", &PredictionChoices::input_delay},
                      Field{"max_input_delay", &PredictionChoices::max_input_delay},
                      Field{"undelayed_rtt_ms", &PredictionChoices::undelayed_rtt_ms},
                      Field{"predicts_others", &PredictionChoices::predicts_others});
  }
};

class Client : public Session {
 public:
  static constexpr const char* class_name = "ActionNetClient";

  Client(std::shared_ptr<ScriptGame> game, const Variant& link, Time now, const Profile& profile,
         const PredictionChoices& choices)
      : Session(std::move(game), link),
        client(*game_, now, profile, room_listeners(),
               {.input_delay = choices.input_delay,
                .stopwatch = engine_stopwatch,
                .max_input_delay = choices.max_input_delay,
                .undelayed_rtt_ms = choices.undelayed_rtt_ms},
               listeners()),
        smoother_([all = choices.predicts_others](const Body& body, Seat own) {
          return all || Smoother::is_own(body, own);
        }) {}

  InputSampler& sampler() override { return client.sampler(); }
  Seat seat() const override { return client.seat().value_or(Seat::none); }
  Stage stage() const override { return client.stage(); }
  Membership* membership() override { return &client.room(); }
  const Picture& draw() override { return smoother_.draw(client, now_); }

  Dictionary statistics() const override {
    const SessionStats stats = client.stats();
    const PredictionStats prediction = client.prediction_stats();
    return figures_of(stats.line)
        .with("lead_ticks", stats.lead_milliticks / 1000.0)
        .with("margin_ticks", stats.margin_milliticks / 1000.0)
        .with("pace_percent", stats.pace / 10.0)
        .with("input_delay_ticks", stats.input_delay)
        .with("server_drift_percent", stats.server_drift_per_mille / 10.0)
        .with("jumps", stats.jumps)
        .with("input_ticks", stats.input_ticks)
        .with("missed_ticks", stats.missed_ticks)
        .with("rollbacks", prediction.rollbacks)
        .with("resimulated_ticks", prediction.resimulated_ticks)
        .with("desyncs", prediction.desyncs)
        .with("unconfirmed_buttons", unconfirmed_buttons())
        .with("step_us", static_cast<double>(prediction.step_ns) / 1000);
  }

  void let_bot_play(uint64_t seed) { steer_ = with_bot(*game_, seed).before_tick; }

  RoomClient client;

 private:
  void pump() override { actionnet::pump(client, transport, now_); }
  void say_goodbye(const std::string& /*text*/) override { client.leave(); }
  const State& predicted_state() const override {
    return client.predictor() != nullptr ? client.predictor()->predicted() : no_state();
  }
  const State& confirmed_state() const override {
    return client.predictor() != nullptr ? client.predictor()->ghost() : no_state();
  }

  BodyId body_of(const Difference& difference) const {
    const Player* player = find_player(confirmed_state(), difference.seat);
    return player != nullptr ? player->body : difference.body;
  }

  Numbers unconfirmed_buttons() const {
    Numbers held;
    const Predictor* world = client.predictor();
    for (Tick tick = tick_after(confirmed_state().tick);
         world != nullptr && ticks_between(tick, world->last_input_tick()) >= 0;
         tick = tick_after(tick)) {
      if (const Input* input = world->input_for(tick)) held.push_back(input->buttons);
    }
    return held;
  }

  ClientListeners listeners() {
    return {[this](const GameView& view, Seat own, InputSampler& held) {
              if (steer_) steer_(view, own, held);
            },
            [this](const EffectNotice& effect) { notify_of(effect); },
            [this](const Rollback& rollback) {
              notify("rolled_back", rollback.depth, body_of(rollback.first),
                     location_of(rollback.first));
            },
            [this](const DesyncReport& report) { notify("desynced", report.tick, report.file); }};
  }

  Smoother smoother_;
  decltype(ClientListeners::before_tick) steer_;
};

Result<Ref<Client>> open_client(const Ref<Declarations>& script, const Variant& link,
                                int64_t now_us, const Dictionary& player, const Dictionary& options,
                                const std::vector<Variant>& handlers, const Variant& earlier) {
  PlayerOptions profile;
  PredictionChoices choices;
  if (Refusal refusal = read_fields("player", player, profile)) return *refusal;
  if (Refusal refusal = read_fields("options", options, choices)) return *refusal;
  const Result<std::shared_ptr<ScriptGame>> game = ScriptGame::open(script, handlers);
  if (!game) return game.error();
  Ref<Client> last;
  const bool returns = !from_variant(earlier, last);
  return Ref<Client>::make(*game, link, time_from_us(now_us),
                           returns ? last->client.room().profile() : profile, choices);
}

}  // namespace

void describe_client() {
  Class<Client, Session>("Joins a server, and predicts the match.")
      .function("open(game, link, now_us, player, options, handlers, earlier)",
                "The player may have identity, display_name, is_spectator and ticket; the options, "
                "input_delay, max_input_delay, undelayed_rtt_ms and "
                "predicts_others. With an earlier client that [method may_return], it takes that "
                "one's seat.",
                &open_client, Dictionary(), Dictionary(), std::vector<Variant>{}, Variant())
      .method(
          "let_bot_play(seed)", "The game's bot gives the inputs from now on.",
          +[](Client& self, uint64_t seed) { self.let_bot_play(seed); }, 1)
      .method(
          "end_reason()", "Once its stage is [constant ActionNetSession.STAGE_ENDED].",
          +[](Client& self) { return self.client.ending().value_or(Ending{}).reason; })
      .method(
          "end_message()", "For the player. It may quote the server, so never show it as BBCode.",
          +[](Client& self) {
            return made_printable(self.client.ending().value_or(Ending{}).message);
          })
      .method(
          "_has_servers_word()", "",
          +[](Client& self) { return self.client.ending().value_or(Ending{}).is_servers_word; })
      .method(
          "may_return()", "It has ended by accident, so its seat may still be there.",
          +[](Client& self) { return self.client.may_return(); });
}

}  // namespace actionnet::godot
