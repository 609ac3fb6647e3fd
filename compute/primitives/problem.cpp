#include "compute/primitives/problem.h"

#include <fmt/format.h>

#include "compute/core/text.h"

namespace gx::primitives {
namespace {

// A long product of random values would vanish or overflow, and then any kernel would pass. Odd
// integers never reach zero, and in a product of ratios w[i + 1] / w[i] the neighbours cancel.
Array random_factors(ElementType type, Index count, Random random, const std::stop_token& stop) {
  return visit_type(type, [&]<class T>(T) {
    return tabulate<T>({count}, stop, [&](Index i) {
      if constexpr (std::is_integral_v<T>) {
        return random.bits(i) | 1;
      } else {
        return (3 + random.unit(i + 1)) / (3 + random.unit(i));
      }
    });
  });
}

std::string input_phrase(const ArrayProblem& problem) {
  return counted(static_cast<double>(problem.count), fmt::format("{} value", name_of(problem.type)));
}

}  // namespace

std::string name_of(Operation operation) {
  constexpr std::array names{"sum", "product", "min", "max", "argmax"};
  return names.at(static_cast<std::size_t>(operation));
}

ArrayProblem::ArrayProblem(Parameters& parameters)
    : type(type_named(parameters.word("type"))),
      operation(parameters.choice<Operation>("op")),
      distribution(parameters.choice<Distribution>("distribution")),
      seed(parameters.integer("seed")) {
  if (parameters.has("values")) {
    given = parameters.data_as("values", type);
    parameters.derive("n", given->size(), "values");
    parameters.drop({"distribution", "seed"});
  }
  count = parameters.integer("n");
}

BufferSpec ArrayProblem::input_buffer() const {
  const auto make = [this](const std::stop_token& stop) {
    if (given) return *given;
    if (operation == Operation::product && input_is_noise())
      return random_factors(type, count, Random(seed, 0), stop);
    return generate(type, {count}, distribution, Random(seed, 0), stop);
  };
  return {.type = type, .shape = {count}, .make = make, .overview = true};
}

Cost ArrayProblem::cost() const {
  const auto specs = buffers();
  return {.bytes = static_cast<double>(specs[input].bytes() + specs[output].bytes()),
          .items = static_cast<double>(count),
          .item_rate = "elements/s"};
}

std::string ReduceProblem::title() const {
  std::string name = name_of(operation);
  name[0] += 'A' - 'a';
  return fmt::format("{} of {}", name, input_phrase(*this));
}

std::vector<BufferSpec> ReduceProblem::buffers() const {
  return {input_buffer(), {.type = operation == Operation::argmax ? ElementType::i64 : type, .shape = {1}}};
}

std::vector<Output> ReduceProblem::outputs(const Arrays& arrays) const {
  Output result = array_output("result", arrays[output]);
  if (operation == Operation::argmax && count == 0) result.value = [] { return OutputValue(); };
  return {result};
}

ScanProblem::ScanProblem(Parameters& parameters)
    : ArrayProblem(parameters), inclusive(parameters.word("mode") == "inclusive") {}

std::string ScanProblem::title() const {
  return fmt::format("{} {} scan of {}", inclusive ? "Inclusive" : "Exclusive", name_of(operation),
                     input_phrase(*this));
}

std::vector<BufferSpec> ScanProblem::buffers() const {
  return {input_buffer(), {.type = type, .shape = {count}, .overview = true}};
}

std::vector<Output> ScanProblem::outputs(const Arrays& arrays) const {
  return {array_output("result", arrays[output])};
}

}  // namespace gx::primitives
