#include "compute/exercises/exercise_problem.h"

#include <cstring>

#include "compute/core/compare_each.h"
#include "compute/core/host_outputs.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/users/agent_device.h"

namespace gx {
namespace {

using Argument = Exercise::Argument;
using Role = Argument::Role;

Array input_for(const Argument& argument, const Shape& shape, const Sizes& sizes, Random random,
                const std::stop_token& stop) {
  const auto lowest = static_cast<double>(evaluate(argument.lowest, sizes));
  const auto highest = static_cast<double>(evaluate(argument.highest, sizes));
  return visit_type(argument.type, [&]<class T>(T) {
    Array values = tabulate<T>(shape, stop, [&](Index i) {
      return std::is_integral_v<T> ? std::floor(lowest + random.unit(i) * (highest - lowest + 1))
                                   : std::lerp(lowest, highest, random.unit(i));
    });
    if (!argument.is_rising) return values;
    const std::span all(values.writable<T>(), values.size());
    std::ranges::sort(all);
    all.front() = static_cast<T>(lowest);
    all.back() = static_cast<T>(highest);
    return values;
  });
}

class ExerciseProblem : public Problem {
 public:
  ExerciseProblem(const Exercise& exercise, const ReferenceHost& host, const Parameters& parameters)
      : exercise_(exercise), host_(host), seed_(parameters.integer("seed")) {
    for (const Argument& argument : exercise.arguments) {
      if (argument.role == Role::size)
        sizes_[argument.name] = parameters.integer(argument.name);
      else
        arrays_.push_back(&argument);
    }
  }

  [[nodiscard]] std::string title() const override { return exercise_.title; }

  [[nodiscard]] std::vector<BufferSpec> buffers() const override {
    std::vector<BufferSpec> specs;
    for (const Argument* array : arrays_) {
      BufferSpec& spec =
          specs.emplace_back(BufferSpec{.type = array->type, .updated = array->role == Role::both});
      for (const std::string& side : array->shape)
        spec.shape.push_back(std::max<Index>(1, evaluate(side, sizes_)));
      if (array->role == Role::output) continue;
      spec.make = [this, array, shape = spec.shape, stream = std::ssize(specs)](const std::stop_token& stop) {
        return input_for(*array, shape, sizes_, Random(seed_, stream), stop);
      };
    }
    return specs;
  }

  [[nodiscard]] Cost cost() const override {
    Cost cost;
    for (const BufferSpec& spec : buffers()) cost.bytes += static_cast<double>(spec.bytes());
    return cost;
  }

  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override {
    std::vector<Output> outputs;
    for (std::size_t slot = 0; slot < arrays_.size(); ++slot) {
      if (arrays_[slot]->role != Role::input)
        outputs.push_back(array_output(arrays_[slot]->name, arrays[slot]));
    }
    return outputs;
  }

  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override {
    return [this, answer = answer_for(inputs, stop)](const Arrays& arrays, Allowance,
                                                     const std::stop_token& halt) {
      Verdict verdict;
      for (bool is_first = true; const std::size_t slot : answer.slots) {
        verdict = compare(arrays[slot], answer.after[slot],
                          arrays_[slot]->role == Role::output ? answer.before[slot] : Array(), halt)
                      .verdict("the reference", "`" + arrays_[slot]->name + "` at");
        if (const Index columns = arrays[slot].columns(); arrays[slot].shape().size() == 2)
          verdict.fault = replaced(verdict.fault, fmt::format("` at {} ", verdict.worst_cell),
                                   fmt::format("` at row {}, column {} ", verdict.worst_cell / columns,
                                               verdict.worst_cell % columns));
        if (!std::exchange(is_first, false)) verdict.wrong_cells.clear();  // those are the first output's
        if (!verdict.passed) break;
      }
      return verdict;
    };
  }

  [[nodiscard]] Call call() const {
    Call call{.keeps_data_on_device = true};
    std::size_t slot = 0;
    for (const Argument& argument : exercise_.arguments) {
      const std::string pointer =
          (argument.role == Role::input ? "const " : "") + type_in_source(argument.type) + "*";
      call.arguments.push_back(argument.role == Role::size
                                   ? Call::Argument{"int", argument.name, sizes_.at(argument.name)}
                                   : Call::Argument{pointer, argument.name, Call::Slot{slot++}});
    }
    return call;
  }

 private:
  /// The outputs, as the reference found them and as it left them.
  struct Answer {
    std::vector<std::size_t> slots;
    Arrays before;
    Arrays after;
  };

  [[nodiscard]] Answer answer_for(const Arrays& inputs, const std::stop_token& stop) const try {
    const Program reference{.name = "reference.cpp",
                            .files = {{"reference.cpp", exercise_.reference}},
                            .unconfined = host_.unconfined};
    AgentDevice agent(host_.cpu, reference, host_.builds.of(reference, call(), host_.cpu, {stop}), {stop});
    const std::vector<BufferSpec> specs = buffers();
    Answer answer{{}, inputs, inputs};
    for (std::size_t slot = 0; slot < specs.size(); ++slot) {
      if (specs[slot].is_output()) answer.slots.push_back(slot);
    }
    Buffers memory;
    memory.allocate(agent, specs);
    memory.upload(inputs);
    memory.poison(inputs);
    download_outputs(memory, specs, answer.before);
    agent.call_solve(call(), memory);
    download_outputs(memory, specs, answer.after);
    if (const std::string fault = agent.fault().empty() ? memory.damage(inputs, stop) : agent.fault();
        !fault.empty())
      throw InputError(fault);
    return answer;
  } catch (const InputError& error) {
    throw BrokenExercise(std::string("the exercise's reference failed: ") + error.what());
  }

  /// An element that the reference leaves as junk may be anything.
  [[nodiscard]] Comparison compare(const Array& actual, const Array& expected, const Array& junk,
                                   const std::stop_token& stop) const {
    const Index width = size_of(actual.type());
    return compare_each(actual.size(), 1 << 16, stop, [&](Comparison& comparison, Index i) {
      if (junk.data() != nullptr &&
          std::memcmp(expected.data() + i * width, junk.data() + i * width, width) == 0)
        return;
      const double right = expected.at(i);
      comparison.add(i, actual.at(i), right,
                     is_float(actual.type()) ? exercise_.tolerance * std::max(1.0, std::abs(right)) : 0);
    });
  }

  const Exercise& exercise_;
  const ReferenceHost& host_;
  Index seed_;
  Sizes sizes_;
  std::vector<const Argument*> arrays_;
};

}  // namespace

Experiment experiment_of(const Exercise& exercise, const ReferenceHost& host) {
  static const Contract contract{
      [](const Problem& problem) { return dynamic_cast<const ExerciseProblem&>(problem).call(); }};
  Experiment experiment{
      .name = "exercise", .label = exercise.title, .parameters = {seed_parameter()}, .contract = &contract};
  for (const Argument& argument : exercise.arguments) {
    if (argument.role == Role::size)
      experiment.parameters.push_back({.name = argument.name, .range = {0, INT32_MAX}});
  }
  experiment.make_problem = [&](Parameters& parameters) {
    return std::make_shared<const ExerciseProblem>(exercise, host, parameters);
  };
  return experiment;
}

}  // namespace gx
