#include "compute/labs/primitives/problem.h"

#include <fmt/format.h>

#include <tuple>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::primitives {
namespace {

constexpr std::array scope_names{"device", "block", "warp"};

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

/// Reduce, scan, sort and histogram each have parameters that the others lack.
bool is_set(const Parameters& parameters, std::string_view name) {
  return std::ranges::any_of(parameters.entries(),
                             [&](const auto& entry) { return entry.spec->name == name; }) &&
         parameters.has(name);
}

Array initial_of(const Parameters& parameters) {
  return Array::of(is_set(parameters, "initial") ? std::vector{parameters.real("initial")}
                                                 : std::vector<double>());
}

/// A bound on the size of every result, so that an integer type can be chosen that does not wrap.
long double largest_result(const Array& values, const Array& initial, const std::string& operation) {
  return visit_type(values.type(), [&]<class T>(T) {
    long double sum = 0;
    long double lowest = 0;
    long double highest = 0;
    long double product = 1;
    const auto take = [&](long double value) {
      lowest = std::min(lowest, sum += value);
      highest = std::max(highest, sum);
      if (product < 0x1p64) product *= std::max(1.0L, std::abs(value));
    };
    if (initial.size() > 0 && std::isfinite(initial.at(0))) take(initial.at(0));
    std::for_each_n(values.data<T>(), values.size(), take);
    return operation == "sum" ? highest - lowest : operation == "product" ? product : 0;
  });
}

/// The user's numbers keep their precision, and whole ones stay whole for as long as no result wraps.
ElementType settle_type(Parameters& parameters) {
  using enum ElementType;
  if (!parameters.has("values") || parameters.entry("type").given ||
      parameters.data("values").numbers.size() == 0)
    return type_named(parameters.word("type"));
  const Data& values = parameters.data("values");
  const ElementType own = values.numbers.type();
  std::vector types{own};
  if (!is_float(own)) {
    const Data initial = make_data(initial_of(parameters));
    const long double largest = largest_result(values.numbers, initial.numbers,
                                               is_set(parameters, "op") ? parameters.word("op") : "");
    types = {own == u32 || (own == i64 && values.typed) ? own : i32, i64, f64};
    std::erase_if(types, [&](ElementType type) {
      return type != f64 && largest >= (type == i32 ? 0x1p31 : type == u32 ? 0x1p32 : 0x1p63);
    });
    if (types.front() == f64) {
      const std::string overflow = "its " + parameters.word("op") + " may pass 2^63";
      if (!values.fits(f64))
        throw InputError(
            "values: " + overflow + "; give type=i64 to have it wrap, or type=f64 to have it rounded",
            "type");
      parameters.reading("values").notes.push_back(overflow + ", which no integer type holds");
    }
    std::erase_if(types, [&](ElementType type) { return !initial.fits(type); });
  }
  Parameters keys = parameters;  // a sort's payload has a type of its own
  if (is_set(keys, "payload")) keys.drop({"payload"});
  keys.infer_type(types);
  parameters.set("type", keys.word("type"));
  return type_named(parameters.word("type"));
}

double checked_initial(const Parameters& parameters, ElementType type) {
  if (parameters.word("op") == "argmax")
    throw InputError("op=argmax gives a position, and an initial value has none; leave initial out",
                     "initial");
  const double initial = parameters.real("initial");
  try {
    std::ignore = initial_of(parameters).converted(type);
  } catch (const InputError& error) {
    throw InputError(replaced(error.what(), "number 1", "initial") + "; change it or the type", "initial");
  }
  if (!is_float(type) && std::abs(initial) >= 0x1p53)
    throw InputError("initial would lose its last digits; for i64, keep its size below 2^53", "initial");
  return initial;
}

/// It is only moved, so it keeps every digit, whatever the keys' type.
Array settle_payload(Parameters& parameters) {
  const Data& data = parameters.data("payload");
  if (!data.rounded.empty())
    throw InputError("payload: no type here holds " + data.rounded + " exactly", "payload");
  if (parameters.has("values") && parameters.integer("n") != data.numbers.size()) {
    throw InputError(
        fmt::format("payload has {}, but values has {}; give one for each key",
                    counted(static_cast<double>(data.numbers.size()), "number"), parameters.integer("n")),
        "payload");
  }
  if (parameters.entry("pairs").given && parameters.word("pairs") == "false")
    throw InputError("a payload travels with the keys' positions, so it needs pairs=true", "pairs");
  parameters.derive("n", data.numbers.size(), "payload");
  parameters.set("pairs", "true");
  const ElementType own = data.numbers.type();
  const bool narrow =
      own == ElementType::u8 || (own == ElementType::i64 && !data.typed && data.fits(ElementType::i32));
  const ElementType type = narrow ? ElementType::i32 : own;
  parameters.reading("payload").type = name_of(type);
  return parameters.data_as("payload", type);
}

}  // namespace

std::string name_of(Operation operation) {
  constexpr std::array names{"sum", "product", "min", "max", "argmax"};
  return names.at(static_cast<std::size_t>(operation));
}

std::function<std::string(const Problem&)> only_at(Scope scope) {
  return [scope](const Problem& problem) -> std::string {
    if (dynamic_cast<const ArrayProblem&>(problem).scope == scope) return {};
    return fmt::format("runs at scope={} only", scope_names.at(static_cast<std::size_t>(scope)));
  };
}

ValuesProblem::ValuesProblem(Parameters& parameters)
    : type(settle_type(parameters)),
      distribution(parameters.choice<Distribution>("distribution")),
      seed(parameters.integer("seed")) {
  if (parameters.has("values")) {
    given = parameters.data_as("values", type);
    parameters.derive("n", given->size(), "values");
    parameters.drop({"distribution", "seed"});
  }
  count = parameters.integer("n");
}

