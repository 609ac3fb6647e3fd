#include "ui/lessons/facts.h"

#include <set>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/exercises/named_counts.h"
#include "compute/io/settings.h"
#include "compute/io/text/numbers.h"
#include "ui/charts/record_labels.h"

namespace gx::ui {
namespace {

constexpr Index longest_quote = 32;

Finding element(const Array& array, Index index) {
  const double value = array.at(index);
  const bool whole = !is_float(array.type()) || (value == std::trunc(value) && std::abs(value) < 1e15);
  return {true, whole ? qt(format_count(value)).replace('-', u'−') : short_number(value, 4), value};
}

Finding find_in_array(const Array& array, const std::vector<std::string>& place) {
  if (place.empty() && array.size() != 1) {
    QString text;
    for (Index i = 0; i < std::min(array.size(), longest_quote); ++i) {
      const bool starts_row = array.shape().size() > 1 && i % array.columns() == 0;
      text += (i == 0 ? "" : starts_row ? "; " : " ") + element(array, i).text;
    }
    return {true, "[" + text + (array.size() > longest_quote ? " …]" : "]")};
  }
  if (!place.empty() && place.size() != array.shape().size())
    return {.text = qt("it takes " + counted(static_cast<double>(array.shape().size()), "position"))};
  Index offset = 0;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    const Index length = array.shape()[axis];
    const Index index = parse_digits(place[axis]).value_or(length);
    if (index >= length || index < -length) return {.text = qt("there is no element " + place[axis])};
    offset = offset * length + (index + length) % length;
  }
  return element(array, offset);
}

/// An output, whole if it is short. `place` picks an element by its indices, or a field by its name.
Finding find_output(const Result& result, const std::string& name, const std::vector<std::string>& place) {
  const std::vector<Output> outputs = result.outputs();
  const auto output = std::ranges::find(outputs, name, &Output::name);
  if (output == outputs.end()) return {.text = qt("there is no output " + name)};
  const OutputValue value = output->value();
  if (const auto* array = std::get_if<Array>(&value)) return find_in_array(*array, place);
  if (const auto* gaps = std::get_if<WithGaps>(&value)) return find_in_array(gaps->numbers, place);
  if (const auto* sentence = std::get_if<std::string>(&value)) return {true, qt(*sentence)};
  if (const auto* hex = std::get_if<Hex>(&value)) {
    const QByteArray bytes(hex->bytes.data<char>(), std::min(hex->bytes.size(), longest_quote / 2));
    return {true, QString(bytes.toHex()) + (bytes.size() < hex->bytes.size() ? "…" : "")};
  }
  if (const auto* fields = std::get_if<Fields>(&value); fields != nullptr && place.size() == 1) {
    const auto field = std::ranges::find(*fields, place.front(), &Fields::value_type::first);
    if (field == fields->end()) return {.text = qt(name + " has no " + place.front())};
    const std::string text = to_text(field->second);
    return {true, qt(text), parse_real(text).value_or(NAN)};
  }
  return {.text = qt(name + " cannot be quoted whole")};
}

Finding word(const std::string& text) { return {true, qt(text)}; }
Finding duration(double milliseconds) { return {true, qt(format_time(milliseconds)), milliseconds}; }
Finding amount(double value) { return {true, short_number(value, 2), value}; }
Finding share(double value) { return {true, qt(format_share(value)), value}; }

const std::map<std::string, Finding (*)(const Record&)>& run_facts() {
  static const std::map<std::string, Finding (*)(const Record&)> facts{
      {"time", [](const Record& run) { return duration(run.timing.kernel.median_ms); }},
      {"shortest", [](const Record& run) { return duration(run.timing.kernel.min_ms); }},
      {"transfers", [](const Record& run) { return duration(transfers_ms(run)); }},
      {"total", [](const Record& run) { return duration(run.timing.kernel.median_ms + transfers_ms(run)); }},
      {"spread", [](const Record& run) { return share(run.timing.kernel.spread()); }},
      {"samples",
       [](const Record& run) {
         const auto count = static_cast<double>(run.timing.kernel.samples);
         return Finding{true, qt(format_count(count)), count};
       }},
      {"rate",
       [](const Record& run) {
         const auto rate = run.per_second(run.headline_work().first);
         return rate ? Finding{true, qt(run.headline_rate()), *rate} : Finding{.text = "the run has no rate"};
       }},
      {"copy-share",
       [](const Record& run) {
         const auto part = run.share_of_copy();
         return part ? share(*part) : Finding{.text = "the run is not held against a copy"};
       }},
      {"error", [](const Record& run) { return amount(run.verdict.max_error); }},
      {"tolerance", [](const Record& run) { return amount(run.verdict.tolerance); }},
      {"kernel", [](const Record& run) { return word(run.kernel.name); }},
      {"device", [](const Record& run) { return word(run.device.name); }}};
  return facts;
}

bool is_of_result(const std::string& name) {
  return name.starts_with("out.") || name == "drift" || name == "rerun";
}

bool is_of_simulator(const std::string& name) {
  return name.starts_with("count.") || name == "finding" || name == "printed";
}

bool is_timed(const std::string& name) {
  static const std::set<std::string> names{"time",   "shortest", "transfers", "total",
                                           "spread", "samples",  "rate",      "copy-share"};
  return names.contains(name);
}

Term parse_term(const QString& text, const Experiment* experiment, FactSource source) {
  const std::vector<std::string> words = split(text.toStdString(), ' ');
  Term term{words.empty() ? "" : words.front(), {words.begin() + (words.empty() ? 0 : 1), words.end()}};
  if (is_of_simulator(term.name)) {
    if (source != FactSource::simulator)
      throw InputError(term.name + " needs \"device: sim\" or a code line");
    if (term.name.starts_with("count.")) count_named(term.name.substr(6));
    return term;
  }
  if (experiment == nullptr)
    throw InputError(unknown_name("fact", term.name, {"count.NAME", "finding", "printed"}));
  if (source == FactSource::simulator && is_timed(term.name))
    throw InputError("the simulator has no times, so it has no " + term.name);
  if (is_of_result(term.name)) {
    if (source == FactSource::chart)
      throw InputError("a chart keeps only timings, so it has no " + term.name);
    return term;
  }
  if (term.name.starts_with("param.")) {
    find_parameter(*experiment, term.name.substr(6));
  } else if (!run_facts().contains(term.name)) {
    std::vector<std::string> known{"out.NAME", "param.NAME", "count.NAME", "drift",
                                   "rerun",    "finding",    "printed"};
    for (const auto& fact : run_facts()) known.push_back(fact.first);
    throw InputError(unknown_name("fact", term.name, known));
  }
  // As a record spells it: 2^10 becomes 1024.
  for (std::string& filter : term.words) {
    const auto equals = filter.find('=');
    if (equals == std::string::npos) continue;
    const ParameterSpec& spec = find_parameter(*experiment, filter.substr(0, equals));
    filter = spec.name + "=" + to_text(parse_value(spec, filter.substr(equals + 1)));
  }
  return term;
}

bool matches(const Record& run, const std::string& filter) {
  if (const auto equals = filter.find('='); equals != std::string::npos)
    return run.parameter(filter.substr(0, equals)) == filter.substr(equals + 1);
  return KernelChoice(filter).admits(run.kernel) || filter == name_of(run.device.backend()) ||
         filter == name_of(run.timing.cache) || (filter == "gpu" && run.device.is_gpu);
}

/// The fastest run that passes every filter. A view's further runs come before its own, being measured.
const Record* run_for(const Term& term, const Evidence& evidence) {
  std::vector<const Record*> runs;
  for (const SharedRecord& record : evidence.records) runs.push_back(record.get());
  if (evidence.result && !term.words.empty()) {
    for (const Variant& variant : evidence.result->variants) {
      if (variant.result) runs.push_back(&variant.result->record);
    }
  }
  if (evidence.result && runs.empty()) runs.push_back(&evidence.result->record);
  std::erase_if(runs, [&](const Record* run) {
    return !std::ranges::all_of(term.words,
                                [run](const std::string& filter) { return matches(*run, filter); });
  });
  const auto rank = [](const Record* run) {
    return std::pair(!run->verdict.passed, run->timing.kernel.median_ms);
  };
  return runs.empty() ? nullptr : std::ranges::min(runs, {}, rank);
}

Finding find_in_result(const Term& term, const Result& result) try {
  if (!result.record.verdict.passed) return {.text = "the result was wrong"};
  if (term.name.starts_with("out.")) return find_output(result, term.name.substr(4), term.words);
  if (!result.drift) return {.text = "the view measures no drift here"};
  if (term.name == "rerun") return word(result.drift->changed_in_rerun == 0 ? "the same bits" : "other bits");
  return amount(result.drift->largest());
} catch (const LinkLost&) {
  return {.text = "the link to the other machine is lost"};
}

Finding find_in_simulation(const std::string& name, const Simulation& simulation,
                           const std::string& printed) {
  const gx::Finding* error = simulation.first_error();
  if (name == "finding" && error == nullptr) return word("no error");
  if (name == "finding")
    return word(error->kind == gx::Finding::Kind::compile ? "does not compile" : name_of(error->kind));
  if (name == "printed") {
    const QString text = qt(printed).simplified();
    return {true, text.size() > 4 * longest_quote ? text.left(4 * longest_quote) + " …" : text,
            parse_real(text.toStdString()).value_or(NAN)};
  }
  if (error != nullptr) return {.text = "the run has an error"};
  const auto count = static_cast<double>(count_named(name.substr(6))(simulation));
  return {true, qt(format_count(count)), count};
}

/// A word after the name picks the kernel that runs beside the step's.
Finding find_simulated(const Term& term, const Evidence& evidence) {
  if (evidence.program)
    return find_in_simulation(term.name, evidence.program->simulation, evidence.program->output);
  if (!evidence.result) return {.text = "nothing has run"};
  std::vector<SharedResult> results{evidence.result};
  for (const Variant& variant : evidence.result->variants) results.push_back(variant.result);
  for (const SharedResult& result : results) {
    if (result && result->simulation && (term.words.empty() || matches(result->record, term.words.front())))
      return find_in_simulation(term.name, *result->simulation, result->printed);
  }
  return {.text = qt("nothing ran that is " + listed(term.words, "and"))};
}

QString ratio_text(double ratio, int digits) {
  return (ratio >= 10 ? qt(format_count(std::round(ratio))) : short_number(ratio, ratio < 1 ? 2 : digits)) +
         "×";
}

/// From the quartiles. Where even those leave it open, there is no number.
Finding noisy_ratio(double ratio, const Statistics& above, const Statistics& below) {
  const double least = ratio * above.q1_ms / above.median_ms * below.median_ms / below.q3_ms;
  const double most = ratio * above.q3_ms / above.median_ms * below.median_ms / below.q1_ms;
  const QStringList ends{ratio_text(least, 2), ratio_text(most, 2)};
  if (!(most < 2 * least)) return {.text = "?×", .is_noisy = true};
  return {true, ends[0] == ends[1] ? "about " + ends[0] : ends.join(" to "), ratio, true};
}

Finding find_term(const Term& term, const Evidence& evidence) {
  if (is_of_simulator(term.name)) return find_simulated(term, evidence);
  if (is_of_result(term.name))
    return evidence.result ? find_in_result(term, *evidence.result) : Finding{.text = "nothing has run"};
  const Record* run = run_for(term, evidence);
  if (run == nullptr) return {.text = qt("nothing ran that is " + listed(term.words, "and"))};
  if (!run->verdict.passed) return {.text = "the result was wrong"};
  if (!term.name.starts_with("param.")) return run_facts().at(term.name)(*run);
  const std::string value = run->parameter(term.name.substr(6));
  if (value.empty()) return {.text = qt(term.name.substr(6) + " plays no part")};
  const auto whole = parse_digits(value);
  return {true, qt(whole ? format_count(static_cast<double>(*whole)) : value),
          parse_real(value).value_or(NAN)};
}

}  // namespace

