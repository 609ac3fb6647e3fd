// The simulator's line to the parent process, from within a user's program.
#pragma once

#include "compute/programs/orders.h"
#include "compute/simulator/runtime/host.h"

struct backtrace_state;

namespace gx {

class ProgramHost final : public sim::Host {
 public:
  static ProgramHost& instance();

  void begin(const Orders& orders, const char* own_path);

  void report(const Finding& finding) override;
  void report(const SimulatedLaunch& launch) override;
  void progress(const std::string& text) override;
  [[noreturn]] void give_up() override;
  Place caller() override;
  std::optional<std::size_t> room_behind(const void* pointer) override;

  /// Once, and only if one was asked for.
  void send_replay();
  /// It allocates nothing, since the signal may have come in the middle of malloc.
  [[noreturn]] void end_by(int signal);

 private:
  struct Line {
    /// Among the sources.
    std::size_t file = SIZE_MAX;
    int number = 0;
  };

  Line innermost_line();

  backtrace_state* debug_data_ = nullptr;
  std::size_t launches_ = 0;
};

}  // namespace gx
