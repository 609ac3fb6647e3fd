#include "ui/charts/record_labels.h"

#include <QStringList>

#include <set>

#include "compute/core/text.h"
#include "compute/core/timed_devices.h"
#include "compute/io/timings/timing_files.h"

namespace gx::ui {
namespace {

QString footprint_text(const Footprint& footprint) {
  QStringList parts{qt(counted(static_cast<double>(footprint.group_size), "thread") + " a group")};
  if (footprint.registers) parts << QString("%1 registers each").arg(*footprint.registers);
  parts << qt(format_bytes(static_cast<double>(footprint.shared_bytes)) + " shared");
  if (footprint.private_bytes > 0)
    parts << qt(format_bytes(static_cast<double>(footprint.private_bytes)) + " private");
  if (footprint.occupancy) parts << qt(format_share(*footprint.occupancy) + " occupancy");
  return qt(footprint.function.empty() ? "Launch" : footprint.function) + ": " + parts.join(", ");
}

std::string other_cell(const Record& record, const std::string& column) {
  const auto cell = std::ranges::find(record.other_cells, column, &NamedTexts::value_type::first);
  return cell == record.other_cells.end() ? std::string() : cell->second;
}

std::string statistic_of(const Record& record) {
  return other_cell(record, statistic_column) == "mean" ? "mean" : "median";
}

QString kernel_time_text(const Record& record) {
  const auto time = [](double milliseconds) { return qt(format_time(milliseconds)); };
  const Statistics& kernel = record.timing.kernel;
  if (!record.timing.measured) return QString("Kernel: %1 in a single run").arg(time(kernel.median_ms));
  QString middle = qt("Kernel: " + statistic_of(record) + " ") + time(kernel.median_ms);
  if (kernel.samples < 2) return middle;
  return middle + QString(", quartiles %1 to %2, over %3 samples with a %4 cache")
                      .arg(time(kernel.q1_ms), time(kernel.q3_ms), QString::number(kernel.samples),
                           qt(name_of(record.timing.cache)));
}

}  // namespace

std::string tool_of(const Record& record) { return other_cell(record, tool_column); }

bool has_spread(const Records& records) {
  return std::ranges::any_of(records, [](const SharedRecord& record) {
    return record->timing.kernel.samples > 1 || record->timing.kernel.spread() > 0;
  });
}

QString time_tick(double milliseconds) { return milliseconds > 0 ? qt(format_time(milliseconds)) : "0"; }

PlotAxis row_axis(int margin) {
  return {.range = {0, 1}, .grid = false, .format = [](double) { return QString(); }, .margin = margin};
}

QString device_label(const Record& record) {
  if (record.recording.empty()) return qt(record.device.id.text());
  return qt((record.device.name.empty() ? record.device.id.text() : record.device.title()) + ", recorded");
}

QString parameter_label(const Record& record, const std::vector<std::string>& parameters) {
  QStringList parts;
  for (const std::string& name : parameters) {
    if (const std::string value = trait_of(record, name); !value.empty()) parts << qt(name) + "=" + qt(value);
  }
  return parts.join(", ");
}

QString series_name(const Record& record, const std::vector<std::string>& parameters) {
  const QString rest = parameter_label(record, parameters);
  return qt(record.kernel.name) + " on " + device_label(record) + (rest.isEmpty() ? "" : ", " + rest);
}

QString timing_details(const Record& record) {
  QStringList lines{qt(record.kernel.name + " on " +
                       (record.device.name.empty() ? record.device.id.text() : record.device.title())),
                    qt(record.title)};
  if (!record.swept.empty()) lines << parameter_label(record, record.swept);
  if (!record.recording.empty()) lines << qt("Recorded in " + record.recording);
  lines << qt(tool_of(record).empty() ? record.verdict.summary()
                                      : "Measured by " + tool_of(record) + ", and not checked");
  if (!record.verdict.passed) return lines.join('\n');
  const auto time = [](double milliseconds) { return qt(format_time(milliseconds)); };
  const Timing& timing = record.timing;
  lines << kernel_time_text(record);
  if (timing.measured && !record.headline_rate().empty()) lines << qt("Rate: " + record.headline_rate());
  if (record.doubts().starts_with("noisy")) lines << "Noisy: the quartiles lie over 5% from the median";
  if (timing.throttled) lines << "Throttled: the device ran slowly, or slowed down as it went";
  if (timing.clock_share) lines << qt("Clock: " + format_share(*timing.clock_share) + " of its highest");
  QStringList apart;
  for (const auto& [name, milliseconds] : {std::pair{"upload ", timing.upload_ms},
                                           {"download ", timing.download_ms},
                                           {"allocation ", timing.allocate_ms},
                                           {"compiling ", timing.compile_ms}}) {
    if (milliseconds > 0) apart << name + time(milliseconds);
  }
  if (!apart.empty()) lines << "Timed apart: " + apart.join(", ");
  if (record.scratch_bytes > 0)
    lines << qt("Scratch memory: " + format_bytes(static_cast<double>(record.scratch_bytes)));
  for (const Footprint& footprint : record.footprints) lines << footprint_text(footprint);
  return lines.join('\n');
}

QString method_of(const Records& records, bool with_transfers) {
  std::set<std::string> statistics;
  std::set<std::string> caches;
  for (const SharedRecord& record : records) {
    if (!record->timing.measured) continue;
    statistics.insert(statistic_of(*record));
    // A file that counts no samples is a user's own, and has not said how it was measured.
    if (record->timing.kernel.samples > 0) caches.insert(name_of(record->timing.cache));
  }
  if (statistics.empty()) return "A single run.";
  const bool apart =
      std::ranges::any_of(records, [](const SharedRecord& record) { return record->timing.upload_ms > 0; });
  const std::string transfers = with_transfers ? " with transfers" : " without transfers";
  std::string text = listed({statistics.begin(), statistics.end()}) + " time" + (apart ? transfers : "");
  text.front() = 'M';
  return qt(text + (caches.empty() ? "." : ", " + listed({caches.begin(), caches.end()}) + " cache."));
}

QString devices_of(const Records& records) {
  std::set<std::string> seen;
  QStringList devices;
  for (const SharedRecord& record : records) {
    if (record->device.name.empty()) continue;
    const int threads = cpu_threads(record->device);
    const std::string text = record->device.name + (threads > 0 ? ", " + counted(threads, "thread") : "") +
                             (record->device.driver.empty() ? "" : ", " + record->device.driver) +
                             (record->recording.empty() ? "" : ", recorded");
    if (seen.insert(text).second) devices << qt(text);
  }
  return devices.join(QStringLiteral("  ·  "));
}

}  // namespace gx::ui