const QRegularExpression& fact_pattern() {
  static const QRegularExpression pattern(R"(\{\{|\{([^{}]*)\}|\{)");
  return pattern;
}

Fact parse_fact(const std::string& text, const Experiment* experiment, FactSource source) {
  const QStringList parts = qt(text).split(QRegularExpression(" (/|vs) "));
  if (parts.size() > 2) throw InputError("a fact can set only two things against each other");
  Fact fact;
  for (const QString& part : parts) fact.terms.push_back(parse_term(part, experiment, source));
  if (parts.size() == 2) fact.kind = qt(text).contains(" / ") ? Fact::Kind::ratio : Fact::Kind::comparison;
  if (fact.kind == Fact::Kind::comparison && std::ranges::count(fact.terms, "time", &Term::name) != 2)
    throw InputError("vs compares two times, as in {time tuned vs time library}");
  return fact;
}

Finding find_fact(const Fact& fact, const Evidence& evidence) {
  std::vector<Finding> found;
  for (const Term& term : fact.terms) {
    if (!found.emplace_back(find_term(term, evidence)).found) return found.back();
  }
  if (fact.kind == Fact::Kind::single) return found.front();
  const double ratio = found[0].number / found[1].number;
  if (!std::isfinite(ratio)) return {.text = "these have no ratio"};
  if (!is_timed(fact.terms[0].name) || !is_timed(fact.terms[1].name))
    return {true, ratio_text(ratio, 3), ratio};
  const Record& first = *run_for(fact.terms[0], evidence);
  const Record& second = *run_for(fact.terms[1], evidence);
  if (fact.kind == Fact::Kind::comparison)
    return {true, qt(compare_times(first.timing.kernel, second.timing.kernel)), ratio};
  if (&first != &second && (first.doubts() + second.doubts()).find("noisy") != std::string::npos)
    return noisy_ratio(ratio, first.timing.kernel, second.timing.kernel);
  return {true, ratio_text(ratio, 3), ratio};
}

}  // namespace gx::ui
