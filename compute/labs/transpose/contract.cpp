// How a user's kernel is called, and how each textbook rung becomes one.
#include "compute/core/contract.h"

#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

Call call_for(const Problem& any) {
  const auto& problem = dynamic_cast<const TransposeProblem&>(any);
  const std::string type = type_in_source(problem.type);
  return {.arguments = {{"const " + type + "*", "in", Call::Slot{TransposeProblem::input}},
                        {type + "*", "out", Call::Slot{TransposeProblem::output}},
                        {"int", "rows", Index{problem.rows}},
                        {"int", "columns", Index{problem.columns}}},
          .items_in_words = "(long)rows * columns"};
}

StarterParts starter_for(const Problem& problem, Backend backend, const std::string& rung) {
  StarterParts parts{.task =
                         "// `in` is rows × columns. Write its transpose to `out`, which is columns × rows. "
                         "Both are row-major.\n",
                     .body = "  transpose(in, out, rows, columns);\n"};
  if (backend != Backend::opencl) return parts;
  parts.replacements = {{"#define T float",
                         "#define T " + type_in_source(dynamic_cast<const TransposeProblem&>(problem).type)}};
  parts.body = rung == "naive"
                   ? R"(  launch("naive_transpose", (long)rows * columns, 256, in, out, rows, columns);
)"
                   : R"(  const long tiles = long{(rows + SIDE - 1) / SIDE} * ((columns + SIDE - 1) / SIDE);
  launch("transpose_tiles", tiles * GROUP_SIZE, GROUP_SIZE, in, out, rows, columns);
)";
  return parts;
}

Settings shape(const char* rows, const char* columns) { return {{"rows", rows}, {"columns", columns}}; }

}  // namespace

const Contract& transpose_contract() {
  static const Contract contract{
      call_for,
      starter_for,
      shape("64", "64"),
      {shape("1", "1"), shape("1", "257"), shape("300", "1"), shape("31", "33"), shape("64", "128"),
       shape("65", "191"), shape("3", "70001"), shape("1001", "777")}};
  return contract;
}

}  // namespace gx::transpose
