#include "obligations/tool/workers.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "io/files.hpp"

namespace actionnet::kit {

std::string joined_output(size_t count, const std::function<std::string(size_t job)>& run_job) {
  void* shared = mmap(nullptr, sizeof(std::atomic<size_t>), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const int output = memfd_create("output", 0);
  if (shared == MAP_FAILED || output < 0 || fcntl(output, F_SETFL, O_APPEND) < 0) {
    throw InputError("it cannot share memory with other processes");
  }
  auto& next = *new (shared) std::atomic<size_t>(0);
  const auto start_worker = [&] {
    const pid_t child = fork();
    if (child < 0) throw InputError("it cannot start another process");
    if (child > 0) return;
    for (size_t job = next++; job < count; job = next++) {
      const std::string text = run_job(job);
      if (write(output, text.data(), text.size()) != std::ssize(text)) _exit(1);
    }
    _exit(0);
  };
  for (unsigned left = std::max(std::thread::hardware_concurrency(), 1U); left > 0; --left) {
    start_worker();
  }
  while (wait(nullptr) > 0) {
    if (next < count) start_worker();
  }
  std::string text(static_cast<size_t>(lseek(output, 0, SEEK_END)), '\0');
  const bool is_whole = pread(output, text.data(), text.size(), 0) == std::ssize(text);
  close(output);
  munmap(shared, sizeof next);
  if (!is_whole) throw InputError("it cannot read what its processes wrote");
  return text;
}

}  // namespace actionnet::kit
