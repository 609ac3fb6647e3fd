#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <filesystem>
#include <future>
#include <random>

#include "app/cli/destinations.h"
#include "app/cli/feedback_page.h"
#include "app/cli/interruption.h"
#include "app/cli/terminal.h"
#include "app/cli/users_code.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/simulation_json.h"
#include "compute/io/text/csv.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

namespace fs = std::filesystem;

struct HandIn {
  std::string path;
  Program program;
  /// Unset if the command was stopped first.
  std::optional<Graded> graded;
};

std::string text_of_exercise(const std::string& name) {
  if (const auto text = exercise_text(name)) return *text;
  throw InputError(
      fmt::format("there is no exercise {}; `gpu-explorer exercises` lists them", in_quotes(name)));
}

std::vector<std::string> files_among(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (!fs::exists(path)) throw InputError("there is no file or folder " + path);
    std::set<std::string> found{path};
    if (fs::is_directory(path)) {
      found.clear();
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        // A link could put a file of the teacher's into a student's feedback.
        if (lowercase(entry.path().extension().string()) == ".cu" && entry.is_regular_file() &&
            !entry.is_symlink())
          found.insert(entry.path());
      }
    }
    if (found.empty()) throw InputError(path + " holds no .cu file");
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

std::string reason_of(const Graded& graded) {
  const Graded::Check* failure = graded.first_failure();
  return failure == nullptr ? "" : failure->title + ": " + failure->remark;
}

void grade_one(Engine& engine, Grade request, HandIn& hand_in, const std::stop_token& stop) {
  try {
    hand_in.program = read_program(hand_in.path);
  } catch (const InputError& error) {
    hand_in.program = {hand_in.path, {{hand_in.path, ""}}};
    hand_in.graded = Graded{{{"reading it", false, error.what()}}};
    return;
  }
  hand_in.program.unconfined = request.hand_in.unconfined;
  request.hand_in = hand_in.program;
  hand_in.graded = engine.ask<Graded>(std::move(request), stop);
}

/// On the simulator, one for each core at a time. What has been graded is kept, however it ends.
ExitStatus grade_all(Engine& engine, const Grade& request, std::vector<HandIn>& hand_ins) {
  const Interruption interruption;
  std::atomic<std::size_t> next = 0;
  ExitStatus ending = done;
  const auto work = [&] {
    Engine own(engine.backends());
    try {
      for (std::size_t i = 0; (i = next++) < hand_ins.size();)
        grade_one(request.device.is_remote() ? engine : own, request, hand_ins[i], interruption.token());
    } catch (const Stopped&) {
      return;
    } catch (const LinkLost& loss) {
      say(stderr, std::string("gpu-explorer: ") + loss.what());
      ending = device_failed;
    } catch (...) {
      next = hand_ins.size();
      throw;
    }
  };
  std::vector<std::future<void>> workers(
      request.device == Backend::sim
          ? std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, hand_ins.size())
          : 1);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  ProgressLine progress;
  for (std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready)
      progress.show(fmt::format("Grading {} of {}", std::min(next.load(), hand_ins.size()), hand_ins.size()));
    worker.get();
  }
  return interruption.token().stop_requested() ? interrupted : ending;
}

void say_grade(std::FILE* stream, const std::string& path, const Graded& graded, bool with_checks) {
  const bool passed = graded.first_failure() == nullptr;
  say(stream, fmt::format("{} {:3}  {}{}", passed ? "passed" : "FAILED", graded.score(), path,
                          passed || with_checks ? "" : "  " + reason_of(graded)));
  for (std::size_t i = 0; with_checks && i < graded.checks.size(); ++i) {
    const Graded::Check& check = graded.checks[i];
    say(stream, fmt::format("  {} {}{}{}", check.sign(), check.title, check.remark.empty() ? "" : ": ",
                            check.remark));
  }
}

