// The rollback layer's clock, registries, pending effects and predictor.

#include "adapter/layers/rollback/prediction_operations.hpp"
#include "actionnet/internal/rollback/pending_effects.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/rollback/predictor.hpp"
#include "adapter/handles.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

bool is_capacity(int32_t count) { return count >= 1 && count <= limits::history; }
Answer bad_capacity() { return bad_request("a capacity here is from 1 to 10000"); }

void add_clock(Operations& operations) {
  const Handles<ActionNetClock> clocks;
  operations["rollback.clock"] = taking<std::string, int32_t, int32_t, Time>(
      [clocks](const std::string& handle, int32_t rate, int32_t most_ticks, Time now) {
        clocks.open(handle, rate, now, most_ticks);
        return Answer{};
      });
  operations["rollback.pace"] = clocks.on<int32_t>([](ActionNetClock& clock, int32_t pace) {
    clock.set_pace(pace);
    return Answer{};
  });
  operations["rollback.elapse"] =
      clocks.on<std::vector<Time>>([](ActionNetClock& clock, const auto& times) {
        return Answer{list_of(times, [&](Time now) {
          const int32_t due = clock.advance(now);
          return Json{{"due", due}, {"fraction", raw(clock.fraction())}};
        })};
      });
}

void add_input_registry(Operations& operations) {
  const Handles<InputRegistry> registries;
  operations["rollback.inputs"] = taking<std::string, Tick, int32_t, int32_t>(
      [registries](const std::string& handle, Tick now, int32_t capacity, int32_t ahead) {
        if (!is_capacity(capacity)) return bad_capacity();
        registries.open(handle, now, capacity, ahead);
        return Answer{};
      });
  operations["rollback.store"] = registries.on<Seat, std::vector<TimedInput>>(
      [](InputRegistry& registry, Seat seat, const auto& inputs) {
        return Answer{list_of(inputs, [&](const TimedInput& timed) {
          return to_json(registry.store(seat, timed.tick, timed.input));
        })};
      });
  operations["rollback.seal"] = registries.on<Tick>([](InputRegistry& registry, Tick tick) {
    registry.seal(tick);
    return Answer{};
  });
  operations["rollback.forget"] = registries.on<Seat>([](InputRegistry& registry, Seat seat) {
    registry.forget(seat);
    return Answer{};
  });
  operations["rollback.look_up"] = registries.on<Seat, std::vector<Tick>>(
      [](InputRegistry& registry, Seat seat, const auto& ticks) {
        return Answer{list_of(ticks, [&](Tick tick) {
          const Input* exact = registry.exact(seat, tick);
          return Json{{"exact", exact != nullptr ? to_json(*exact) : Json{}},
                      {"fallback", to_json(registry.fallback(seat, tick))}};
        })};
      });
}

Answer no_history() { return bad_request("the match has no registry"); }

void add_state_registry(Operations& operations, const Worlds& worlds) {
  operations["rollback.states"] = worlds.on<int32_t>([](OpenWorld& world, int32_t capacity) {
    if (!is_capacity(capacity)) return bad_capacity();
    world.history.emplace(capacity);
    return Answer{};
  });
  operations["rollback.play"] =
      worlds.on<std::vector<Frame>>([](OpenWorld& world, const auto& frames) {
        if (!world.history) return no_history();
        return Answer{list_of(frames, [&](const Frame& frame) {
          const TickReport report = world.manager.step(frame);
          world.history->keep(world.manager.state());
          return with_tick_hashes(world, report);
        })};
      });
  operations["rollback.restore"] = worlds.on<Tick>([](OpenWorld& world, Tick tick) {
    if (!world.history) return no_history();
    const State* snapshot = world.history->find(tick);
    if (snapshot == nullptr) return answer_of({ErrorCode::wrong_tick, "no snapshot has that tick"});
    world.manager.restore(*snapshot);
    return hash_of(world);
  });
}

struct OpenPendingEffects {
  explicit OpenPendingEffects(int32_t slack)
      : pending(slack, [this](const EffectNotice& notice) { notices.push_back(notice); }) {}
  Answer report() { return {to_json(std::exchange(notices, {}))}; }

  std::vector<EffectNotice> notices;
  PendingEffects pending;
};

