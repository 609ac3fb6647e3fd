// How a user's kernel is called, and how each textbook rung becomes one.
#include "compute/core/contract.h"

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {
namespace {

struct Solve {
  const char* rung;
  const char* preamble;
  /// $T stands for the type, and $INCLUSIVE for the mode.
  const char* body;
};

constexpr const char* threads = "#define THREADS 128  // a power of two, from 32 up\n";

constexpr const char* levels_in_cuda = R"(  static $T* partials[8];  // the first call allocates them
  for (int level = 0, count = n; count > THREADS; ++level) {
    count = (count + THREADS - 1) / THREADS;
    if (partials[level] == nullptr) cudaMalloc(&partials[level], count * sizeof($T));
  }
  reduce(in, out, partials, n, THREADS, nullptr);
)";

constexpr std::array<Solve, 7> in_cuda{{
    {"atomics", "", R"(  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  cudaMemsetAsync(out, 0, sizeof($T));
  reduce(in, out, n, min(4 * multiprocessors, n / block_size + 1), nullptr);
)"},
    {"tree", threads, levels_in_cuda},
    {"shuffles", threads, levels_in_cuda},
    {"hillis-steele", "", R"(  static $T* spare;  // the first call allocates it
  if (spare == nullptr) cudaMalloc(&spare, n * sizeof($T));
  scan(in, out, spare, n, n, /* inclusive */ $INCLUSIVE, nullptr, [](const char*, int64_t) {});
)"},
    {"blelloch", "",
     R"(  scan(in, out, n, n, /* inclusive */ $INCLUSIVE, nullptr, [](const char*, int64_t) {});
)"},
    {"reduce-then-scan", "#define THREADS 256\n", R"(  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  const int64_t blocks = 16 * multiprocessors;  // enough to fill the GPU
  const int64_t tile = THREADS * items;
  const int64_t chunk = (n + tile * blocks - 1) / (tile * blocks) * tile;
  static $T* totals;  // the first call allocates them
  if (totals == nullptr) cudaMalloc(&totals, blocks * sizeof($T));
  scan(in, out, totals, n, chunk, /* inclusive */ $INCLUSIVE, THREADS, nullptr);
)"},
    {"bitonic", "", R"(  static uint32_t* origins;  // the first call allocates them
  if (origins == nullptr) cudaMalloc(&origins, n * sizeof(uint32_t));
  sort(in, out, origins, n, n, nullptr, [](const char*, int64_t) {});
)"},
}};

constexpr const char* in_groups = R"(#define THREADS 256
const auto in_groups = [](const char* kernel, long items, auto... arguments) {
  launch(kernel, items, THREADS, arguments...);
};
)";

constexpr const char* one_level = R"(#define THREADS 128  // a power of two, up to GROUP_SIZE
const auto one_level = [](long groups, auto... arguments) {
  launch("reduce_level", groups * THREADS, THREADS, arguments...);
};
)";

constexpr std::array<Solve, 7> in_opencl{{
    {"atomics", "#define THREADS 256\n",
     R"(  const long groups = compute_units() < 16 ? 64 : 4 * compute_units();
  launch("start_total", 1, 1, out);
  launch("reduce_atomically", groups * THREADS, THREADS, in, out, 0L, long{n});
)"},
    {"tree", one_level, R"(  static Buffer partials[32];  // the first call allocates them
  for (int level = 0, count = n; count > THREADS; ++level) {
    count = (count + THREADS - 1) / THREADS;
    if (partials[level] == Buffer()) partials[level] = scratch(count * sizeof($T));
  }
  reduce(in, out, partials, n, THREADS, one_level);
)"},
    {"long-stretches", R"(const auto one_level = [](long groups, auto... arguments) {
  launch("reduce_level", groups * GROUP_SIZE, GROUP_SIZE, arguments...);
};
)",
     R"(  const long groups = 16 * compute_units();  // enough to fill the device
  const long tile = 8 * GROUP_SIZE;
  static const Buffer partials = scratch(groups * sizeof($T));
  reduce(in, out, &partials, n, (n + tile * groups - 1) / (tile * groups) * tile, one_level);
)"},
    {"hillis-steele", in_groups, R"(  static const Buffer spare = scratch(n * sizeof($T));
  scan(in, out, spare, n, n, /* inclusive */ $INCLUSIVE, in_groups, [](const char*, long) {});
)"},
    {"blelloch", in_groups,
     R"(  scan(in, out, n, n, /* inclusive */ $INCLUSIVE, in_groups, [](const char*, long) {});
)"},
    {"reduce-then-scan", "", R"(  const long groups = 16 * compute_units();  // enough to fill the device
  const long chunk = (n + TILE * groups - 1) / (TILE * groups) * TILE;
  static const Buffer totals = scratch(groups * sizeof($T));
  scan(in, out, totals, n, chunk, /* chained */ true, /* inclusive */ $INCLUSIVE, GROUP_SIZE,
       [](const char* kernel, long items, auto... arguments) { launch(kernel, items, GROUP_SIZE, arguments...); });
)"},
    {"bitonic", in_groups, R"(  static const Buffer origins = scratch(n * sizeof(unsigned));
  sort(in, out, origins, n, n, in_groups, [](const char*, long) {});
)"},
}};

