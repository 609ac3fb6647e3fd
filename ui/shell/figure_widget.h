#pragma once

#include <QWidget>

#include <optional>

#include "ui/drawing/figure.h"

namespace gx::ui {

/// Shows a figure, with its tooltips. The wheel zooms, dragging pans, and a double click shows all again.
class FigureWidget : public QWidget {
  Q_OBJECT

 public:
  explicit FigureWidget(Framing framing);

  void set_figure(Figure figure);
  /// In place of a figure, until there is one.
  void set_notice(const QString& text);
  void reset_zoom();

  [[nodiscard]] const Figure& figure() const { return figure_; }
  [[nodiscard]] const Zoom& zoom() const { return zoom_; }
  [[nodiscard]] QString tip_at(QPointF point) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] std::optional<Hotspots::Zoomable> zoomable_at(QPointF point) const;
  QRectF& window_of(int part);

  Framing framing_;
  Figure figure_;
  Zoom zoom_;
  /// They may refer to the figure's data, so they go when it does.
  Hotspots hotspots_;
  std::optional<Hotspots::Zoomable> dragged_;
  QPointF last_point_;
};

}  // namespace gx::ui
