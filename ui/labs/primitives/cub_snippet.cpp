#include "ui/labs/primitives/cub_snippet.h"

#include "compute/core/text.h"
#include "compute/labs/primitives/histogram_problem.h"
#include "ui/drawing/canvas.h"
#include "ui/drawing/qformat.h"

namespace gx::ui {
namespace {

using namespace primitives;

QString type_name(ElementType type) {
  constexpr std::array names{"uint8_t", "int32_t", "uint32_t", "int64_t", "float", "double"};
  return names.at(static_cast<std::size_t>(type));
}

/// CUB's routines for a sum take no initial value.
bool is_plain_sum(const CombineProblem& problem) {
  return problem.operation == Operation::sum && !problem.initial;
}

QString start_name(const CombineProblem& problem) { return problem.initial ? "initial" : "identity"; }

QString literal(double value, ElementType type) {
  if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
  return is_float(type) ? qformat("{}", value) : qformat("{:.0f}", value);
}

/// Defines `Op`, and `identity` or `initial`, where CUB has no shortcut.
QStringList operator_lines(const CombineProblem& problem) {
  const bool floats = is_float(problem.type);
  if (is_plain_sum(problem)) return {};
  if (problem.operation == Operation::argmax)
    return problem.scope == Scope::device
               ? QStringList{"// ArgMax has this form from CUDA 12.9. It has no rule for a NaN, so then we call Reduce."}
               : QStringList{"using Pair = cub::KeyValuePair<int, T>;  // an index and its value"};
  QString body = problem.operation == Operation::sum ? "a + b" : "a * b";
  QString identity = "1";
  if (problem.operation == Operation::min || problem.operation == Operation::max) {
    const bool min = problem.operation == Operation::min;
    body = min ? "b < a ? b : a" : "b > a ? b : a";
    identity = floats ? (min ? "INFINITY" : "-INFINITY")
                      : QString("cuda::std::numeric_limits<T>::%1()").arg(min ? "max" : "min");
  }
  return {
      QString("struct Op { __host__ __device__ T operator()(T a, T b) const { return %1; } };").arg(body),
      QString("constexpr T %1 = %2;")
          .arg(start_name(problem), problem.initial ? literal(*problem.initial, problem.type) : identity)};
}

/// Defines the edges, which CUB calls levels.
QStringList level_lines(const HistogramProblem& problem) {
  const QString levels =
      qformat("constexpr int levels = {};  // the edges: one more than the bins", problem.bins + 1);
  if (problem.divides_exactly())
    return {levels,
            qformat("constexpr int64_t lower = {:.0f}, upper = {:.0f};", problem.lower, problem.upper)};
  return {levels, qformat("const {}* edges;  // on the device. HistogramEven needs none, but may round.",
                          is_float(problem.type) ? "T" : "int64_t")};
}

/// The routine, and its arguments after the temporary storage.
std::pair<QString, QString> device_call(const ValuesProblem& any) {
  if (const auto* histogram = dynamic_cast<const HistogramProblem*>(&any)) {
    if (histogram->divides_exactly())
      return {"DeviceHistogram::HistogramEven", "in, counts, levels, lower, upper, n"};
    return {"DeviceHistogram::HistogramRange", "in, counts, levels, edges, n"};
  }
  if (const auto* sort = dynamic_cast<const SortProblem*>(&any)) {
    return {QString("DeviceRadixSort::Sort%1%2")
                .arg(sort->pairs ? "Pairs" : "Keys", sort->descending ? "Descending" : ""),
            sort->pairs ? "in, out, positions, indices, n" : "in, out, n"};
  }
  const auto& problem = dynamic_cast<const CombineProblem&>(any);
  const QString scan = problem.inclusive ? "DeviceScan::Inclusive" : "DeviceScan::Exclusive";
  if (problem.operation == Operation::argmax) return {"DeviceReduce::ArgMax", "in, out, index, n"};
  if (is_plain_sum(problem)) return {(problem.is_scan ? scan : "DeviceReduce::") + "Sum", "in, out, n"};
  if (!problem.is_scan) return {"DeviceReduce::Reduce", "in, out, n, Op(), " + start_name(problem)};
  if (problem.inclusive && !problem.initial) return {scan + "Scan", "in, out, Op(), n"};
  return {scan + (problem.inclusive ? "ScanInit" : "Scan"), "in, out, Op(), " + start_name(problem) + ", n"};
}

QStringList device_lines(const Result& result) {
  const auto& problem = result.problem<ValuesProblem>();
  const auto [routine, arguments] = device_call(problem);
  const bool ran = result.record.kernel.name.starts_with("cub");
  return {
      "// On the host. With no storage, the first call only says how much it needs.",
      QString("int64_t n = %1;").arg(problem.count),
      "size_t bytes = 0;",
      QString("cub::%1(nullptr, bytes, %2);").arg(routine, arguments),
      ran ? qt("// CUB asked for " + counted(static_cast<double>(result.record.scratch_bytes), "byte") +
               (routine.endsWith("ArgMax") ? " in this run, with room for the maximum." : " in this run."))
          : QString("// Run the cub kernel on a CUDA device to see how many bytes it asks for."),
      "void* storage;",
      "cudaMalloc(&storage, bytes);",
      "// The second call does the work. Keep the storage for the next one.",
      QString("cub::%1(storage, bytes, %2);").arg(routine, arguments)};
}

/// The collective's type, and the lines that call it through `collective`.
std::pair<QString, QStringList> sort_call(const SortProblem& problem) {
  const int items = problem.items_per_thread;
  const QString carried = problem.pairs ? ", uint32_t" : "";
  const QString arrays = problem.pairs ? "keys, positions" : "keys";
  QStringList lines{QString("T keys[%1]{};  // load this thread's keys").arg(items)};
  if (problem.pairs) lines << QString("uint32_t positions[%1]{};  // and where they came from").arg(items);
  if (problem.scope == Scope::block) {
    return {QString("BlockRadixSort<T, %1, %2%3>").arg(problem.block_size).arg(items).arg(carried),
            lines << QString("collective.Sort%1(%2);").arg(problem.descending ? "Descending" : "", arrays)};
  }
  return {QString("WarpMergeSort<T, %1, 32%2>").arg(items).arg(carried),
          lines << QString("collective.StableSort(%1, [](T a, T b) { return a %2 b; });")
                       .arg(arrays, problem.descending ? ">" : "<")};
}

std::pair<QString, QStringList> combine_call(const CombineProblem& problem, const QString& algorithm) {
  const bool sum = is_plain_sum(problem);
  const bool argmax = problem.operation == Operation::argmax;
  const QString element = argmax ? "Pair" : "T";
  const QString name = problem.is_scan ? "Scan" : "Reduce";
  const QString type = problem.scope == Scope::warp ? QString("Warp%1<%2>").arg(name, element)
                                                    : QString("Block%1<%2, %3, cub::BLOCK_%4_%5>")
                                                          .arg(name, element)
                                                          .arg(problem.block_size)
                                                          .arg(name.toUpper(), algorithm.toUpper());
  QStringList lines{
      element + " mine{};  // " +
      (problem.items_per_thread > 1 ? "combine this thread's items first" : "load this thread's item")};
  if (problem.initial && (!problem.is_scan || problem.inclusive)) {
    lines << QString("if (threadIdx.x%1 == 0) mine = Op()(initial, mine);")
                 .arg(problem.scope == Scope::warp ? " % 32" : "");
  }
  if (!problem.is_scan) {
    const QString call = sum ? "Sum(mine)" : QString("Reduce(mine, %1())").arg(argmax ? "cub::ArgMax" : "Op");
    return {type, lines << QString("mine = collective.%1;  // valid in %2 0 only")
                               .arg(call, problem.scope == Scope::warp ? "lane" : "thread")};
  }
  const QString rest = sum ? "" : (problem.inclusive ? ", Op()" : ", " + start_name(problem) + ", Op()");
  return {type, lines << QString("collective.%1%2(mine, mine%3);")
                             .arg(problem.inclusive ? "Inclusive" : "Exclusive", sum ? "Sum" : "Scan", rest)};
}

QStringList kernel_lines(const Result& result) {
  const auto& problem = result.problem<ArrayProblem>();
  const auto* sort = dynamic_cast<const SortProblem*>(&problem);
  const auto [type, calls] = sort != nullptr ? sort_call(*sort)
                                             : combine_call(result.problem<CombineProblem>(),
                                                            qt(result.setup.parameters.word("algorithm")));
  const bool warps = problem.scope == Scope::warp;
  return QStringList{
             QString("// Inside a kernel with %1 threads to a block. All of a %2's threads make the call.")
                 .arg(problem.block_size)
                 .arg(warps ? "warp" : "block"),
             "using Collective = cub::" + type + ";",
             warps ? QString("__shared__ Collective::TempStorage storage[%1];  // one for each warp")
                         .arg(problem.block_size / warp_size)
                   : QString("__shared__ Collective::TempStorage storage;"),
             warps ? "Collective collective(storage[threadIdx.x / 32]);"
                   : "Collective collective(storage);"} +
         calls;
}

}  // namespace

bool is_device_wide(const Result& result) {
  const auto* scoped = dynamic_cast<const ArrayProblem*>(result.setup.problem.get());
  return scoped == nullptr || scoped->scope == Scope::device;
}

QStringList cub_snippet(const Result& result) {
  const auto& problem = result.problem<ValuesProblem>();
  QStringList lines{QString("using T = %1;").arg(type_name(problem.type))};
  if (const auto* combine = dynamic_cast<const CombineProblem*>(&problem)) lines << operator_lines(*combine);
  if (const auto* histogram = dynamic_cast<const HistogramProblem*>(&problem))
    lines << level_lines(*histogram);
  lines << QString() << (is_device_wide(result) ? device_lines(result) : kernel_lines(result));
  if (const auto* sort = dynamic_cast<const SortProblem*>(&problem); sort != nullptr && sort->payload)
    lines << "// Then fetch each payload from its key's position. Or pass the payload in place of the "
             "positions.";
  return lines;
}

}  // namespace gx::ui
