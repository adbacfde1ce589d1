#include "actionnet/transport/system.hpp"

#include <sodium.h>

#include <chrono>

#include "actionnet/base/panic.hpp"

namespace actionnet {

int64_t steady_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

uint64_t system_entropy() {
  if (sodium_init() < 0) panic("the system has no secure random generator");
  uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

}  // namespace actionnet
