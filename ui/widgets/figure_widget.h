#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include <optional>

#include "ui/drawing/figure.h"
#include "ui/widgets/far_reading.h"

namespace gx::ui {

/// Shows a figure, with its tooltips and buttons. The wheel zooms, dragging pans or turns, and a double click
/// shows all again.
class FigureWidget : public QWidget {
  Q_OBJECT

 public:
  explicit FigureWidget(Framing framing);

  void set_figure(Figure figure);
  void set_framing(Framing framing);
  void reset_zoom();
  /// For another view: forgets the zoom, the turn and the choice.
  void reset_viewpoint();
  void set_frame(int frame);
  /// One of the figure's alternatives, or its own default.
  void choose(std::optional<Index> choice);
  void probe(const Probe& probe) { perform(probe); }

  [[nodiscard]] const Figure& figure() const { return figure_; }
  [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
  /// Without the pointer, and with every step once the player has reached the last.
  [[nodiscard]] Viewpoint exported_viewpoint() const;
  [[nodiscard]] QString tip_at(QPointF point) const;
  /// Where a click does something.
  [[nodiscard]] std::vector<QRectF> click_areas() const;

 signals:
  void change_requested(const gx::Settings& settings);
  void chosen(gx::Index choice);
  void focus_requested(const gx::Focus& focus);
  void rival_requested(const std::string& kernel);
  /// It has been painted with all that it shows.
  void completed();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  [[nodiscard]] std::optional<Hotspots::Zoomable> zoomable_at(QPointF point) const;
  [[nodiscard]] std::optional<Action> action_at(QPointF point) const;
  /// Into far_picture_, unless something has to be fetched first.
  std::optional<Hotspots> paint_far(const Figure& figure, const Viewpoint& viewpoint);
  void follow_pointer();
  void perform(const Choose& action);
  void perform(const Toggle& action);
  void perform(const Copy& action);
  void perform(const Change& action);
  void perform(const Type& action);
  void perform(const Probe& action);
  void perform(const Focus& action) { emit focus_requested(action); }
  void perform(const Rival& action) { emit rival_requested(action.kernel); }
  QRectF& window_of(int part);
  /// A large window enlarges the whole figure, its text included.
  [[nodiscard]] double scale() const;

  Framing framing_;
  Figure figure_;
  Viewpoint viewpoint_{.on_screen = true};
  QVariantAnimation catching_up_;
  /// They may refer to the figure's data, so they go when it does.
  Hotspots hotspots_;
  std::optional<Hotspots::Zoomable> dragged_;
  QPointF last_point_;
  QPointF pressed_at_;
  /// The last whole picture of a far figure, which stays until the next is whole.
  QPixmap far_picture_;
  FarReading far_painting_;
  FarReading far_pointing_;
};

}  // namespace gx::ui
