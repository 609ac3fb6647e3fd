#include "ui/charts/contest.h"

#include "compute/core/text.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"

namespace gx::ui {
namespace {

const Statistics& time_of(const Entrant& entrant) { return entrant.record()->timing.kernel; }

}  // namespace

const Record* Entrant::record() const {
  const bool right = variant != nullptr && variant->result && variant->result->record.verdict.passed;
  return right ? &variant->result->record : nullptr;
}

QString Entrant::excuse() const {
  if (variant == nullptr) return "not measured yet";
  return variant->result ? "✗ wrong result" : qt(variant->refusal);
}

Entrant entrant(const Result& result, std::size_t variant, const QString& name) {
  return {name, variant < result.variants.size() ? &result.variants[variant] : nullptr};
}

std::optional<QString> first_fault(const Result& result) {
  for (const Variant& run : result.variants) {
    if (!run.result) return qt(run.refusal);
    if (!run.result->record.verdict.passed) return qt(run.result->record.verdict.summary());
  }
  return std::nullopt;
}

QString head_to_head(const Entrant& a, const Entrant& b) {
  if (a.record() == nullptr || b.record() == nullptr) return {};
  if (too_noisy_to_tell(time_of(a), time_of(b)))
    return QString("%1 and %2 are too noisy to tell apart").arg(a.name, b.name);
  if (within_noise(time_of(a), time_of(b)))
    return QString("%1 and %2 tie, within the noise").arg(a.name, b.name);
  const bool a_wins = time_of(a).median_ms < time_of(b).median_ms;
  const Entrant& faster = a_wins ? a : b;
  const Entrant& slower = a_wins ? b : a;
  const double factor = time_of(slower).median_ms / time_of(faster).median_ms;
  return QString("%1 is %2× as fast as %3")
      .arg(faster.name, QString::number(factor, 'f', factor < 2 ? 2 : 1), slower.name);
}

QString winners(const std::vector<Entrant>& entrants) {
  if (std::ranges::count(entrants, nullptr, &Entrant::variant) > 0) return {};
  std::vector<Entrant> timed;
  std::ranges::copy_if(entrants, std::back_inserter(timed),
                       [](const Entrant& each) { return each.record() != nullptr; });
  if (timed.empty()) return "No method ran";
  if (timed.size() == 1) return timed.front().name + " is the only method here";
  std::ranges::sort(timed, {}, [](const Entrant& each) { return time_of(each).median_ms; });
  std::vector<std::string> tied;
  for (const Entrant& each : timed) {
    if (too_noisy_to_tell(time_of(each), time_of(timed.front()))) return "The times are too noisy to tell";
    if (within_noise(time_of(each), time_of(timed.front()))) tied.push_back(each.name.toStdString());
  }
  if (tied.size() == 1) return timed.front().name + " is fastest";
  return qt(listed(tied, "and") + (tied.size() == timed.size() ? " tie" : " tie for fastest"));
}

double longest_time(const std::vector<Entrant>& entrants) {
  double longest = 0;
  for (const Entrant& each : entrants)
    longest = std::max(longest, each.record() != nullptr ? time_of(each).q3_ms : 0);
  return longest;
}

void draw_time_bar(Canvas& canvas, QRectF row, const Entrant& entrant, double longest_ms, bool with_rate) {
  const Theme& theme = canvas.theme();
  const Record* record = entrant.record();
  if (record == nullptr) {
    const bool wrong = entrant.variant != nullptr && entrant.variant->result;
    canvas.tip(row, wrong ? timing_details(entrant.variant->result->record) : entrant.excuse());
    return canvas.paragraph(row, entrant.excuse(),
                            {.pixels = 12, .colour = wrong ? theme.bad : theme.muted, .align = align_left});
  }
  canvas.tip(row, timing_details(*record) + "\n" + qt(record->kernel.idea));
  row = centred(row, {row.width(), std::min(row.height() * 0.66, 52.0)});
  const double room = row.width() - (with_rate ? 180 : 112);
  const auto x_of = [&](double milliseconds) {
    return row.left() + std::max(1.0, room * milliseconds / longest_ms);
  };
  const Statistics& time = record->timing.kernel;
  canvas.box({row.topLeft(), QPointF(x_of(time.median_ms), row.bottom())},
             kernel_style(theme, *record).colour, 2);
  canvas.line({x_of(time.q1_ms), row.center().y()}, {x_of(time.q3_ms), row.center().y()}, theme.text, 1.5);
  row.setLeft(x_of(time.q3_ms) + 6);
  canvas.text(row, qt(record->time_text() + (with_rate ? "  ·  " + record->headline_rate() : "")),
              {.align = align_left});
}

void draw_time_bars(Canvas& canvas, QRectF area, const std::vector<Entrant>& entrants, bool with_rate) {
  double name_width = 0;
  for (const Entrant& each : entrants) name_width = std::max(name_width, Canvas::text_width(each.name) + 12);
  const double height = std::min(100.0, area.height() / static_cast<double>(entrants.size()));
  for (const Entrant& each : entrants) {
    QRectF row = take_top(area, height);
    canvas.text(take_left(row, name_width).adjusted(0, 0, -10, 0), each.name, {.align = align_right});
    draw_time_bar(canvas, row, each, longest_time(entrants), with_rate);
  }
}

void draw_answer(const Canvas& canvas, QRectF& area, const QString& answer) {
  const TextStyle style{.pixels = 14, .align = align_left, .bold = !answer.isEmpty()};
  const QString text = answer.isEmpty() ? "Measuring…" : answer + ".";
  const QRectF band = take_top(area, Canvas::paragraph_height(area.width() - 20, text, style) + 10);
  canvas.box(band, canvas.theme().tint(canvas.theme().accent, 0.12), 6);
  canvas.paragraph(band.adjusted(10, 0, -10, 0), text, style);
  take_top(area, 6);
}

}  // namespace gx::ui