BufferSpec ValuesProblem::input_buffer() const {
  const auto make = [this](const std::stop_token& stop) {
    return given ? *given : generate(type, {count}, distribution, Random(seed, 0), stop);
  };
  return {.type = type, .shape = {count}, .make = make, .overview = true};
}

std::string ValuesProblem::values_phrase() const {
  return counted(static_cast<double>(count), fmt::format("{} value", name_of(type)));
}

ArrayProblem::ArrayProblem(Parameters& parameters)
    : ValuesProblem(parameters),
      scope(parameters.choice<Scope>("scope")),
      block_size(static_cast<int>(parameters.integer("block_size"))),
      items_per_thread(static_cast<int>(parameters.integer("items_per_thread"))) {}

std::string ArrayProblem::input_phrase() const {
  if (scope == Scope::device) return values_phrase();
  return fmt::format("{}, {} to a {}", values_phrase(), format_count(static_cast<double>(segment())),
                     scope_names.at(static_cast<std::size_t>(scope)));
}

Cost ArrayProblem::cost() const {
  Index bytes = 0;
  for (const BufferSpec& spec : buffers()) bytes += spec.bytes();
  const bool is_sort = dynamic_cast<const SortProblem*>(this) != nullptr;
  return {.bytes = static_cast<double>(bytes),
          .flops = is_sort || !is_float(type) ? 0 : static_cast<double>(count),
          .items = static_cast<double>(count),
          .item_rate = is_sort ? "keys/s" : "elements/s",
          .headline = is_sort ? Cost::Headline::items : Cost::Headline::bytes};
}

CombineProblem::CombineProblem(Parameters& parameters)
    : ArrayProblem(parameters),
      operation(parameters.choice<Operation>("op")),
      algorithm(parameters.choice<int>("algorithm")) {
  if (scope != Scope::block) parameters.drop({"algorithm"});
  if (parameters.has("initial")) initial = checked_initial(parameters, type);
}

std::string CombineProblem::initial_phrase() const {
  return initial ? fmt::format(", starting from {}", *initial) : "";
}

std::vector<BufferSpec> CombineProblem::buffers() const {
  BufferSpec values = input_buffer();
  const bool overflows =
      !given && distribution == Distribution::digits && is_float(type) && std::min(count, segment()) > 32;
  if (operation == Operation::product && (input_is_noise() || overflows)) {
    values.make = [this](const std::stop_token& stop) {
      return random_factors(type, count, Random(seed, 0), stop);
    };
  }
  return {values, {.type = output_type(), .shape = {output_count()}, .overview = true}};
}

std::vector<Output> CombineProblem::outputs(const Arrays& arrays) const {
  Output result = array_output("result", arrays[output]);
  if (operation == Operation::argmax && count == 0 && scope == Scope::device)
    result.value = [] { return OutputValue(); };
  return {result};
}

std::string ReduceProblem::title() const {
  std::string name = name_of(operation);
  name[0] += 'A' - 'a';
  return fmt::format("{} of {}{}", name, input_phrase(), initial_phrase());
}

ScanProblem::ScanProblem(Parameters& parameters) : CombineProblem(parameters) {
  is_scan = true;
  inclusive = parameters.word("mode") == "inclusive";
}

std::string ScanProblem::title() const {
  return fmt::format("{} {} scan of {}{}", inclusive ? "Inclusive" : "Exclusive", name_of(operation),
                     input_phrase(), initial_phrase());
}

SortProblem::SortProblem(Parameters& parameters)
    : ArrayProblem(parameters),
      descending(parameters.word("order") == "descending"),
      pairs(parameters.word("pairs") == "true" || parameters.has("payload")) {
  if (parameters.has("payload")) {
    payload = settle_payload(parameters);
    count = payload->size();
  }
  if (scope == Scope::device || block_size * items_per_thread <= largest_block_sort) return;
  throw InputError(
      fmt::format("items_per_thread cannot be {} with block_size={}: a block sorts {} keys at most, so it "
                  "takes up to {}",
                  items_per_thread, block_size, largest_block_sort, largest_block_sort / block_size),
      "items_per_thread");
}

std::string SortProblem::title() const {
  return fmt::format("{} {} of {}", descending ? "Descending" : "Ascending", pairs ? "pair sort" : "sort",
                     input_phrase());
}

std::vector<BufferSpec> SortProblem::buffers() const {
  const Shape carried{pairs ? count : 0};
  const auto count_up = [carried](const std::stop_token& stop) {
    return tabulate<std::uint32_t>(carried, stop, [](Index i) { return i; });
  };
  std::vector<BufferSpec> specs{input_buffer(),
                                {.type = type, .shape = {count}, .overview = true},
                                {.type = ElementType::u32, .shape = carried, .make = count_up},
                                {.type = ElementType::u32, .shape = carried, .overview = true}};
  if (!payload) return specs;
  specs.push_back({.type = payload->type(),
                   .shape = {count},
                   .make = [own = *payload](const std::stop_token&) { return own; }});
  specs.push_back({.type = payload->type(), .shape = {count}, .overview = true});
  return specs;
}

std::vector<Output> SortProblem::outputs(const Arrays& arrays) const {
  std::vector<Output> outputs{array_output("result", arrays[output])};
  if (pairs) outputs.push_back(array_output("indices", arrays[indices]));
  if (payload) outputs.push_back(array_output("payload", arrays[payload_output]));
  return outputs;
}

}  // namespace gx::primitives
