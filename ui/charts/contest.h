// For views that measure several variants and say which is faster.
#pragma once

#include "compute/core/result.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

struct Entrant {
  QString name;
  /// Null while it is still to be measured.
  const Variant* variant = nullptr;

  /// Null unless it ran and was right.
  [[nodiscard]] const Record* record() const;
  /// Why it has no time.
  [[nodiscard]] QString excuse() const;
};

Entrant entrant(const Result& result, std::size_t variant, const QString& name);

/// What is wrong with the first variant that was refused or failed its check, if any was.
std::optional<QString> first_fault(const Result& result);

/// "a is 1.8× as fast as b" with the faster first, or that they tie. Empty unless both have a time.
QString head_to_head(const Entrant& a, const Entrant& b);
/// The fastest, and those that tie with it.
QString winners(const std::vector<Entrant>& entrants);

/// A bar with its quartiles and its time, on a scale where `longest_ms` fills the room.
void draw_time_bar(Canvas& canvas, QRectF row, const Entrant& entrant, double longest_ms,
                   bool with_rate = false);
/// Each with its name.
void draw_time_bars(Canvas& canvas, QRectF area, const std::vector<Entrant>& entrants,
                    bool with_rate = false);
double longest_time(const std::vector<Entrant>& entrants);
/// In a band that it takes off the top of `area`.
void draw_answer(const Canvas& canvas, QRectF& area, const QString& answer);

}  // namespace gx::ui
