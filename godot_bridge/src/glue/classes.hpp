#pragma once

// Describes C++ classes to Godot. One description gives the methods, their checks and their help.
//
//     Class<Counter>("What it is.")
//         .method("add(amount)", "What it does.", +[](Counter& self, int amount) { ... }, 1);

#include <deque>
#include <string>
#include <tuple>
#include <vector>

#include "actionnet/base/error.hpp"
#include "glue/convert.hpp"

namespace actionnet::godot {

struct Method {
  using Arguments = const Variant* const*;

  const char* class_name = "";
  std::string name;
  const char* help = "";
  std::vector<std::string> parameter_names;
  std::vector<TypeInfo> parameters;
  std::vector<Variant> defaults;  ///< Of the last parameters.
  std::optional<TypeInfo> result;
  bool is_static = false;
  /// Casts `function` back, and calls it.
  Variant (*invoke)(const Method& method, Native* self, Arguments arguments) = nullptr;
  void (*function)() = nullptr;
};

struct Property {
  std::string name;
  const Method* getter = nullptr;
  const Method* setter = nullptr;
};

struct Constant {
  std::string enumeration;
  std::string name;
  int64_t value = 0;
  const char* help = "";
};

struct ClassInfo {
  const char* name = "";
  const char* parent = "";
  const char* help = "";
  std::unique_ptr<Native> (*create)() = nullptr;  ///< Null if scripts cannot call `new()`.
  std::deque<Method> methods;
  std::vector<Property> properties;
  std::vector<Constant> constants;

  /// `signature` is like "spawn(blueprint, position)".
  Method& add(std::string_view signature, const char* method_help, Method method);
  void add_enumeration(std::string_view qualified_name, std::string_view prefix,
                       std::span<const std::string_view> names);
};

/// Every class that has been described, parents first.
std::deque<ClassInfo>& described_classes();
void register_classes();
void unregister_classes();
/// In the format of Godot's class reference.
std::string help_xml(const ClassInfo& info);

/// What a script is calling on this thread. Both are null if it is calling nothing.
struct Call {
  const Method* method = nullptr;
  const Native* self = nullptr;
};
const Call& current_call();
/// That call was a mistake. The program defines this.
void complain(const std::string& text);

/// What a script gets for a function's result. An error is complained of.
template <class T>
struct Returned {
  using Type = T;
  static Variant of(const T& value) { return to_variant(value); }
};
template <class T>
struct Returned<Result<T>> {
  using Type = T;
  static Variant of(const Result<T>& result) {
    if (!result) complain(result.error().message);
    return result ? to_variant(*result) : to_variant(T{});
  }
};

template <class Self, class Parent = Native>
class Class {
 public:
  explicit Class(const char* help)
      : info_(described_classes().emplace_back(
            ClassInfo{Self::class_name, Parent::class_name, help})) {}

  /// Scripts may call `new()`.
  Class& constructible() {
    info_.create = [] { return std::unique_ptr<Native>(std::make_unique<Self>()); };
    return *this;
  }

  template <class R, class... Args>
  Class& method(const char* signature, const char* help, R (*body)(Self&, Args...),
                const auto&... defaults) {
    add<false, R, Args...>(signature, help, body).defaults = {to_variant(defaults)...};
    return *this;
  }

  template <class R, class... Args>
  Class& function(const char* signature, const char* help, R (*body)(Args...),
                  const auto&... defaults) {
    add<true, R, Args...>(signature, help, body).defaults = {to_variant(defaults)...};
    return *this;
  }

  template <class T>
  Class& property(const std::string& name, const char* help, T (*getter)(Self&)) {
    info_.properties.push_back({name, &add<false, T>("get_" + name + "()", help, getter)});
    return *this;
  }

  template <class T>
  Class& property(const std::string& name, const char* help, T (*getter)(Self&),
                  void (*setter)(Self&, T)) {
    property(name, help, getter);
    info_.properties.back().setter = &add<false, void, T>("set_" + name + "(value)", "", setter);
    return *this;
  }

  Class& constant(const char* name, int64_t value, const char* help) {
    info_.constants.push_back({"", name, value, help});
    return *this;
  }

  template <NamedEnum T>
  Class& enumeration(const char* prefix) {
    info_.add_enumeration(enum_name<T>, prefix, names_of(T{}));
    return *this;
  }

 private:
  template <bool IsStatic, class R, class... Args>
  Method& add(std::string_view signature, const char* help, auto* body) {
    Method made{.parameters = {Convert<std::remove_cvref_t<Args>>::info()...},
                .is_static = IsStatic,
                .invoke = invoke<IsStatic, R, Args...>,
                .function = reinterpret_cast<void (*)()>(body)};
    if constexpr (!std::is_void_v<R>) made.result = Convert<typename Returned<R>::Type>::info();
    return info_.add(signature, help, std::move(made));
  }

  template <bool IsStatic, class R, class... Args>
  static Variant invoke(const Method& method, Native* self, Method::Arguments arguments) {
    std::tuple<std::remove_cvref_t<Args>...> values;
    [[maybe_unused]] size_t index = 0;
    [[maybe_unused]] const auto read = [&](auto& value) {
      const ConversionError complaint = from_variant(*arguments[index], value);
      if (complaint) complain(method.parameter_names[index] + *complaint);
      ++index;
      return !complaint;
    };
    const auto run = [&](auto&... value) {
      if constexpr (IsStatic) {
        return reinterpret_cast<R (*)(Args...)>(method.function)(value...);
      } else {
        return reinterpret_cast<R (*)(Self&, Args...)>(method.function)(static_cast<Self&>(*self),
                                                                        value...);
      }
    };
    const char* obstacle = IsStatic ? nullptr : self->why_unusable();
    if (obstacle != nullptr) complain(obstacle);
    const bool is_fit = obstacle == nullptr &&
                        std::apply([&](auto&... value) { return (read(value) && ...); }, values);
    if (!is_fit && self != nullptr) self->note_mistake();
    if constexpr (std::is_void_v<R>) {
      if (is_fit) std::apply(run, values);
      return {};
    } else {
      return is_fit ? Returned<R>::of(std::apply(run, values))
                    : to_variant(typename Returned<R>::Type{});
    }
  }

  ClassInfo& info_;
};

}  // namespace actionnet::godot
