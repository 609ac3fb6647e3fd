#include "ui/charts/record_labels.h"

#include <QStringList>

#include "compute/core/text.h"

namespace gx::ui {

QColor device_colour(const Theme& theme, const DeviceInfo& device) {
  const std::size_t backend =
      device.backend == "cuda" ? 2 : static_cast<std::size_t>(device.backend == "opencl");
  const auto number = qt(device.id).section(':', 1).toUInt();
  return theme.series(number == 0 ? backend : 3 + (backend + number) % 4);
}

QString series_name(const Record& record, const std::vector<std::string>& parameters) {
  std::string name = record.kernel.name + " on " + record.device.id;
  for (const std::string& parameter : parameters)
    name += ", " + parameter + "=" + parameter_of(record, parameter);
  return qt(name);
}

QString timing_details(const Record& record) {
  QStringList lines{qt(record.kernel.name + " on " + record.device.title()), qt(record.title),
                    qt(record.verdict.summary())};
  if (!record.verdict.passed) return lines.join('\n');
  const auto time = [](double milliseconds) { return qt(format_time(milliseconds)); };
  const Timing& timing = record.timing;
  const Statistics& kernel = timing.kernel;
  lines << (timing.measured
                ? QString("Kernel: median %1, quartiles %2 to %3, over %4 samples with a %5 cache")
                      .arg(time(kernel.median_ms), time(kernel.q1_ms), time(kernel.q3_ms),
                           QString::number(kernel.samples), qt(name_of(timing.cache)))
                : QString("Kernel: %1 in a single run").arg(time(kernel.median_ms)));
  lines << QString("Timed apart: upload %1, download %2, allocation %3, compiling %4")
               .arg(time(timing.upload_ms), time(timing.download_ms), time(timing.allocate_ms),
                    time(timing.compile_ms));
  if (record.scratch_bytes > 0)
    lines << qt("Scratch memory: " + format_bytes(static_cast<double>(record.scratch_bytes)));
  return lines.join('\n');
}

QString devices_of(const std::vector<Record>& records) {
  QStringList devices;
  for (const Record& record : records) devices << qt(record.device.name + ", " + record.device.driver);
  devices.removeDuplicates();
  return devices.join(QStringLiteral("  ·  "));
}

std::string parameter_of(const Record& record, const std::string& name) {
  const auto found = std::ranges::find(record.parameters, name, &NamedTexts::value_type::first);
  return found == record.parameters.end() ? std::string() : found->second;
}

}  // namespace gx::ui