void add_ledger(Operations& operations) {
  using Effects = std::vector<TimedEffect>;
  const Handles<OpenPendingEffects> lists;
  operations["rollback.ledger"] =
      taking<std::string, int32_t>([lists](const std::string& handle, int32_t slack) {
        lists.open(handle, slack);
        return Answer{};
      });
  operations["rollback.sight"] =
      lists.on<Effects>([](OpenPendingEffects& open, const Effects& effects) {
        for (const TimedEffect& timed : effects) open.pending.add_predicted(timed);
        return open.report();
      });
  operations["rollback.unclaim"] = lists.on([](OpenPendingEffects& open) {
    open.pending.unclaim_all();
    return Answer{};
  });
  operations["rollback.settle"] =
      lists.on<Effects, Tick>([](OpenPendingEffects& open, const Effects& effects, Tick tick) {
        for (const TimedEffect& timed : effects) open.pending.settle(timed);
        open.pending.close(tick);
        return open.report();
      });
}

// A predictor, and what it has told its listeners since the last report.
class OpenPredictor {
 public:
  OpenPredictor(const WorldManager& match, const PredictionOptions& options)
      : predictor(match.game(), match.state(), options,
                  {[this](const EffectNotice& notice) { notices_.push_back(notice); },
                   [this](const Rollback& rollback) { depth_ = rollback.depth; }}) {}

  Answer report(const Refusal& refusal = {}, Json answer = Json::object()) {
    if (refusal) return answer_of(*refusal);
    answer["tick"] = raw(predictor.predicted().tick);
    answer["depth"] = to_json(std::exchange(depth_, std::nullopt));
    answer["notices"] = to_json(std::exchange(notices_, {}));
    answer["ghost"] = hash_text(hash_state(predictor.ghost()));
    answer["hash"] = hash_text(hash_state(predictor.predicted()));
    return {answer};
  }

  Predictor predictor;

 private:
  std::vector<EffectNotice> notices_;
  std::optional<int32_t> depth_;
};

Answer advance_predictor(OpenPredictor& open) {
  Predictor& predictor = open.predictor;
  const Tick sampled = predictor.last_input_tick();
  predictor.advance();
  std::vector<TimedInput> inputs;
  for (Tick tick = predictor.last_input_tick();
       tick != sampled && predictor.input_for(tick) != nullptr; tick = tick_after(tick, -1)) {
    inputs.insert(inputs.begin(), {tick, *predictor.input_for(tick)});
  }
  return open.report({}, {{"inputs", to_json(inputs)}});
}

Answer confirm_state(OpenPredictor& open, const Hex& encoded,
                     const std::vector<TimedEffect>& effects) {
  const Result<State> state =
      decode_state(encoded.bytes, features_of(open.predictor.game().schema()));
  return open.report(state ? open.predictor.confirm(*state, effects) : state.error());
}

void add_predictor(Operations& operations, const Worlds& worlds) {
  const Handles<OpenPredictor> predictors;
  operations["rollback.predictor"] = taking<std::string, std::string, PredictionOptions>(
      [predictors, worlds](const std::string& handle, const std::string& from,
                           const PredictionOptions& options) {
        const OpenWorld* match = worlds.find(from);
        if (match == nullptr) return bad_request("no match has that handle");
        predictors.open(handle, match->manager, options);
        return Answer{};
      });
  operations["rollback.button"] =
      predictors.on<Button, bool>([](OpenPredictor& open, Button button, bool down) {
        open.predictor.sampler().set_button(button, down);
        return Answer{};
      });
  operations["rollback.axis"] =
      predictors.on<Axis, int32_t, int32_t>([](OpenPredictor& open, auto... args) {
        open.predictor.sampler().set_axis(args...);
        return Answer{};
      });
  operations["rollback.delay"] = predictors.on<int32_t>([](OpenPredictor& open, int32_t ticks) {
    open.predictor.set_input_delay(ticks);
    return Answer{};
  });
  operations["rollback.advance"] = predictors.on(advance_predictor);
  operations["rollback.confirm"] =
      predictors.on<Tick, Frame>([](OpenPredictor& open, Tick tick, const Frame& frame) {
        return open.report(open.predictor.confirm(tick, frame));
      });
  operations["rollback.confirm_state"] =
      predictors.on<Hex, std::vector<TimedEffect>>(confirm_state);
  operations["rollback.ghost"] = predictors.on(
      [](OpenPredictor& open) { return Answer{to_hex(encode_state(open.predictor.ghost()))}; });
  operations["rollback.predicted"] = predictors.on(
      [](OpenPredictor& open) { return Answer{to_hex(encode_state(open.predictor.predicted()))}; });
  operations["rollback.reconcile"] = predictors.on([](OpenPredictor& open) {
    open.predictor.reconcile();
    return open.report();
  });
}

}  // namespace

void add_prediction_operations(Operations& operations, const Worlds& worlds) {
  add_clock(operations);
  add_input_registry(operations);
  add_state_registry(operations, worlds);
  add_ledger(operations);
  add_predictor(operations, worlds);
}

}  // namespace actionnet::kit
