// Text for people. Users' own text may be in it, and its reader may be gone, as after a hang-up.
#pragma once

#include <cstdio>
#include <string>

#include "compute/core/problem.h"
#include "compute/core/timing.h"

namespace gx::app {

/// One or more lines, at once and without control characters. A failure to write them stops nothing.
void say(std::FILE* stream, const std::string& text);
/// What a user's program printed. A file or a pipe gets its very bytes.
void pass_on(std::FILE* stream, const std::string& text);
/// Whether a question can be asked. A script must never wait for an answer.
bool is_with_a_person();
bool agrees_to(const std::string& question);
/// On standard error, how each of the user's inputs was read.
void say_readings(const Parameters& parameters);
/// Without its empty columns.
void print_sheet(std::FILE* stream, const Sheet& sheet);
/// Throws InputError if text for standard output was lost, unless because its reader had left.
void require_text_written();

/// Progress on standard error: at a terminal one line that changes, and in a log a line now and then.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(const std::string& text);
  /// Makes way for other text.
  void clear();

 private:
  Stopwatch silence_;
  bool on_screen_ = false;
};

}  // namespace gx::app
