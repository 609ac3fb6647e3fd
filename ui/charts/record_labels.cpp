#include "ui/charts/record_labels.h"

#include <QStringList>

#include <set>

#include "compute/core/text.h"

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

}  // namespace

Series kernel_style(const Theme& theme, const Record& record) {
  // Seven colours and five markers make 35 pairs, and each back end has a stretch of them.
  const int pair = record.rung + (record.device.backend == "cuda"     ? 2
                                  : record.device.backend == "opencl" ? 12
                                                                      : 21);
  return {.colour = theme.series(pair),
          .line = record.recording.empty() ? Qt::SolidLine : Qt::DashLine,
          .marker = pair};
}

QString device_label(const Record& record) {
  if (record.recording.empty()) return qt(record.device.id);
  return qt((record.device.name.empty() ? record.device.id : record.device.title()) + ", recorded");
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
  QStringList lines{qt(record.kernel.name + " on " + record.device.title()), qt(record.title)};
  if (!record.swept.empty()) lines << parameter_label(record, record.swept);
  if (!record.recording.empty()) lines << qt("Recorded in " + record.recording);
  lines << qt(record.verdict.summary());
  if (!record.verdict.passed) return lines.join('\n');
  const auto time = [](double milliseconds) { return qt(format_time(milliseconds)); };
  const Timing& timing = record.timing;
  const Statistics& kernel = timing.kernel;
  lines << (timing.measured
                ? QString("Kernel: median %1, quartiles %2 to %3, over %4 samples with a %5 cache")
                      .arg(time(kernel.median_ms), time(kernel.q1_ms), time(kernel.q3_ms),
                           QString::number(kernel.samples), qt(name_of(timing.cache)))
                : QString("Kernel: %1 in a single run").arg(time(kernel.median_ms)));
  if (timing.measured && !record.headline_rate().empty()) lines << qt("Rate: " + record.headline_rate());
  if (timing.noisy()) lines << "Noisy: the quartiles lie over 5% from the median";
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
  std::set<std::string> caches;
  for (const SharedRecord& record : records) {
    if (record->timing.measured) caches.insert(name_of(record->timing.cache));
  }
  if (caches.empty()) return "A single run.";
  const bool apart =
      std::ranges::any_of(records, [](const SharedRecord& record) { return record->timing.upload_ms > 0; });
  const std::string transfers = with_transfers ? " with transfers" : " without transfers";
  return qt("Median time" + (apart ? transfers : "") + ", " + listed({caches.begin(), caches.end()}) +
            " cache.");
}

QString devices_of(const Records& records) {
  std::set<std::string> seen;
  QStringList devices;
  for (const SharedRecord& record : records) {
    const std::string text =
        record->device.name + ", " + record->device.driver + (record->recording.empty() ? "" : ", recorded");
    if (seen.insert(text).second) devices << qt(text);
  }
  return devices.join(QStringLiteral("  ·  "));
}

}  // namespace gx::ui
