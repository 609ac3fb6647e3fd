// Each command returns its exit status, or throws an error that stands for one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/engine/engine.h"

namespace gx::app {

enum ExitStatus : std::uint8_t {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  device_failed = 3,
  interrupted = 130
};

/// What was on the command line. A command reads the members that it has options for.
struct Arguments {
  std::string experiment;
  std::vector<std::string> settings;
  std::string device;
  std::string kernel;
  bool json = false;
  std::vector<std::string> outputs;
  std::vector<std::string> sweeps;
  std::string cache = "cold";
  double time_limit = 2;
  std::optional<std::string> csv;
  std::optional<std::string> samples;
  std::vector<std::string> timing_files;
  std::vector<std::string> conditions;
  std::vector<std::string> against;
  std::optional<std::string> fail_slower;
  std::string metric = "time";
  std::string x_scale = "auto";
  std::string y_scale = "auto";
  bool with_transfers = false;
  std::optional<std::string> plot;
  std::string view;
  std::string plot_size = "1200x675";
  double plot_scale = 1;
  std::optional<double> plot_font_size;
  std::optional<std::string> plot_title;
  bool plot_bare = false;
  std::string theme = "light";
  std::string folder;
  bool quick = false;
  std::string program;
  std::vector<std::string> program_arguments;
  double program_time_limit = Program().time_limit_s;
  bool unconfined = false;
  bool with_simulator = false;
  std::vector<std::string> sources;
  std::optional<Index> launch;
  std::optional<Index> block;
  int thread = 0;
  int line = 0;
  std::string beside;
  std::vector<std::string> hand_ins;
  std::optional<std::string> html;
  std::optional<Index> seed;
  std::string lesson;
  std::optional<std::string> handout;
  bool with_notes = false;
  bool run_code = false;
  std::optional<std::string> remote;
  bool copy_agent = false;
};

/// Gives each reply to the handler that takes its type, if one does.
template <class... Handlers>
Listener listener_of(Handlers... handlers) {
  return [take = Cases{handlers...}](const Reply& reply) { std::visit(take, reply); };
}

ExitStatus devices_command(Engine& engine, const Arguments& arguments);
ExitStatus list_command(Engine& engine, const Arguments& arguments);
ExitStatus run_command(Engine& engine, const Arguments& arguments);
ExitStatus trace_command(Engine& engine, const Arguments& arguments);
ExitStatus starter_command(Engine& engine, const Arguments& arguments);
ExitStatus exercises_command(Engine& engine, const Arguments& arguments);
ExitStatus grade_command(Engine& engine, const Arguments& arguments);
ExitStatus lesson_command(Engine& engine, const Arguments& arguments);
ExitStatus bench_command(Engine& engine, const Arguments& arguments);
ExitStatus plot_command(Engine& engine, const Arguments& arguments);
ExitStatus compare_command(Engine& engine, const Arguments& arguments);
ExitStatus verify_command(Engine& engine, const Arguments& arguments);
ExitStatus report_command(Engine& engine, const Arguments& arguments);

/// Parses the command line and does what it says, with any error on standard error.
int run_program(int argc, char** argv, const Backends& backends);

}  // namespace gx::app
