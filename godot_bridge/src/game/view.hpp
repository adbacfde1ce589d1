#pragma once

#include <functional>
#include <memory>

#include "actionnet/rooms/picture.hpp"
#include "game/records.hpp"

namespace actionnet::godot {

/// A script's way of reading a state.
class View : public OfAGame {
 public:
  static constexpr const char* class_name = "ActionNetView";
  using Source = std::function<const State&()>;

  explicit View(std::shared_ptr<const Schema> schema, Source first_source = {})
      : source(std::move(first_source)), schema_(std::move(schema)) {}

  const Schema& schema() const override { return *schema_; }
  const char* why_unusable() const override {
    return source ? nullptr : "it was kept after the call that it was given to had returned";
  }
  const State& state() const { return source(); }
  GameView game() const { return state(); }
  CollisionManager& collisions() { return collisions_ ? *collisions_ : collisions_.emplace(); }

  Source source;

 private:
  std::shared_ptr<const Schema> schema_;
  std::optional<CollisionManager> collisions_;
};

/// What a view shows when there is no match.
const State& no_state();

/// Points a view at a state for as long as this lives.
class ScopedView {
 public:
  ScopedView(View& view, const State& state)
      : view_(view),
        before_(std::exchange(view.source, [&state]() -> const State& { return state; })) {}
  ScopedView(const ScopedView&) = delete;
  ScopedView& operator=(const ScopedView&) = delete;
  ~ScopedView() { view_.source = std::move(before_); }

 private:
  View& view_;
  View::Source before_;
};

/// A view of a world of its own, between two ticks.
class PictureView : public View {
 public:
  static constexpr const char* class_name = "ActionNetPicture";

  explicit PictureView(std::shared_ptr<const Schema> schema)
      : View(std::move(schema), [this]() -> const State& { return shown_; }) {}

  void show(const Picture& picture);
  const Moment& moment() const { return moment_; }
  int64_t level_edits() const { return level_edits_; }

 private:
  State shown_;
  Moment moment_;
  int64_t level_edits_ = 0;
};

void describe_views();

}  // namespace actionnet::godot
