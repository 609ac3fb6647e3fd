// A shell on the other machine, behind the user's prefix. "ssh gpu1" passes its command to a shell and "srun"
// does not, so the only command that both get is `sh`, and the rest goes to its standard input.
#pragma once

#include <mutex>
#include <thread>

#include "compute/engine/request.h"
#include "compute/programs/child.h"

namespace gx::remote {

/// The prefix's process ends with this object.
class Shell {
 public:
  explicit Shell(const Connect& request);
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  // These three throw Stopped or LinkLost.
  /// Waits for as long as a password or a queue may take.
  void log_in(const std::stop_token& stop);
  void write(std::string_view bytes, const std::stop_token& stop);
  /// Sends one line of commands, and returns the text of the first `tell TEXT` among them that runs.
  std::string ask(const std::string& commands, const std::stop_token& stop);

  /// Adds to what `take_news` gives.
  void note(std::string_view text);
  /// The banners, prompts and errors since the last call.
  std::string take_news();
  /// A message that quotes the prefix, and the last of its errors.
  std::string failure(const std::string& what);

  /// Its standard input and output.
  [[nodiscard]] int descriptor() const { return socket_.number; }
  /// Wakes whoever is reading or writing that.
  void hang_up();

 private:
  void keep_hearing_errors(const std::stop_token& stop);
  void await(short events, const std::stop_token& stop);

  std::string prefix_;
  Descriptor socket_;
  Descriptor errors_;
  pid_t process_ = 0;
  bool is_logged_in_ = false;
  std::mutex mutex_;
  std::string news_;
  std::string last_errors_;
  std::jthread listener_;
};

}  // namespace gx::remote
