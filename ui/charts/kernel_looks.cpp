#include "ui/charts/kernel_looks.h"

#include <QResource>

#include "compute/core/text.h"
#include "ui/charts/record_labels.h"

namespace gx::ui {
namespace {

/// Looks below this have a colour each, and those from it on are the libraries'.
constexpr int first_library = 10;
constexpr int star = marker_shapes - 1;

/// Okabe and Ito's six, then four and a grey that stay apart from them in each kind of colour blindness.
QColor colour_of(const Theme& theme, int look) {
  constexpr std::array<QRgb, 5> on_light{0x8A1FE6, 0x660A11, 0xB8BF72, 0xA54E31, 0x505359};
  constexpr std::array<QRgb, 5> on_dark{0xA23CFF, 0xD81525, 0xDAF291, 0xA58352, 0x767A82};
  if (look < 6) return (theme.dark ? dark_theme() : light_theme()).series(look);
  return (theme.dark ? on_dark : on_light).at(std::min(look, first_library) - 6);
}

struct Looks {
  std::map<std::string, int> by_kernel;
  /// How many of them are not libraries.
  int ours = 0;
};

const std::map<std::string, Looks>& looks_by_experiment() {
  static const auto all = [] {
    std::map<std::string, Looks> table;
    for (const std::string& line :
         split(QResource(":/kernel-looks.txt").uncompressedData().toStdString(), '\n')) {
      if (line.empty() || line.starts_with('#')) continue;
      const std::vector<std::string> words = words_of(line);
      Looks& looks = table[words.front()];
      for (int look = 0; const std::string& word : words | std::views::drop(1)) {
        if (word == "|") {
          look = first_library;
          continue;
        }
        if (look < first_library) ++looks.ours;
        for (const std::string& kernel : split(word, '/')) looks.by_kernel[kernel] = look;
        ++look;
      }
    }
    return table;
  }();
  return all;
}

/// Unlike qHash and std::hash, it is the same on every machine.
int number_for(const std::string& name) { return qChecksum(QByteArrayView(name)); }

}  // namespace

Series kernel_style(const Theme& theme, const Record& record) {
  const auto look = [&](int colour, int shape) {
    return Series{.colour = colour_of(theme, colour), .marker = shape};
  };
  const auto known = looks_by_experiment().find(record.experiment);
  // Another program's benchmarks go by their order.
  if (known == looks_by_experiment().end()) return look(record.rung % first_library, record.rung % star);
  const auto& [by_kernel, ours] = known->second;
  if (const auto found = by_kernel.find(record.kernel.name); found != by_kernel.end() && !is_users(record))
    return look(found->second, found->second);
  const int number = number_for(record.kernel.name);
  if (record.kernel.is_library) return look(first_library, first_library + number % (star - first_library));
  // One of the colours that the experiment leaves free, or that its rarest kernels have.
  const int first_free = std::min(ours, 6);
  return look(first_free + number % (first_library - first_free), star);
}

Series kernel_style(const Theme& theme, const std::string& experiment, const std::string& kernel) {
  return kernel_style(theme, {.experiment = experiment, .kernel = {.name = kernel}});
}

Series ChartStyles::of(const Record& record, const QString& place) {
  if (!record.recording.empty()) next_place_ = std::max(next_place_, 1);  // solid is for what ran here
  const auto [entry, added] = places_.try_emplace(place, next_place_);
  if (added) ++next_place_;
  constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
  const int number = entry->second;
  Series series = kernel_style(theme_, record);
  series.fill = static_cast<Fill>(number % fills);
  series.line = dashes.at((number + number / fills) % dashes.size());
  series.marker_size = 9;
  return series;
}

Series ChartStyles::named(const Record& record, const QString& name) {
  const QString place = name.mid(qt(record.kernel.name).size());
  Series series = of(record, place);
  // Two kernels of a user's have one shape, so the second counts as being in another place.
  if (!shapes_.emplace(place, series.marker.value_or(0)).second) series = of(record, name);
  series.name = name;
  return series;
}

}  // namespace gx::ui
