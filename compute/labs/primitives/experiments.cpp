#include "compute/core/combinations.h"
#include "compute/core/parameter_specs.h"
#include "compute/labs/primitives/histogram_problem.h"

namespace gx::primitives {
namespace {

ParameterSpec operator_parameter(std::vector<std::string> operations) {
  return choice(
      "op", "Operator",
      "Any associative operator can run in parallel. Integers wrap, and a NaN wins every comparison.",
      std::move(operations));
}

ParameterSpec initial_parameter() {
  return real_parameter("initial", "Initial value",
                        "What each segment starts from, as if it stood before the first value. Left out, it "
                        "is the operator's identity.",
                        {.range = {-HUGE_VAL, HUGE_VAL}, .slider = {-100, 100}});
}

ParameterSpec payload_parameter() {
  return {
      .name = "payload",
      .label = "Payload",
      .kind = ParameterKind::list,
      .help =
          "A number of your own for each key, which moves with it. It has its own type, and sets pairs=true.",
      .replaces = {"n"},
      .resets = {"pairs"},
      .section = advanced};
}

ParameterSpec algorithm_parameter(std::vector<std::string> algorithms) {
  return under(advanced, choice("algorithm", "CUB algorithm",
                                "How CUB's block-scope kernel combines its threads. Other kernels ignore it.",
                                std::move(algorithms)));
}

/// The input, and then the experiment's `own` parameters.
std::vector<ParameterSpec> input_parameters(const std::vector<ParameterSpec>& own, double longest) {
  std::vector<ParameterSpec> specs{
      {.name = "values",
       .label = "Values",
       .kind = ParameterKind::list,
       .help = "Your own input, with commas or spaces between the numbers. It sets the length.",
       .replaces = {"n", "distribution", "seed"}},
      size_parameter("n", "Length", "How many values to generate.",
                     {.initial = "16", .unit = "elements", .range = {0, longest}, .slider = {1, 0x1p28}}),
      distribution_parameter(),
      choice("type", "Type",
             "Signed, unsigned or floating point, and its width in bits. Your own values choose one that "
             "keeps them.",
             {"i32", "u32", "i64", "f32", "f64"})};
  specs.back().initial = "f32";
  specs.insert(specs.end(), own.begin(), own.end());
  return specs;
}

/// The same, and then the scope and its sizes.
std::vector<ParameterSpec> parameters(const std::vector<ParameterSpec>& own, double longest,
                                      double most_items) {
  std::vector<ParameterSpec> specs = input_parameters(own, longest);
  specs.insert(
      specs.end(),
      {choice("scope", "Scope",
              "Who shares one problem: the whole device, each block, or each warp of 32 threads.",
              {"device", "block", "warp"}),
       {.name = "block_size",
        .label = "Threads in a block",
        .initial = "128",
        .help = "At device scope, only the simpler reductions follow it.",
        .choices = {"32", "64", "128", "256", "512", "1024"}},
       integer_parameter("items_per_thread", "Items for each thread",
                         "At block or warp scope, a segment is this many items for each of its threads.",
                         {.initial = "1", .range = {1, most_items}, .slider = {1, most_items}}),
       seed_parameter()});
  return specs;
}

Settings typed(const char* values, Settings settings = {}) {
  settings.insert({{"values", values}, {"type", "i32"}, {"distribution", "digits"}});
  return settings;
}

Settings digits(const char* n, Settings settings = {}) {
  settings.insert({{"n", n}, {"type", "i32"}, {"distribution", "digits"}});
  return settings;
}

constexpr const char* one_to_eight = "1, 2, 3, 4, 5, 6, 7, 8";

ReportSizes report_sizes(std::vector<Settings> further = {}) {
  return {.quick = {{"n", "2^20"}},
          .cpu = {{"n", "2^24"}},
          .gpu = {{"n", "2^28"}},
          .size = "n",
          .sweep = "2^10..{}:x4",
          .further = std::move(further)};
}

/// One short of each boundary, on it, and one past it.
SettingsList around(const std::vector<Index>& boundaries) {
  SettingsList cases;
  for (const Index boundary : boundaries) {
    for (const Index n : {boundary - 1, boundary, boundary + 1}) cases.push_back({{"n", std::to_string(n)}});
  }
  return cases;
}

SettingsList types() { return each("type", {"i32", "u32", "i64", "f32", "f64"}); }

/// What every type and operator gets: a little of each scope, and the special floats.
SettingsList for_each_variant(const SettingsList& variants) {
  const SettingsList scopes = each("scope", {"device", "block", "warp"});
  const SettingsList inputs = each("n", {"0", "1", "1001"}) + each("values", {"3,9,2,9,2,0,5"});
  const SettingsList special = each("values", {"1,nan,3,nan", "-inf,-inf", "2,inf,-1", "0,-0,-0,0,-1,-0"});
  return types() * variants * (scopes * inputs + each("n", {"70001"})) +
         each("type", {"f32", "f64"}) * variants * scopes * special;
}

/// Every warp, block and tile of any kernel, for elements of four bytes and of eight.
SettingsList boundaries() {
  const SettingsList tiles =
      around({32, 128, 256, 1024, 2016, 2048, 2816, 3968, 4096, 6144, 8192, 8704, 12288, 16384, 65536});
  return each("type", {"i32", "i64"}) * tiles + SettingsList{{{"type", "f32"}, {"n", "2^20+3"}}};
}

SettingsList block_shapes(const SettingsList& variants) {
  SettingsList cases;
  for (const int threads : {32, 64, 128, 256, 512, 1024}) {
    for (const int items : {1, 3, std::min(16, 4096 / threads)}) {
      const SettingsList shape{{{"type", "i32"},
                                {"block_size", std::to_string(threads)},
                                {"items_per_thread", std::to_string(items)}}};
      cases = cases + shape * around({Index{2} * threads * items}) *
                          (each("scope", {"block"}) * variants + each("scope", {"warp"}));
    }
  }
  return cases;
}

/// Long enough for every kernel's largest arrangement: several levels, and look-back past its window.
SettingsList long_inputs() {
  return {{{"type", "f32"}, {"n", "2^22+3"}}, {{"type", "i64"}, {"n", "2^21+5"}}};
}

/// 3 is no operator's identity, and lies among the digits, so that it sometimes wins a min or a max.
SettingsList initial_values() {
  const SettingsList digits{{{"initial", "3"}, {"distribution", "digits"}, {"n", "70"}}};
  return digits * (types() + each("type", {"i32"}) * each("op", {"product", "min", "max"}) *
                                 each("scope", {"device", "block", "warp"})) +
         each("initial", {"-2.5"}) * (each("n", {"0", "1", "70001"}) + each("values", {"1,nan,3"}));
}

SettingsList reduce_cases() {
  return for_each_variant(each("op", {"sum", "product", "min", "max", "argmax"})) + boundaries() +
         long_inputs() + initial_values() +
         block_shapes(each("algorithm", {"warp_reductions", "raking", "raking_commutative_only"}));
}

SettingsList scan_cases() {
  const SettingsList modes = each("mode", {"exclusive", "inclusive"});
  return for_each_variant(each("op", {"sum", "product", "min", "max"}) * modes) +
         (boundaries() + long_inputs() + initial_values()) * modes +
         block_shapes(each("algorithm", {"raking", "raking_memoize", "warp_scans"}));
}

SettingsList sort_cases() {
  const SettingsList pairs = each("pairs", {"false", "true"});
  const SettingsList variants = each("order", {"ascending", "descending"}) * pairs;
  const SettingsList extremes{
      {{"type", "i32"}, {"values", "2147483647,-2147483648,0,2147483647,-2147483648"}}};
  std::string long_payload = "0";  // for more than one block
  for (int i = 1; i < 300; ++i) long_payload += "," + std::to_string(i * i);
  const SettingsList payloads =
      each("payload", {"7", "0.5,nan,-0,1e300", "9007199254740993,-1,2", long_payload});
  return for_each_variant(variants) + payloads * each("scope", {"device", "block", "warp"}) +
         boundaries() * pairs + block_shapes(variants) +
         extremes * variants * each("scope", {"device", "block", "warp"}) +
         types() * variants * SettingsList{{{"n", "20011"}, {"distribution", "digits"}}};
}

SettingsList histogram_cases() {
  const SettingsList inputs = each("n", {"0", "1", "1001"}) + each("values", {"3,9,2,9,2,0,5"});
  // CUB keeps up to 256 bins in shared memory, and our blocks 4,096.
  const SettingsList bins = each("bins", {"1", "7", "256", "257", "4095", "4096", "4097", "70001"});
  const SettingsList limits{{{"lower", "2"}, {"upper", "7"}},
                            {{"lower", "-0.5"}, {"upper", "9.5"}},
                            {{"lower", "20"}, {"upper", "30"}},
                            {{"lower", "-4e18"}, {"upper", "4e18"}}};
  const SettingsList special =
      each("values", {"1,nan,inf,-inf,0,-0", "nan", "0.1,0.2,0.3,0.7,0.9", "-1,-1e-30,0.99999994"});
  // Every 49th value is on an edge, and 49 * (1 / 49) is less than 1 in f64.
  const SettingsList on_edges{
      {{"n", "980"}, {"distribution", "ramp"}, {"bins", "20"}, {"lower", "0"}, {"upper", "980"}}};
  const SettingsList all_equal =
      SettingsList{{{"n", "3001"}, {"distribution", "ones"}}} * each("bins", {"1", "10", "70001"});
  return types() * (inputs + on_edges + limits * SettingsList{{{"n", "300"}, {"distribution", "digits"}}}) +
         each("type", {"i32", "f32"}) * (each("n", {"2003"}) * bins + around({256}) + all_equal +
                                         each("n", {"2^20+3"}) * each("bins", {"100", "2^16"})) +
         each("type", {"f32", "f64"}) * special *
             SettingsList{{{"bins", "8"}}, {{"lower", "-1"}, {"upper", "1"}}};
}

ParameterSpec limit_parameter(const char* name, const char* label, const char* help) {
  constexpr double widest = HistogramProblem::widest_float_limit;
  return real_parameter(name, label, help, {.range = {-widest, widest}, .slider = {-10, 10}});
}

}  // namespace

Experiment reduce_experiment() {
  return {.name = "reduce",
          .label = "Reduce",
          .lab = "Primitives",
          .summary = "Combines an array into one value, or into one for each block or warp.",
          .parameters =
              parameters({operator_parameter({"sum", "product", "min", "max", "argmax"}), initial_parameter(),
                          algorithm_parameter({"warp_reductions", "raking", "raking_commutative_only"})},
                         0x1p36, 32),
          .presets = {{"Sum of 1 to 8", typed(one_to_eight)},
                      {"Product of 1 to 8", typed(one_to_eight, {{"op", "product"}})},
                      {"The first maximum", typed("3, 9, 2, 7, 9, 4, 1, 6", {{"op", "argmax"}})},
                      {"Step by step: a tree", digits("16"), "steps", "tree"},
                      {"A sum for each warp", digits("112", {{"scope", "warp"}, {"block_size", "64"}})},
                      {"A sum for each block", digits("1000", {{"scope", "block"}})},
                      {"A million floats", {{"n", "2^20"}, {"distribution", "normal"}}},
                      {"268 million, for a GPU", {{"n", "2^28"}}}},
          .make_problem = make_problem<ReduceProblem>,
          .verification = reduce_cases(),
          .report = report_sizes(),
          .reference_source = "compute/labs/primitives/plain/reduce.h",
          .contract = &primitives_contract()};
}

Experiment scan_experiment() {
  return {.name = "scan",
          .label = "Scan",
          .lab = "Primitives",
          .summary = "Gives each position the combination of all the values before it.",
          .parameters = parameters(
              {operator_parameter({"sum", "product", "min", "max"}),
               choice("mode", "Mode", "Whether an output leaves out its own input, or includes it.",
                      {"exclusive", "inclusive"}),
               initial_parameter(), algorithm_parameter({"raking", "raking_memoize", "warp_scans"})},
              0x1p36, 32),
          .presets = {{"Exclusive sum of 1 to 8", typed(one_to_eight)},
                      {"Step by step: Hillis-Steele", digits("16", {{"mode", "inclusive"}}), "steps",
                       "hillis-steele"},
                      {"Step by step: Blelloch", typed(one_to_eight), "steps", "blelloch"},
                      {"Each warp on its own", digits("112", {{"scope", "warp"}, {"block_size", "64"}})},
                      {"Each block on its own", digits("1000", {{"scope", "block"}})},
                      {"Running maximum",
                       typed("2, 1, 4, 3, 3, 6, 2, 5, 7, 1, 9, 4", {{"op", "max"}, {"mode", "inclusive"}})},
                      {"A random walk of floats", {{"n", "2^20"}, {"distribution", "normal"}}},
                      {"268 million, for a GPU", {{"n", "2^28"}}}},
          .make_problem = make_problem<ScanProblem>,
          .verification = scan_cases(),
          .report = report_sizes({{{"n", "2^28"}, {"type", "i32"}},
                                  {{"n", "2^27"}, {"type", "f64"}},
                                  {{"n", "2^27"}, {"type", "i64"}}}),
          .reference_source = "compute/labs/primitives/plain/scan.h",
          .contract = &primitives_contract()};
}

Experiment sort_experiment() {
  const char* shuffled = "5, 2, 8, 3, 5, 1, 7, 2";
  return {
      .name = "sort",
      .label = "Sort",
      .lab = "Primitives",
      .summary = "Puts keys in order, and keeps equal ones in the order that they came in.",
      .parameters =
          parameters({choice("order", "Order", "Equal keys keep their input order either way.",
                             {"ascending", "descending"}),
                      choice("pairs", "With positions",
                             "Whether each key carries its position in the input along.", {"false", "true"}),
                      payload_parameter()},
                     0x1p32 - 1, 16),
      .presets = {{"Eight keys and their positions", typed(shuffled, {{"pairs", "true"}})},
                  {"Step by step: bitonic", typed(shuffled), "steps", "bitonic"},
                  {"Each warp on its own", {{"n", "112"}, {"scope", "warp"}, {"block_size", "64"}}},
                  {"Each block on its own", {{"n", "2000"}, {"scope", "block"}, {"items_per_thread", "4"}}},
                  {"Few distinct keys", digits("4096", {{"pairs", "true"}})},
                  {"67 million, for a GPU", {{"n", "2^26"}, {"type", "u32"}}},
                  {"Keys with a payload", typed(shuffled, {{"payload", "1.5, 4, 2.5, 6, 3, 0.5, 5, 7"}})}},
      .make_problem = make_problem<SortProblem>,
      .verification = sort_cases(),
      .report = {.quick = {{"n", "2^16"}, {"type", "u32"}},
                 .cpu = {{"n", "2^20"}, {"type", "u32"}},
                 .gpu = {{"n", "2^26"}, {"type", "u32"}},
                 .size = "n",
                 .sweep = "2^10..{}:x4",
                 .further = {{{"n", "2^26"}, {"type", "f32"}},
                             {{"n", "2^25"}, {"type", "i64"}},
                             {{"n", "2^26"}, {"type", "u32"}, {"pairs", "true"}}}},
      .reference_source = "compute/labs/primitives/plain/sort.h",
      .contract = &primitives_contract()};
}

Experiment histogram_experiment() {
  const auto bell_of = [](const char* n) {
    return Settings{{"n", n}, {"type", "i32"}, {"distribution", "normal"}, {"bins", "200"}};
  };
  const char* sixteen = "3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 4, 0";
  return {.name = "histogram",
          .label = "Histogram",
          .lab = "Primitives",
          .summary = "Counts how many values fall in each of a row of equal bins.",
          .parameters = input_parameters(
              {size_parameter("bins", "Bins", "How many equal parts the range is cut into.",
                              {.initial = "10", .range = {1, 0x1p18}, .slider = {1, 0x1p16}}),
               limit_parameter("lower", "Lower limit",
                               "Where the first bin begins. Smaller values are not counted. Left out, it "
                               "follows the values."),
               limit_parameter("upper", "Upper limit",
                               "Where the last bin ends. It is not included: only smaller values are "
                               "counted. Left out, it follows the values."),
               seed_parameter()},
              0x1p32 - 1),
          .presets = {{"Sixteen digits in five bins", typed(sixteen, {{"bins", "5"}})},
                      {"Values outside the range",
                       typed(sixteen, {{"bins", "3"}, {"lower", "2"}, {"upper", "8"}})},
                      {"A bell curve", {{"n", "2^20"}, {"distribution", "normal"}, {"bins", "64"}}},
                      {"Every thread wants one bin", {{"n", "2^20"}, {"distribution", "ones"}}},
                      {"More bins than shared memory holds",
                       {{"n", "2^22"}, {"distribution", "normal"}, {"bins", "2^16"}}},
                      {"268 million, for a GPU", bell_of("2^28")}},
          .make_problem = make_problem<HistogramProblem>,
          .verification = histogram_cases(),
          .report = {.quick = bell_of("2^18"),
                     .cpu = bell_of("2^24"),
                     .gpu = bell_of("2^28"),
                     .size = "n",
                     .sweep = "2^10..{}:x4"},
          .reference_source = "compute/labs/primitives/plain/histogram.h"};
}

}  // namespace gx::primitives
