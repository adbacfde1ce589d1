#include <fmt/format.h>

#include "io/awake_timer.hpp"
#include "io/text.hpp"
#include "runner/ports/child_process.hpp"
#include "runner/ports/port.hpp"

namespace actionnet::kit {
namespace {

using namespace std::chrono_literals;

// The longest answer is the largest world's encoding as hex, at about 20 MB and its contacts.
constexpr size_t longest_line = size_t{64} << 20;
constexpr size_t most_noise = size_t{4} << 20;

class ProcessPort : public Port {
 public:
  ProcessPort(std::vector<std::string> command, std::chrono::duration<double> timeout)
      : command_(std::move(command)), timeout_(timeout) {}

  Reply ask(int64_t id, const std::string& line) override {
    if (!child_) {
      child_ = std::make_unique<ChildProcess>(command_);
      output_.clear();
      scanned_ = 0;
      if (id != hello_id) {
        Reply greeting = converse(hello_id, hello_request());
        if (greeting.delivery != Delivery::answered) {
          greeting.trouble = "after a restart, " + greeting.trouble;
          return greeting;
        }
      }
    }
    return converse(id, line);
  }

  std::string finish() override {
    if (!child_) return "";
    const std::string ending = child_->end(2s);
    const std::string printed = printable_lines(trimmed(child_->standard_error()));
    child_.reset();
    // One that does not leave by itself is ended, which is no fault.
    const bool is_usual = ending == "exited with status 0" || ending == "closed its output";
    return (printed.empty() ? "" : "The port's standard error ends:\n" + printed + "\n") +
           (is_usual ? "" : "After its last answer, the port " + ending + ".\n");
  }

 private:
  // What it printed since the request that was no reply.
  struct StrayOutput {
    size_t bytes = 0;
    std::string last_line;
  };

  Reply converse(int64_t id, const std::string& line) {
    AwakeTimer timer;
    const std::string request = line + "\n";
    std::string_view unsent = request;
    StrayOutput noise;
    for (bool open = true;; open = child_->exchange(unsent, output_)) {
      if (!open) output_ += '\n';
      if (std::optional<Reply> reply = take_reply(id, noise)) {
        if (reply->delivery == Delivery::answered && unsent.empty()) return *reply;
        return abandon(Delivery::garbled, reply->trouble.empty()
                                              ? "it replied before it had read the request"
                                              : reply->trouble);
      }
      if (!open) {
        return abandon(Delivery::crashed,
                       noise.last_line.empty() ? "" : ", having printed: " + noise.last_line);
      }
      if (noise.bytes > most_noise || output_.size() > longest_line) {
        return abandon(Delivery::garbled,
                       "it printed without end: " +
                           (noise.last_line.empty() ? printable(output_, 80) : noise.last_line));
      }
      if (timer.elapsed() > timeout_) {
        Reply reply = give_up_waiting(noise);
        reply.waited = true;
        return reply;
      }
    }
  }

  std::optional<Reply> take_reply(int64_t id, StrayOutput& noise) {
    std::optional<Reply> reply;
    size_t start = 0;
    for (size_t end = 0; !reply && (end = output_.find('\n', scanned_)) != std::string::npos;
         start = scanned_) {
      const std::string_view line = std::string_view(output_).substr(start, end - start);
      scanned_ = end + 1;
      ParsedLine parsed =
          line.find('{') == std::string_view::npos ? ParsedLine{} : parse_line(line);
      if (!parsed.id) {
        noise.bytes += line.size() + 1;
        if (!trimmed(line).empty()) noise.last_line = line.substr(0, 200);
      } else if (parsed.reply.delivery == Delivery::answered && *parsed.id != id) {
        reply = {Delivery::garbled,
                 {},
                 fmt::format("it replied with the id {} to request {}", *parsed.id, id)};
      } else {
        reply = std::move(parsed.reply);
      }
    }
    output_.erase(0, start);
    scanned_ = reply ? 0 : output_.size();
    return reply;
  }

  Reply give_up_waiting(const StrayOutput& noise) {
    const std::string waited = fmt::format("no answer in {:g} s", timeout_.count());
    if (!trimmed(output_).empty()) {
      return abandon(Delivery::garbled,
                     waited + "; it did not end this line: " + output_.substr(0, 200));
    }
    if (!noise.last_line.empty()) {
      return abandon(Delivery::garbled, waited + ", only this: " + noise.last_line);
    }
    return abandon(
        Delivery::timed_out,
        waited + "; if it is not stuck, flush its output after each line or raise --timeout");
  }

  Reply abandon(Delivery delivery, const std::string& trouble) {
    const bool crashed = delivery == Delivery::crashed;
    const std::string ending = child_->end(crashed ? 1000ms : 0ms);
    Reply reply{delivery,
                {},
                printable(crashed ? "it " + ending + trouble : trouble, 400),
                printable_lines(trimmed(child_->standard_error()))};
    child_.reset();
    return reply;
  }

  std::vector<std::string> command_;
  std::chrono::duration<double> timeout_;
  std::unique_ptr<ChildProcess> child_;
  std::string output_;
  size_t scanned_ = 0;  // No line ends in `output_` before here.
};

}  // namespace

std::unique_ptr<Port> process_port(std::vector<std::string> command,
                                   std::chrono::duration<double> timeout) {
  return std::make_unique<ProcessPort>(std::move(command), timeout);
}

}  // namespace actionnet::kit