nlohmann::ordered_json json_of(const std::string& path, const Graded& graded) {
  nlohmann::ordered_json json{{"file", path},
                              {"passed", graded.first_failure() == nullptr},
                              {"score", graded.score()},
                              {"reason", reason_of(graded)}};
  for (const Graded::Check& check : graded.checks)
    json["checks"].push_back({{"title", check.title}, {"passed", check.passed}, {"remark", check.remark}});
  json["findings"] = gx::json_of(Simulation{.findings = graded.findings})["findings"];
  return json;
}

/// Named after its folder and its file, since hand-ins often share a file's name.
std::string page_name(const std::string& path, std::set<std::string>& taken) {
  const fs::path file = path;
  const std::string stem = file.has_parent_path()
                               ? file.parent_path().filename().string() + "-" + file.stem().string()
                               : file.stem().string();
  std::string name = stem + ".html";
  for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}-{}.html", stem, copy);
  return name;
}

}  // namespace

ExitStatus exercises_command(Engine& /*engine*/, const Arguments& arguments) {
  if (arguments.experiment.empty()) {
    for (const auto& [path, name] : shipped_exercises())
      fmt::print("{:<22} {}\n", name, parse_exercise(text_of_exercise(path)).title);
    return done;
  }
  const Exercise exercise = parse_exercise(text_of_exercise(arguments.experiment));
  say(stdout, exercise.title + "\n\n" + exercise.statement + "\n");
  for (const Exercise::Goal& goal : exercise.goals) say(stdout, "Goal: " + goal.text);
  for (const std::string& hint : exercise.hints) say(stdout, "Hint: " + hint);
  return done;
}

ExitStatus grade_command(Engine& engine, const Arguments& arguments) {
  Grade request{text_of_exercise(arguments.experiment), confined_or_agreed({}, arguments)};
  const Exercise exercise = parse_exercise(request.exercise);
  request.seed = arguments.seed.value_or(std::random_device()() / 2);
  if (arguments.remote) request.device = DeviceId(Backend::cuda).as_remote();
  if (!arguments.device.empty()) request.device = arguments.device;
  if (request.device.backend() != Backend::sim && request.device.backend() != Backend::cuda)
    throw InputError("exercises are in CUDA, so --device takes sim or cuda");
  engine.ask<Inventory>(FindDevices{request.device.text()});
  const std::vector<std::string> files = files_among(arguments.hand_ins);
  Destinations destinations(arguments);
  destinations.protect(files);
  destinations.protect({arguments.experiment});
  if (arguments.html) fs::create_directories(*arguments.html);

  std::vector<HandIn> hand_ins(files.size());
  std::ranges::transform(files, hand_ins.begin(), [](const std::string& path) { return HandIn{path}; });
  const ExitStatus ending = grade_all(engine, request, hand_ins);

  std::string csv = csv_line({"file", "passed", "score", "reason"});
  nlohmann::ordered_json json{
      {"exercise", exercise.title}, {"seed", request.seed}, {"files", nlohmann::ordered_json::array()}};
  std::set<std::string> pages;
  for (const HandIn& each : hand_ins) {
    if (!each.graded) continue;
    const Graded& graded = *each.graded;
    say_grade(destinations.summary(), each.path, graded, files.size() == 1);
    csv += csv_line({each.path, graded.first_failure() == nullptr ? "true" : "false",
                     std::to_string(graded.score()), reason_of(graded)});
    json["files"].push_back(json_of(each.path, graded));
    if (!arguments.html) continue;
    const std::string page = fs::path(*arguments.html) / page_name(each.path, pages);
    destinations.attempt([&] { ui::save_file(page, feedback_page(exercise, each.program, graded)); });
  }
  if (!arguments.seed)
    say(destinations.summary(), fmt::format("--seed {} repeats this grading.", request.seed));
  if (arguments.csv) destinations.attempt([&] { ui::save_file(*arguments.csv, csv); });
  if (arguments.json)
    destinations.attempt([&] {
      ui::save_file("-", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
    });
  return destinations.status(ending);
}

}  // namespace gx::app
