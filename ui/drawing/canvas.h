#pragma once

#include <QPainter>
#include <QString>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compute/core/array.h"
#include "ui/drawing/action.h"
#include "ui/drawing/theme.h"

namespace gx::ui {

inline QString qt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }
/// At most about `digits` significant digits, with whole numbers kept whole while they are short.
QString short_number(double value, int digits = 3);

/// For each zoomable part of a figure, the piece of the unit square that is in view.
using Zoom = std::map<int, QRectF>;

/// What the user has done to a figure.
struct Viewpoint {
  Zoom zoom;
  /// How far a solid has been dragged round, in pixels.
  QPointF turn;
  /// The frame that a player has reached. Unset, the figure shows them all.
  std::optional<int> frame;
  std::optional<QPointF> pointer;
  /// What the latest click on one of the figure's alternatives chose.
  std::optional<Index> choice;
  /// The series that have been switched off in a legend.
  std::set<QString> hidden;
  Probe probe;
  /// How far an animation still is from the frame.
  double lag = 0;
  /// A file has no use for buttons.
  bool on_screen = false;

  /// The frame, with a fraction while an animation is on its way.
  [[nodiscard]] double moment(int frames) const {
    return std::clamp(frame.value_or(frames) - lag, 0.0, 1.0 * frames);
  }
};

/// A run of cells.
struct Span {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] Index end() const { return first + count; }
  /// The cell that lies `share` of the way along.
  [[nodiscard]] Index at(double share) const {
    return first + std::clamp<Index>(static_cast<Index>(share * static_cast<double>(count)), 0, count - 1);
  }
};

struct VisibleCells {
  Span rows;
  Span columns;
};

/// What a painting leaves behind for the pointer.
struct Hotspots {
  struct Tip {
    QRectF area;
    std::function<QString(QPointF)> text;
  };
  struct Zoomable {
    QRectF area;
    int part = 0;
    /// The smallest piece worth zooming to.
    QSizeF smallest;
  };

  struct Click {
    QRectF area;
    std::function<std::optional<Action>(QPointF)> action;
  };

  std::vector<Tip> tips;
  std::vector<Click> clicks;
  std::vector<Zoomable> zoomables;
  /// Where dragging turns a solid, and how far it may go up and down.
  QRectF turnable;
  Range tilt;
};

struct TextStyle {
  int pixels = 13;
  /// The theme's text colour, unless given.
  QColor colour;
  Qt::Alignment align = Qt::AlignCenter;
  bool bold = false;
  bool code = false;
};

constexpr Qt::Alignment align_left = Qt::AlignLeft | Qt::AlignVCenter;
constexpr Qt::Alignment align_right = Qt::AlignRight | Qt::AlignVCenter;

/// What a figure paints on. The screen, PNG, PDF and SVG differ only in the device behind it.
class Canvas {
 public:
  /// Each of a figure's pixels is `scale` of the device's.
  Canvas(QPaintDevice& device, const Theme& theme, Viewpoint viewpoint, double scale = 1);

  [[nodiscard]] QPainter& painter() const { return *painter_; }
  [[nodiscard]] const Theme& theme() const { return theme_; }
  [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
  [[nodiscard]] const Hotspots& hotspots() const { return hotspots_; }

  /// One line. If it is too wide it shrinks a little, and then is cut short.
  void text(const QRectF& area, const QString& text, const TextStyle& style = {}) const;
  /// Reads upwards, in the middle of a tall strip.
  void upright_text(const QRectF& strip, const QString& text, const TextStyle& style = {}) const;
  void paragraph(const QRectF& area, const QString& text, const TextStyle& style = {}) const;
  static double paragraph_height(double width, const QString& text, const TextStyle& style = {});
  static double text_width(const QString& text, const TextStyle& style = {});
  void box(const QRectF& area, const QColor& fill, double radius = 0, const QColor& outline = {}) const;
  /// A thick line round an area, which grows to be seen if it is tiny.
  void outline(const QRectF& area, const QColor& colour, double width = 2) const;
  void line(QPointF from, QPointF to, const QColor& colour, double width = 1,
            Qt::PenStyle style = Qt::SolidLine) const;
  /// A curve that leaves and arrives vertically, with a head.
  void arrow(QPointF from, QPointF to, const QColor& colour, double width = 1.5) const;
  /// Says why there is nothing to draw.
  void notice(const QRectF& area, const QString& text) const;

  void tip(const QRectF& area, std::function<QString(QPointF)> text);
  void tip(const QRectF& area, const QString& text);
  void on_click(const QRectF& area, std::function<std::optional<Action>(QPointF)> action);
  void on_click(const QRectF& area, const Action& action);
  /// The cells of a part that are in view.
  [[nodiscard]] VisibleCells visible(int part, Index rows, Index columns) const;
  /// Lets the wheel and dragging move a part's view.
  void zoomable(const QRectF& area, int part, Index rows, Index columns);
  /// Lets dragging change the viewpoint's turn, whose y stays within `tilt`.
  void turnable(const QRectF& area, Range tilt);

 private:
  std::shared_ptr<QPainter> painter_;
  const Theme& theme_;
  Viewpoint viewpoint_;
  Hotspots hotspots_;
};

/// Each cuts a strip off one side of `area`, and returns the strip.
QRectF take_top(QRectF& area, double height);
QRectF take_bottom(QRectF& area, double height);
QRectF take_left(QRectF& area, double width);
QRectF take_right(QRectF& area, double width);
QRectF centred(const QRectF& area, QSizeF size);

}  // namespace gx::ui
