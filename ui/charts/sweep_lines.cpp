#include "ui/charts/sweep_lines.h"

#include <ranges>

#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "ui/charts/record_labels.h"

namespace gx::ui {
namespace {

/// The runs that others are held against, and the shortest time among them for each problem.
class Yardstick {
 public:
  Yardstick(const Records& records, QString name, const std::function<bool(const Record&)>& counts,
            bool with_transfers = false)
      : name_(std::move(name)) {
    for (const SharedRecord& record : records) {
      if (!record->verdict.passed || !counts(*record)) continue;
      const double time = record->timing.kernel.median_ms + (with_transfers ? transfers_ms(*record) : 0);
      double& best = times_ms_.try_emplace(key_of(*record), time).first->second;
      best = std::min(best, time);
    }
  }

  [[nodiscard]] bool empty() const { return times_ms_.empty(); }
  [[nodiscard]] const QString& name() const { return name_; }
  [[nodiscard]] double time_ms(const Record& record) const {
    const auto found = times_ms_.find(key_of(record));
    return found == times_ms_.end() ? NAN : found->second;
  }

 private:
  static std::string key_of(const Record& record) {
    return name_of(record.timing.cache) + record.problem_key();
  }

  QString name_;
  std::map<std::string, double> times_ms_;
};

/// This machine's, or else a recorded one.
Yardstick cpu_in(const Records& records) {
  const auto on_cpu = [](const Record& record) { return record.device.backend() == Backend::cpu; };
  Yardstick here(records, "the CPU",
                 [&](const Record& record) { return on_cpu(record) && record.recording.empty(); });
  return here.empty() ? Yardstick(records, "the recorded CPU", on_cpu) : here;
}

/// The CPU beside another device; else the first device's library; else the first kernel.
Yardstick yardstick_in(const Records& records, bool with_transfers) {
  const Record& first = *records.front();
  const auto beside_first = [&](const Record& record) {
    return record.device.id == first.device.id && record.recording == first.recording;
  };
  const bool one_device =
      std::ranges::all_of(records, [&](const SharedRecord& record) { return beside_first(*record); });
  if (Yardstick cpu = cpu_in(records); !cpu.empty() && !one_device) return cpu;
  const auto library = std::ranges::find_if(records, [&](const SharedRecord& record) {
    return record->kernel.is_library && beside_first(*record);
  });
  const Record& model = library == records.end() ? first : **library;
  return {
      records, series_name(model, {}),
      [&](const Record& record) { return beside_first(record) && record.kernel.name == model.kernel.name; },
      with_transfers};
}

/// Every metric but time itself is `over_time` divided by the milliseconds.
SweepPoint point_of(const SharedRecord& record, double x, double over_time, const SweepStyle& style) {
  const auto value_at = [&](double milliseconds) {
    milliseconds += style.with_transfers ? transfers_ms(*record) : 0;
    if (!record->verdict.passed || milliseconds <= 0) return std::nan("");
    return style.metric == Metric::time ? milliseconds : over_time / milliseconds;
  };
  const Statistics& time = record->timing.kernel;
  const auto [low, high] = std::minmax({value_at(time.q1_ms), value_at(time.q3_ms)});
  return {x, value_at(time.median_ms), {low, high}, record};
}

QString settings_by_source(const Records& records, const std::vector<std::string>& names) {
  std::map<std::string, QString> sources;
  for (const SharedRecord& record : records) {
    if (sources.contains(record->recording)) continue;
    const QString settings = parameter_label(*record, names);
    sources[record->recording] =
        (record->recording.empty() ? "Here: " : qt("In " + record->recording + ": ")) +
        (settings.isEmpty() ? "unset" : settings) + ".";
  }
  QString text = " The settings differ.";
  for (const auto& [file, settings] : sources) text += " " + settings;
  return text;
}

std::set<double> positions_in(const std::vector<const SweepLine*>& lines) {
  std::set<double> positions;
  for (const SweepLine* line : lines) {
    for (const SweepPoint& point : line->points) positions.insert(point.x);
  }
  return positions;
}

/// What the lines of our kernels, or of libraries, have in common if they have one device and one setting.
std::pair<QString, bool> place_of(const SweepLine& line) {
  const KernelInfo& kernel = line.points.front().record->kernel;
  return {line.name.mid(qt(kernel.name).size()), kernel.is_library};
}

/// As the kernels that `tuned` picks do: no two have a point at the same x.
bool take_turns(const std::vector<const SweepLine*>& lines) {
  std::size_t points = 0;
  for (const SweepLine* line : lines) points += line->points.size();
  return points == positions_in(lines).size();
}

/// "a, b and 5 more"
std::string first_of(std::vector<std::string> words, std::size_t most) {
  if (words.size() > most + 1) {
    words[most] = format_count(static_cast<double>(words.size() - most)) + " more";
    words.resize(most + 1);
  }
  return listed(words, "and");
}

/// `leads` holds the logarithm of the GPU's speed over the CPU's, by rising x.
double overtaking_point(const std::map<double, double>& leads) {
  const auto last_loss =
      std::ranges::find_if(leads.rbegin(), leads.rend(), [](const auto& point) { return point.second <= 0; });
  if (last_loss == leads.rend()) return -HUGE_VAL;
  if (last_loss == leads.rbegin()) return HUGE_VAL;
  const auto [before, behind] = *last_loss;
  const auto [after, ahead] = *std::prev(last_loss);
  const double share = behind / (behind - ahead);
  return before > 0 ? before * std::pow(after / before, share) : std::lerp(before, after, share);
}

}  // namespace

SweepLines::SweepLines(const Records& records, const Axes& axes, const SweepStyle& style)
    : metric(style.metric), unit(records.front()->headline_work().second) {
  const auto yardstick =
      metric == Metric::speed_up ? std::optional(yardstick_in(records, style.with_transfers)) : std::nullopt;
  label = yardstick ? "Speed-up over " + yardstick->name() : metric == Metric::time ? "Time" : "Throughput";
  std::vector<std::string> names(axes.size());
  std::ranges::transform(axes, names.begin(), &ParameterSpec::name);
  std::vector<std::string> others;
  std::vector<std::string> by_source;
  for (const std::string& name : distinguishing(records, names))
    (is_set_by_source(records, name) ? by_source : others).push_back(name);
  if (!by_source.empty()) warning = settings_by_source(records, by_source);

  std::map<QString, std::size_t> places;
  std::vector<std::map<std::pair<double, double>, SweepPoint>> points;
  for (const SharedRecord& record : records) {
    const std::pair place{position_of(*record, *axes.front()), position_of(*record, *axes.back())};
    if (!std::isfinite(place.first + place.second)) continue;
    const auto [line, added] = places.try_emplace(series_name(*record, others), lines.size());
    if (added) lines.push_back({line->first});
    points.resize(lines.size());

    const double over_time = yardstick ? yardstick->time_ms(*record) : 1000 * record->headline_work().first;
    points[line->second][place] = point_of(record, place.first, over_time, style);
  }
  for (std::size_t i = 0; i < lines.size(); ++i)
    std::ranges::copy(points[i] | std::views::values, std::back_inserter(lines[i].points));
  const auto has_no_match = [](const SweepPoint& point) {
    return std::isnan(point.value) && point.record->verdict.passed;
  };
  const auto leaves_some_out = [&](const SweepLine& line) {
    return std::ranges::any_of(line.points, has_no_match);
  };
  if (yardstick && std::ranges::any_of(lines, leaves_some_out))
    warning +=
        " Runs that share no problem with " + yardstick->name() + " have no speed-up, and are left out.";
  std::erase_if(lines, [&](const SweepLine& line) { return std::ranges::all_of(line.points, has_no_match); });
}

void SweepLines::warn_of_gaps(const ParameterSpec& x, std::set<double> wanted) {
  std::map<std::pair<QString, bool>, std::vector<const SweepLine*>> recorded_alike;
  for (const SweepLine& line : lines) {
    if (line.points.front().record->recording.empty()) {
      wanted.merge(positions_in({&line}));
    } else {
      recorded_alike[place_of(line)].push_back(&line);
    }
  }
  std::map<std::vector<double>, std::vector<std::string>> lines_by_gaps;
  for (const auto& [place, alike] : recorded_alike) {
    const bool fill_each_others_gaps = take_turns(alike);
    const std::set<double> together = positions_in(alike);
    for (const SweepLine* line : alike) {
      std::vector<double> gaps;
      std::ranges::set_difference(wanted, fill_each_others_gaps ? together : positions_in({line}),
                                  std::back_inserter(gaps));
      lines_by_gaps[gaps].push_back(QString(line->name).remove(", recorded").toStdString());
    }
  }
  const bool all_alike = lines_by_gaps.size() == 1;
  lines_by_gaps.erase(std::vector<double>());
  constexpr std::ptrdiff_t most_sentences = 2;
  for (const auto& [gaps, names] : lines_by_gaps | std::views::take(most_sentences)) {
    std::vector<std::string> texts;
    for (const double gap : gaps) texts.push_back(position_text(x, gap).toStdString());
    warning += qt(" The recording lacks " + x.name + " = " + first_of(texts, 4) +
                  (all_alike ? "" : " for " + first_of(names, 2)) + ".");
  }
  if (std::ssize(lines_by_gaps) > most_sentences) warning += " Other recorded lines have gaps too.";
}

std::vector<HandOver> SweepLines::hand_overs() const {
  std::map<std::pair<QString, bool>, std::vector<const SweepLine*>> alike_by_place;
  for (const SweepLine& line : lines) alike_by_place[place_of(line)].push_back(&line);
  std::vector<HandOver> found;
  for (const auto& [place, alike] : alike_by_place) {
    if (!take_turns(alike)) continue;
    std::map<double, std::pair<const SweepLine*, double>> by_x;
    for (const SweepLine* line : alike) {
      for (const SweepPoint& point : line->points) by_x[point.x] = {line, point.value};
    }
    for (auto from = by_x.begin(), to = std::next(from); to != by_x.end(); from = to++) {
      if (from->second.first == to->second.first) continue;
      found.push_back({from->second.first,
                       to->second.first,
                       {from->first, from->second.second},
                       {to->first, to->second.second}});
    }
  }
  return found;
}

void draw_warning(const Canvas& canvas, QRectF& area, const SweepLines& data) {
  if (data.warning.isEmpty()) return;
  const TextStyle style{.pixels = 12, .colour = canvas.theme().bad, .align = align_left};
  const QString text = "⚠" + data.warning;
  canvas.paragraph(take_top(area, Canvas::paragraph_height(area.width(), text, style) + 4), text, style);
}

QString SweepLines::text_of(double value) const {
  if (value == 0) return "0";
  if (metric == Metric::speed_up) return short_number(value) + "×";
  return qt(metric == Metric::time ? format_time(value) : format_si(value, unit));
}

double position_of(const std::string& text, const ParameterSpec& parameter) {
  if (parameter.kind != ParameterKind::choice) return parse_real(text).value_or(NAN);
  const auto choice = std::ranges::find(parameter.choices, text);
  return choice == parameter.choices.end() ? NAN : static_cast<double>(choice - parameter.choices.begin());
}

QString position_text(const ParameterSpec& parameter, double position) {
  if (parameter.kind == ParameterKind::real) return short_number(position, 5);
  if (parameter.kind == ParameterKind::integer) return qt(format_count(position));
  const auto place = std::llround(position);
  return place >= 0 && place < std::ssize(parameter.choices) ? qt(parameter.choices[place]) : QString();
}

QString axis_label(const ParameterSpec& parameter) {
  const std::string unit = parameter.unit.substr(0, parameter.unit.find(','));
  const bool named =
      lowercase(" " + parameter.label).ends_with(" " + parameter.name) || unit == parameter.name;
  return qt(parameter.label + (named ? "" : ", " + parameter.name) + (unit.empty() ? "" : " (" + unit + ")"));
}

std::vector<Crossover> find_crossovers(const Records& records, const ParameterSpec& x) {
  const auto is_gpu = [](const SharedRecord& record) {
    return record->device.is_gpu && record->verdict.passed;
  };
  if (x.kind == ParameterKind::choice || std::ranges::none_of(records, is_gpu)) return {};
  const Yardstick cpu = cpu_in(records);
  std::vector<std::string> others = distinguishing(records, {x.name});
  std::erase_if(others, [&](const std::string& name) { return is_set_by_source(records, name); });
  std::map<QString, std::array<std::map<double, double>, 2>> leads;
  std::map<std::string, Backend> backends;
  for (const SharedRecord& record : records | std::views::filter(is_gpu)) {
    // A card that two back ends drive counts once, under the first.
    if (backends.try_emplace(record->recording + record->device.name, record->device.backend())
            .first->second != record->device.backend())
      continue;
    const double cpu_ms = cpu.time_ms(*record);
    const double position = position_of(*record, x);
    if (std::isnan(cpu_ms + position)) continue;
    const QString rest = parameter_label(*record, others);
    auto& gpu = leads[device_label(*record) + (rest.isEmpty() ? "" : ", " + rest)];
    for (const int with_transfers : {0, 1}) {
      const double lead =
          std::log(cpu_ms / (record->timing.kernel.median_ms + with_transfers * transfers_ms(*record)));
      double& best = gpu.at(with_transfers).try_emplace(position, lead).first->second;
      best = std::max(best, lead);
    }
  }
  std::vector<Crossover> crossovers;
  for (const auto& [name, gpu] : leads) {
    if (gpu[0].size() > 1)
      crossovers.push_back({name,
                            overtaking_point(gpu[0]),
                            overtaking_point(gpu[1]),
                            {gpu[0].begin()->first, gpu[0].rbegin()->first}});
  }
  return crossovers;
}

}  // namespace gx::ui