std::string refusal_of(const ArrayProblem& problem) {
  const auto* combining = dynamic_cast<const CombineProblem*>(&problem);
  const auto* sorting = dynamic_cast<const SortProblem*>(&problem);
  if (problem.scope != Scope::device) return "takes only scope=device";
  if (problem.count < 1 || problem.count > INT32_MAX) return "takes from 1 to 2^31 - 1 values";
  if (combining != nullptr && combining->operation == Operation::argmax)
    return "gives a value, and so takes no op=argmax";
  if (combining != nullptr && combining->initial)
    return "takes no initial value, since solve(in, out, n) has no argument for it; leave initial out";
  if (sorting != nullptr && sorting->payload) return "sorts keys alone, and so takes no payload";
  return sorting != nullptr && sorting->pairs ? "takes only pairs=false" : "";
}

Call call_for(const Problem& any) {
  const auto& problem = dynamic_cast<const ArrayProblem&>(any);
  const std::string type = type_in_source(problem.type);
  return {.arguments = {{"const " + type + "*", "in", Call::Slot{ArrayProblem::input}},
                        {type + "*", "out", Call::Slot{ArrayProblem::output}},
                        {"int", "n", problem.count}},
          .items_in_words = "n",
          .allowance = {.sum_depth = problem.count},
          .refusal = refusal_of(problem)};
}

std::string task_of(const Problem& problem) {
  const auto* combining = dynamic_cast<const CombineProblem*>(&problem);
  if (combining == nullptr) {
    return std::string("// Write the n keys of `in` to `out`, the ") +
           (dynamic_cast<const SortProblem&>(problem).descending ? "largest" : "smallest") + " first.\n";
  }
  const std::string operation = name_of(combining->operation);
  if (!combining->is_scan)
    return "// Write the " + operation + " of the n values of `in` to out[0], which starts as junk.\n";
  return "// For each i below n, write to out[i] the " + operation + " of in[0] to in[i" +
         (combining->inclusive ? "" : " - 1") + "].\n";
}

StarterParts starter_for(const Problem& any, Backend backend, const std::string& rung) {
  if (rung.empty()) return {task_of(any)};
  const auto* combining = dynamic_cast<const CombineProblem*>(&any);
  if (combining != nullptr ? combining->operation != Operation::sum
                           : dynamic_cast<const SortProblem&>(any).descending)
    throw Unsupported("a copy of a rung starts as a sum, or a sort upwards; change its operator afterwards");
  const ElementType element = dynamic_cast<const ArrayProblem&>(any).type;
  const std::string type = type_in_source(element, backend);
  const Solve& solve =
      *std::ranges::find(backend == Backend::opencl ? in_opencl : in_cuda, rung, &Solve::rung);
  const bool inclusive = combining != nullptr && combining->inclusive;
  StarterParts parts{
      .preamble = solve.preamble,
      .body = replaced(replaced(solve.body, "$T", type), "$INCLUSIVE", inclusive ? "true" : "false")};
  for (const std::string before :
       {"typedef float", "= float;", "static float", "__ float", "(float", ", float"})
    parts.replacements.emplace_back(before, replaced(before, "float", type));
  // That is a parameter's name, which a constant cannot have if it is to be swept.
  parts.replacements.emplace_back("block_size", "block_threads");
  parts.body = replaced(parts.body, "block_size", "block_threads");
  if (element == ElementType::i64)
    parts.replacements.emplace_back("atomicAdd(total", "atomicAdd((unsigned long long*)total");
  if (size_of(element) == 8) {
    parts.replacements.insert(
        parts.replacements.end(),
        {{"typedef uint Word;",
          "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\ntypedef ulong Word;"},
         {"atomic_cmpxchg", "atom_cmpxchg"},
         {"atomic_add(", "atom_add("}});
  }
  return parts;
}

}  // namespace

const Contract& primitives_contract() {
  static const Contract contract{call_for,
                                 starter_for,
                                 {{"n", "1000"}, {"distribution", "digits"}},
                                 each("n", {"1", "2", "31", "33", "255", "256", "257", "1001", "1024", "1025",
                                            "4097", "70001", "2^20+3"})};
  return contract;
}

}  // namespace gx::primitives
