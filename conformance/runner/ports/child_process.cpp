#include "runner/ports/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "io/text.hpp"
#include "runner/ports/port.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace actionnet::kit {
namespace {

constexpr size_t kept_error_bytes = 4096;
constexpr int poll_ms = 20;

// A server and 64 clients can run at once. 0 is a free place.
std::array<std::atomic<pid_t>, 128> running_groups{};

void replace_group(pid_t old, pid_t group) {
  for (std::atomic<pid_t>& place : running_groups) {
    if (pid_t expected = old; place.compare_exchange_strong(expected, group)) return;
  }
}

// A group of its own does not hear the terminal's Ctrl-C.
extern "C" void end_with_child(int signal_number) {
  for (const pid_t group : running_groups) {
    if (group > 0) kill(-group, SIGKILL);
  }
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void watch_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
    // A command that winds down by itself keeps its own handler.
    struct sigaction current {};
    sigaction(signal_number, nullptr, &current);
    if (current.sa_handler == SIG_DFL) std::signal(signal_number, end_with_child);
  }
}

void close_once(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

// Gives the child one end of a new pipe as `stream`. Returns our end, then the child's.
std::array<int, 2> attach_pipe(posix_spawn_file_actions_t& actions, int stream) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw PortError("cannot make a pipe: " + std::generic_category().message(errno));
  }
  if (stream == STDIN_FILENO) std::swap(ends[0], ends[1]);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  return ends;
}

int spawn_in_own_group(pid_t& pid, std::vector<std::string>& command,
                       const posix_spawn_file_actions_t& actions) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  sigaddset(&restored, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int problem = posix_spawnp(&pid, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  return problem;
}

std::string hint_for(int problem, const std::string& program) {
  std::error_code ignored;
  if (problem == ENOEXEC) {
    return "; a script needs a #! line, and a program for another machine needs its emulator named "
           "first";
  }
  if (problem == EACCES) return "; make it executable, or name its interpreter first";
  if (problem != ENOENT) return "";
  if (!std::filesystem::exists(program, ignored)) {
    return program.find(' ') == std::string::npos
               ? ""
               : "; give the program and its arguments as separate words";
  }
  return program.find('/') == std::string::npos
             ? "; write ./ before a program in this folder"
             : "; check its #! line, and that it has no CRLF line ends";
}

// False if nothing was there. Closes the descriptor at the end of the stream.
bool read_some(int& descriptor, std::string& into) {
  if (descriptor < 0) return false;
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) into.append(buffer.data(), static_cast<size_t>(count));
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) close_once(descriptor);
  return count > 0;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
  watch_signals();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::array pipes{attach_pipe(actions, STDIN_FILENO), attach_pipe(actions, STDOUT_FILENO),
                   attach_pipe(actions, STDERR_FILENO)};
  const int problem = spawn_in_own_group(pid_, command, actions);
  posix_spawn_file_actions_destroy(&actions);
  for (auto& [ours, theirs] : pipes) {
    close_once(theirs);
    if (problem != 0) close_once(ours);
  }
  if (problem != 0) {
    throw PortError(fmt::format("cannot start {}: {}{}", shell_quoted(printable(command[0])),
                                std::generic_category().message(problem),
                                hint_for(problem, command[0])));
  }
  replace_group(0, pid_);
  input_ = pipes[0][0];
  output_ = pipes[1][0];
  errors_ = pipes[2][0];
}

ChildProcess::~ChildProcess() {
  if (pid_ > 0) end(std::chrono::seconds(2));
}

// It is left unreaped, so that its id cannot pass to another process before the group is killed.
bool ChildProcess::has_exited() const {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

bool ChildProcess::read_standard_error() {
  const bool read_any = read_some(errors_, standard_error_);
  if (standard_error_.size() > kept_error_bytes) {
    standard_error_.erase(0, standard_error_.size() - kept_error_bytes);
  }
  return read_any;
}

bool ChildProcess::exchange(std::string_view& input, std::string& output) {
  std::array<pollfd, 3> waits{
      {{input.empty() ? -1 : input_, POLLOUT, 0}, {output_, POLLIN, 0}, {errors_, POLLIN, 0}}};
  poll(waits.data(), waits.size(), poll_ms);
  if (waits[0].revents != 0) {
    const ssize_t count = write(input_, input.data(), input.size());
    if (count > 0) input.remove_prefix(static_cast<size_t>(count));
    if (count < 0 && errno == EPIPE) close_once(input_);
  }
  if (waits[2].revents != 0) read_standard_error();
  if (waits[0].revents != 0 || (waits[1].revents != 0 && read_some(output_, output))) return true;
  // Something that it started may hold the pipe open after it has gone.
  return output_ >= 0 && (!has_exited() || read_some(output_, output));
}

std::string ChildProcess::end(std::chrono::milliseconds grace) {
  close_once(input_);
  for (const Clock::time_point deadline = Clock::now() + grace;
       !has_exited() && Clock::now() < deadline;) {
    std::string unwanted;
    const bool had_output = read_some(output_, unwanted);
    if (!read_standard_error() && !had_output) poll(nullptr, 0, 2);
  }
  const bool left_by_itself = has_exited();
  kill(-pid_, SIGKILL);
  replace_group(pid_, 0);
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  read_standard_error();
  close_once(output_);
  close_once(errors_);
  if (!left_by_itself) return "closed its output";
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace actionnet::kit
