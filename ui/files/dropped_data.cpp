#include "ui/files/dropped_data.h"

#include <QFile>
#include <QFileInfo>

#include <ranges>

#include "compute/core/errors.h"
#include "compute/io/text/files.h"
#include "compute/io/timings/timing_files.h"

namespace gx::ui {
namespace {

/// The whole lines at a file's start, or nothing if it is not text.
std::string start_of(QFile& file) try {
  const std::string text = decode_text(file.read(1 << 16).toStdString());
  return file.atEnd() ? text : text.substr(0, text.rfind('\n'));
} catch (const InputError&) {
  return {};
}

}  // namespace

std::optional<DataPlace> place_for(const std::string& path, const std::vector<Experiment>& experiments,
                                   const Experiment& open, const Settings& settings) {
  QFile file(QString::fromStdString(path));
  if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) return std::nullopt;
  const std::string start = start_of(file);
  if (is_timing_file(start)) return std::nullopt;
  // A lab's later experiments ask more of a table than its first does.
  for (const Experiment& experiment : experiments | std::views::reverse) {
    for (const ParameterSpec& spec : experiment.parameters) {
      if (spec.recognises != nullptr && spec.recognises(start)) return DataPlace{&experiment, &spec};
    }
  }
  // Two files in turn become A and B.
  const ParameterSpec* first = nullptr;
  for (const ParameterSpec& spec : open.parameters) {
    if (!spec.is_data() || !spec.section.empty()) continue;
    if (!settings.contains(spec.name) || !settings.at(spec.name).starts_with('@'))
      return DataPlace{&open, &spec};
    if (first == nullptr) first = &spec;
  }
  return first != nullptr ? std::optional(DataPlace{&open, first}) : std::nullopt;
}

}  // namespace gx::ui
