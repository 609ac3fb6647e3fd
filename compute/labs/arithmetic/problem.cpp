#include "compute/labs/arithmetic/problem.h"

#include "compute/core/choice.h"
#include "compute/core/compare_each.h"
#include "compute/core/random.h"

namespace gx::arithmetic {

ChainsProblem::ChainsProblem(Parameters& parameters)
    : type(type_named(parameters.word("type"))), count(1024 * parameters.integer("batches")) {}

std::string ChainsProblem::title() const { return "Multiply-adds in " + std::string(name_of(type)); }

std::vector<BufferSpec> ChainsProblem::buffers() const {
  const auto make = [this](const std::stop_token& stop) {
    return visit_float(type, [&]<class real>(real) {
      return tabulate<real>({count}, stop, [](Index i) { return i % 1009; });
    });
  };
  return {{.type = type, .shape = {count}, .make = make}, {.type = type, .shape = {count}}};
}

Cost ChainsProblem::cost() const {
  return {.bytes = static_cast<double>(2 * count * size_of(type)),
          .flops = static_cast<double>(2 * count * steps),
          .headline = Cost::Headline::flops};
}

Checker ChainsProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Allowance, const std::stop_token& stop) {
    const auto compare = [&](Comparison& comparison, Index i) {
      comparison.add(i, arrays[output].at(i), arrays[input].at(i) + steps);
    };
    return compare_each(count, 1 << 16, stop, compare).verdict("the count of steps");
  };
}

const Experiment& arithmetic_experiment() {
  static const Experiment experiment{
      .name = "arithmetic",
      .parameters = {choice("type", "Precision", "Single or double precision.", {"f32", "f64"}),
                     {.name = "batches", .initial = "1", .help = "Of 1,024 values.", .range = {1, 0x1p20}}},
      .make_problem = make_problem<ChainsProblem>};
  return experiment;
}

}  // namespace gx::arithmetic
