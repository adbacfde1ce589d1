#pragma once

// C++ objects that scripts can hold.

#include <memory>
#include <string>
#include <utility>

#include "glue/variant.hpp"

namespace actionnet::godot {

/// The C++ half of a RefCounted, which owns it. A derived class has a static `class_name`.
class Native {
 public:
  static constexpr const char* class_name = "RefCounted";

  Native() = default;
  Native(const Native&) = delete;
  Native& operator=(const Native&) = delete;
  virtual ~Native() = default;

  /// Null if its methods may be called now.
  virtual const char* why_unusable() const { return nullptr; }
  /// Whether its methods call scripts, which may let go of it meanwhile.
  virtual bool calls_scripts() const { return false; }
  /// A script has called one of its methods wrongly.
  virtual void note_mistake() {}
  Variant self() const { return Variant::of_object(object_); }

  /// Makes the engine's half.
  static GDExtensionObjectPtr attach(std::unique_ptr<Native> native, const char* name,
                                     bool notifies = true);
  /// Null unless it is one of ours.
  static Native* inside(const Variant& value);

 private:
  GDExtensionObjectPtr object_ = nullptr;
};

/// Keeps one alive, or is null.
template <class T>
class Ref {
 public:
  Ref() = default;
  explicit Ref(T& native) : value_(native.self()), native_(&native) {}

  template <class... Args>
  static Ref make(Args&&... args) {
    auto native = std::make_unique<T>(std::forward<Args>(args)...);
    T& made = *native;
    Native::attach(std::move(native), T::class_name);
    return Ref(made);
  }

  explicit operator bool() const { return native_ != nullptr; }
  T* operator->() const { return native_; }
  T& operator*() const { return *native_; }
  const Variant& value() const { return value_; }

 private:
  Variant value_;
  T* native_ = nullptr;
};

}  // namespace actionnet::godot
