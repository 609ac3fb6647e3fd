// How we use a device that a child process holds, together with a user's `solve`. Each command gets an
// answer.
#pragma once

#include <cstdint>

namespace gx {

constexpr int link_descriptor = 4;

struct LinkCommand {
  /// An upload is followed by its bytes, and a call by a LinkWord for each of solve's arguments.
  enum class Kind : std::uint8_t { start, allocate, part, upload, download, fill, call, read_clock };

  Kind kind = Kind::start;
  /// Of a buffer, in the child.
  void* handle = nullptr;
  std::int64_t bytes = 0;
  /// A part's offset, or the byte to fill with.
  std::int64_t number = 0;
  /// Before a call.
  double stall_ms = 0;
};

union LinkWord {
  void* handle;
  long long integer;
  double real;
};

/// It is followed by `bytes`: a download's, or the text of a failure.
struct LinkAnswer {
  enum class Status : std::uint8_t { done, does_not_compile, kernel_failed, device_failed };

  Status status = Status::done;
  void* handle = nullptr;
  std::int64_t bytes = 0;
  /// What the child spent on a copy, or in solve().
  double host_ms = 0;
  /// What the work of that solve() took.
  double device_ms = 0;
  /// 0 if it is not known.
  double clock_share = 0;
};

/// The function that we add to a user's file. It calls solve, and returns the text of any error.
using SolveCaller = const char* (*)(const LinkWord* arguments);
constexpr const char* solve_caller_name = "gx_call_solve";

}  // namespace gx
