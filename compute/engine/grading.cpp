#include "compute/engine/grading.h"

#include <fmt/format.h>

#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/engine/speed_goal.h"
#include "compute/exercises/exercise_problem.h"
#include "compute/io/settings.h"

namespace gx {
namespace {

Sizes drawn_from(const Exercise::Case& ranges, Random random) {
  Sizes sizes;
  for (const auto& [name, range] : ranges)
    sizes[name] =
        range.first + static_cast<Index>(random.bits(std::ssize(sizes)) % (range.second - range.first + 1));
  return sizes;
}

Graded::Check check_of(const Exercise::Goal& goal, const Sizes& sizes, const Simulation& simulation) {
  const Index count = goal.count(simulation);
  const Index bound = evaluate(goal.bound, sizes);
  const bool is_met = goal.is_at_least ? count >= bound : count <= bound;
  return {goal.text, is_met,
          fmt::format("it has {}, and the goal is {} {}{}", format_count(count),
                      goal.is_at_least ? "at least" : "at most", format_count(bound),
                      is_met || goal.advice.empty() ? "" : ". " + goal.advice)};
}

/// A GPU is no way round the simulator for a hand-in.
std::vector<Finding> for_a_student(std::vector<Finding> findings) {
  for (Finding& finding : findings)
    finding.message =
        replaced(finding.message, "Run this program on a GPU", "Every hand-in runs there, so do without it");
  return findings;
}

class Grader {
 public:
  Grader(Executor& executor, const Grade& request, RunOptions options)
      : executor_(executor), request_(request), options_(std::move(options)) {
    options_.focus = request.hand_in.focus;
  }
  Grader(const Grader&) = delete;
  Grader& operator=(const Grader&) = delete;
  ~Grader() { executor_.forget_problem(); }

  ProgramRun grade() {
    std::optional<Simulation> counted = request_.counted;
    if (counted) graded_.findings = counted->findings;
    const Sizes first = drawn_from(exercise_.cases.front(), Random(request_.seed, 0));
    for (Index i = 0; i < std::ssize(exercise_.cases); ++i) {
      const Sizes sizes = drawn_from(exercise_.cases[i], Random(request_.seed, i));
      Settings settings;
      std::string title;
      for (const Exercise::Argument& argument : exercise_.arguments) {
        if (!sizes.contains(argument.name)) continue;
        settings[argument.name] = std::to_string(sizes.at(argument.name));
        title += (title.empty() ? "" : " ") + argument.name + "=" + settings[argument.name];
      }
      Graded::Check& check =
          graded_.checks.emplace_back(Graded::Check{title, false, "it was not tried", !has_given_up_});
      settings["seed"] = std::to_string(request_.seed + i);
      if (i == 0 && !counted) counted = attempt(settings, Backend::sim, check);
      if (i > 0 || request_.counted || (counted && request_.device.backend() != Backend::sim))
        attempt(settings, request_.device, check);
    }
    check_goals(first, graded_.first_failure() == nullptr ? counted : std::nullopt);
    attempt_.graded = graded_;
    shown_.attempt = std::make_shared<const Attempt>(attempt_);
    return shown_;
  }

 private:
  void check_goals(const Sizes& sizes, const std::optional<Simulation>& counted) {
    for (const Exercise::Goal& goal : exercise_.goals) {
      if (!goal.race.empty()) require_race(goal);
      if (!goal.race.empty() && request_.device.backend() == Backend::sim) continue;
      graded_.checks.push_back(
          !counted            ? Graded::Check{goal.text, false, "it counts once every size is right", false}
          : goal.race.empty() ? check_of(goal, sizes, *counted)
                              : race_library(executor_, goal, request_.hand_in, request_.device, options_));
    }
  }

  /// Returns what the simulator saw, if the answer was right.
  std::optional<Simulation> attempt(const Settings& settings, const DeviceId& device,
                                    Graded::Check& check) try {
    if (has_given_up_) return std::nullopt;
    const Setup setup = make_setup(experiment_, settings);
    const Target target = executor_.target(setup, device, request_.hand_in.title(), {request_.hand_in});
    const Result result = executor_.run(setup, target, options_);
    const Verdict& verdict = result.record.verdict;
    check.passed = verdict.passed;
    check.remark = verdict.fault;
    has_given_up_ = verdict.method.empty();  // it hung or crashed, and each further try might take as long
    if (result.simulation && graded_.findings.empty()) graded_.findings = result.simulation->findings;
    if (result.simulation && (attempt_.sizes.empty() || (attempt_.verdict.passed && !verdict.passed)))
      show(result, target, check.title);
    return verdict.passed ? result.simulation : std::nullopt;
  } catch (const TooLarge&) {
    throw;
  } catch (const InputError& refusal) {
    const auto* code = dynamic_cast<const RefusedCode*>(&refusal);
    if (code != nullptr) shown_.simulation.findings = graded_.findings = for_a_student(code->findings());
    check.passed = false;
    check.remark = code != nullptr ? graded_.findings.front().text() : refusal.what();
    has_given_up_ = true;
    return std::nullopt;
  }

  void show(const Result& result, const Target& target, const std::string& sizes) {
    const std::vector<BufferSpec> specs = result.setup.problem->buffers();
    attempt_.sizes = sizes;
    attempt_.slot = std::ranges::find_if(specs, &BufferSpec::is_output) - specs.begin();
    attempt_.output_name = std::ranges::find_if(exercise_.arguments, [](const auto& each) {
                             return each.role >= Exercise::Argument::Role::output;
                           })->name;
    attempt_.output = result.arrays[attempt_.slot];
    attempt_.verdict = result.record.verdict;
    shown_.output = result.printed;
    shown_.simulation = result.simulation.value_or(Simulation());
    RunOptions at_the_error = options_;
    at_the_error.focus =
        request_.hand_in.follows_errors && !has_given_up_ ? shown_.simulation.better_focus() : std::nullopt;
    if (at_the_error.focus)
      shown_.simulation = executor_.run(result.setup, target, at_the_error).simulation.value_or(Simulation());
  }

  Executor& executor_;
  const Grade& request_;
  RunOptions options_;
  const Exercise exercise_ = parse_exercise(request_.exercise);
  const ReferenceHost host_{executor_.builds(), executor_.machine().device(Backend::cpu).info(),
                            request_.hand_in.unconfined};
  const Experiment experiment_ = experiment_of(exercise_, host_);
  Graded graded_;
  Attempt attempt_{exercise_.title, exercise_.statement, exercise_.hints};
  ProgramRun shown_{request_.hand_in.name};
  bool has_given_up_ = false;
};

}  // namespace

ProgramRun grade(Executor& executor, const Grade& request, const RunOptions& options) {
  return Grader(executor, request, options).grade();
}

}  // namespace gx
