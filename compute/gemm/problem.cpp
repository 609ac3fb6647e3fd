#include "compute/gemm/problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"

namespace gx::gemm {
namespace {

std::optional<Array> given_matrix(const Parameters& parameters, const char* name) {
  if (!parameters.has(name)) return std::nullopt;
  return parameters.data_as(name, ElementType::f32);
}

void derive_sizes(Parameters& parameters, const std::optional<Array>& a, const std::optional<Array>& b) {
  if (a && b && a->columns() != b->rows()) {
    throw InputError(fmt::format("a is {}×{} and b is {}×{}, but b needs as many rows as a has columns",
                                 a->rows(), a->columns(), b->rows(), b->columns()),
                     "b");
  }
  if (parameters.has("size")) {
    if (a || b) throw InputError("size cannot go with a or b, which set the sizes; leave size out", "size");
    for (const char* name : {"m", "n", "k"}) parameters.derive(name, parameters.integer("size"), "size");
  }
  if (a) {
    parameters.derive("m", a->rows(), "a");
    parameters.derive("k", a->columns(), "a");
  }
  if (b) {
    parameters.derive("k", b->rows(), "b");
    parameters.derive("n", b->columns(), "b");
  }
  if (a && b) parameters.drop({"distribution", "seed"});
}

}  // namespace

GemmProblem::GemmProblem(Parameters& parameters)
    : given_a(given_matrix(parameters, "a")),
      given_b(given_matrix(parameters, "b")),
      distribution(parameters.choice<Distribution>("distribution")),
      seed(parameters.integer("seed")) {
  derive_sizes(parameters, given_a, given_b);
  a = {parameters.integer("m"), parameters.integer("k"), parameters.choice<Layout>("layout_a")};
  b = {parameters.integer("k"), parameters.integer("n"), parameters.choice<Layout>("layout_b")};
  c = {a.rows, b.columns, parameters.choice<Layout>("layout_c")};
  call = blas_call(a, b, c);
}

std::string GemmProblem::title() const {
  return fmt::format("C = A · B, {}×{} by {}×{} in f32", a.rows, a.columns, b.rows, b.columns);
}

std::vector<BufferSpec> GemmProblem::buffers() const {
  // A seed gives the same matrix as written, whichever way it is stored.
  const auto input = [this](const Matrix& matrix, const std::optional<Array>& given, Index stream) {
    const auto make = [=, this](const std::stop_token& stop) {
      const Array written = given ? *given
                                  : generate(ElementType::f32, {matrix.rows, matrix.columns}, distribution,
                                             Random(seed, stream), stop);
      return (matrix.layout == Layout::row ? written : written.transposed()).reshaped({matrix.size()});
    };
    return BufferSpec{.shape = {matrix.size()}, .make = make};
  };
  return {input(a, given_a, 0), input(b, given_b, 1), {.shape = {c.size()}, .overview = true}};
}

Cost GemmProblem::cost() const {
  return {.bytes = static_cast<double>(sizeof(float) * (a.size() + b.size() + c.size())),
          .flops = call.flops_per_column() * static_cast<double>(call.n),
          .items = static_cast<double>(c.size()),
          .item_rate = "elements/s",
          .headline = Cost::Headline::flops};
}

std::vector<Output> GemmProblem::outputs(const Arrays& arrays) const {
  const auto as_written = [c = c, memory = arrays[slot_c]] {
    return c.layout == Layout::row ? memory.reshaped({c.rows, c.columns})
                                   : memory.reshaped({c.columns, c.rows}).transposed();
  };
  Fields arguments{{"transa", call.transpose_first ? "T" : "N"},
                   {"transb", call.transpose_second ? "T" : "N"},
                   {"m", call.m},
                   {"n", call.n},
                   {"k", call.k},
                   {"alpha", 1.0},
                   {"a", call.swapped ? "B" : "A"},
                   {"lda", call.lda},
                   {"b", call.swapped ? "A" : "B"},
                   {"ldb", call.ldb},
                   {"beta", 0.0},
                   {"ldc", call.ldc}};
  return {{"c", c.size(), as_written},
          array_output("memory", arrays[slot_c]),
          {"call", std::ssize(arguments), [arguments] { return arguments; }}};
}

}  // namespace gx::gemm
