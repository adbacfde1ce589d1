#pragma once

#include <any>
#include <map>
#include <typeindex>

#include "adapter/handles.hpp"
#include "adapter/layers.hpp"

namespace actionnet::kit {

/// What a layer adds its operations to.
class OperationTable {
 public:
  Operations operations;
  Games games;  ///< That the adapter knows.

  /// The adapter's table of that kind of thing. Layers that ask for the same type share one.
  template <class T>
  Handles<T> handles() {
    std::any& table = handles_[typeid(T)];
    if (!table.has_value()) table = Handles<T>();
    return *std::any_cast<Handles<T>>(&table);
  }

 private:
  std::map<std::type_index, std::any> handles_;
};

}  // namespace actionnet::kit
