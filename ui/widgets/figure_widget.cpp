#include "ui/widgets/figure_widget.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>
#include <ranges>

#include "ui/widgets/inline_field.h"
#include "ui/widgets/keyboard_pointer.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

void keep_inside(QRectF& window) {
  window.moveTo(std::clamp(window.x(), 0.0, 1 - window.width()),
                std::clamp(window.y(), 0.0, 1 - window.height()));
}

}  // namespace

FigureWidget::FigureWidget(Framing framing) : framing_(framing) {
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  new KeyboardPointer(*this);
  catching_up_.setDuration(750);
  catching_up_.setEndValue(0.0);
  catching_up_.setEasingCurve(QEasingCurve::InOutSine);
  connect(&catching_up_, &QVariantAnimation::valueChanged, this, [this](const QVariant& lag) {
    viewpoint_.lag = lag.toDouble();
    update();
  });
}

void FigureWidget::set_figure(Figure figure) {
  hotspots_.tips.clear();
  hotspots_.clicks.clear();
  figure_ = std::move(figure);
  setAccessibleName(figure_.title);
  setAccessibleDescription(figure_.caption_on_screen());
  update();
}

void FigureWidget::set_framing(Framing framing) {
  if (std::exchange(framing_, framing) != framing) update();
}

void FigureWidget::reset_zoom() {
  viewpoint_.zoom.clear();
  update();
}

void FigureWidget::reset_viewpoint() {
  viewpoint_.choice.reset();
  viewpoint_.hidden.clear();
  viewpoint_.turn = {};
  reset_zoom();
}

// One step is animated, and a jump is not.
void FigureWidget::set_frame(int frame) {
  const int step = frame - std::exchange(viewpoint_.frame, frame).value_or(frame);
  const double lag = viewpoint_.lag + step;
  catching_up_.stop();
  catching_up_.setStartValue(std::abs(step) == 1 ? lag : 0.0);
  catching_up_.start();
  update();
}

Viewpoint FigureWidget::exported_viewpoint() const {
  return {.zoom = viewpoint_.zoom,
          .turn = viewpoint_.turn,
          .frame = viewpoint_.frame == figure_.frames ? std::nullopt : viewpoint_.frame,
          .choice = viewpoint_.choice,
          .hidden = viewpoint_.hidden,
          .probe = viewpoint_.probe};
}

double FigureWidget::scale() const {
  const bool is_beside_editor = width() < window()->width() * 0.55;
  if (current_zoom() > 1)
    return std::max(1.0, std::min(width() / (is_beside_editor ? 560.0 : 850.0),
                                  height() / (framing_ == Framing::headed ? 380.0 : 360.0)));
  if (framing_ == Framing::bare) return std::clamp(width() / 1100.0, 1.0, 2.5);
  return std::clamp(std::min(width() / 960.0, height() / 470.0), 1.0, 3.0);
}

QString FigureWidget::tip_at(QPointF point) const {
  point /= scale();
  for (const Hotspots::Tip& tip : hotspots_.tips | std::views::reverse) {
    if (tip.area.contains(point)) return tip.text(point);
  }
  return {};
}

std::vector<QRectF> FigureWidget::click_areas() const {
  std::vector<QRectF> areas;
  for (const Hotspots::Click& click : hotspots_.clicks)
    areas.push_back(QTransform::fromScale(scale(), scale()).mapRect(click.area));
  return areas;
}

void FigureWidget::paintEvent(QPaintEvent* /*event*/) {
  if (figure_.is_far) {
    hotspots_ = paint_far(figure_, viewpoint_).value_or(hotspots_);
    QPainter painter(this);
    painter.setClipRect(rect().adjusted(6, 2, -6, -2));  // leaves the panel's border
    return painter.drawPixmap(0, 0, far_picture_);
  }
  far_picture_ = {};
  Canvas canvas(*this, current_theme(), viewpoint_, scale());
  paint_figure(canvas, QSizeF(size()) / scale(), figure_, framing_);
  hotspots_ = canvas.hotspots();
}

// What was fetched is shown even if the user has moved on, or a long drag would show nothing.
std::optional<Hotspots> FigureWidget::paint_far(const Figure& figure, const Viewpoint& viewpoint) {
  QPixmap picture(size() * devicePixelRatioF());
  picture.setDevicePixelRatio(devicePixelRatioF());
  std::optional<Hotspots> hotspots;
  const auto paint = [&](const Figure& shown) {
    picture.fill(current_theme().surface);
    Canvas canvas(picture, current_theme(), viewpoint, scale());
    paint_figure(canvas, QSizeF(size()) / scale(), shown, framing_);
    hotspots = canvas.hotspots();
  };
  const auto again = [=, this] {
    paint_far(figure, viewpoint);
    update();
  };
  try {
    if (!far_painting_.attempt([&] { paint(figure); }, again)) return hotspots;
  } catch (const LinkLost&) {
    paint(
        {.title = figure.title,
         .draw = notice_figure(tr("This part of the result was on the other machine, and the link is lost."))
                     .draw});
  }
  far_picture_ = picture;
  emit completed();
  return hotspots;
}

void FigureWidget::wheelEvent(QWheelEvent* event) {
  const QPointF point = event->position() / scale();
  const auto target = zoomable_at(point);
  if (!target) return;
  QRectF& window = window_of(target->part);
  const double factor = std::pow(0.7, event->angleDelta().y() / 120.0);
  const QSizeF size = (window.size() * factor).expandedTo(target->smallest).boundedTo({1, 1});
  // The point under the pointer stays where it is.
  const QPointF inside = point - target->area.topLeft();
  window.translate((window.width() - size.width()) * inside.x() / target->area.width(),
                   (window.height() - size.height()) * inside.y() / target->area.height());
  window.setSize(size);
  keep_inside(window);
  update();
}

void FigureWidget::mousePressEvent(QMouseEvent* event) {
  dragged_ = zoomable_at(event->position() / scale());
  last_point_ = pressed_at_ = event->position() / scale();
}

void FigureWidget::mouseReleaseEvent(QMouseEvent* event) try {
  const bool clicked =
      event->button() == Qt::LeftButton && (event->position() / scale() - pressed_at_).manhattanLength() < 4;
  if (const auto action = action_at(pressed_at_); action && clicked)
    std::visit([this](const auto& each) { perform(each); }, *action);
} catch (const LinkLost&) {
  QToolTip::hideText();
}

void FigureWidget::choose(std::optional<Index> choice) {
  viewpoint_.choice = choice;
  update();
}

void FigureWidget::perform(const Choose& action) {
  choose(action.choice);
  emit chosen(action.choice);
}

void FigureWidget::perform(const Toggle& action) {
  if (viewpoint_.hidden.erase(action.series) == 0) viewpoint_.hidden.insert(action.series);
  update();
}

void FigureWidget::perform(const Probe& action) {
  viewpoint_.probe = action;
  update();
}

void FigureWidget::perform(const Copy& action) {
  QGuiApplication::clipboard()->setText(action.text);
  QToolTip::showText(QCursor::pos(), tr("Copied"), this);
}

void FigureWidget::perform(const Change& action) { emit change_requested(action.settings); }

void FigureWidget::perform(const Type& action) {
  const QRectF area(action.area.topLeft() * scale(), action.area.size() * scale());
  const auto* field = new InlineField(this, area, action.text);
  connect(field, &InlineField::submitted, this,
          [this, change = action.change](const QString& text) { perform(change(text)); });
}

void FigureWidget::mouseMoveEvent(QMouseEvent* event) {
  const QPointF point = event->position() / scale();
  if (hotspots_.turnable.contains(pressed_at_) && event->buttons().testFlag(Qt::LeftButton)) {
    QPointF& turn = viewpoint_.turn;
    turn += point - std::exchange(last_point_, point);
    turn.setY(std::clamp(turn.y(), hotspots_.tilt.min, hotspots_.tilt.max));
    QToolTip::hideText();
    update();
    return;
  }
  if (dragged_ && event->buttons().testFlag(Qt::LeftButton)) {
    const QRectF area = dragged_->area;
    QRectF& window = window_of(dragged_->part);
    const QPointF moved = std::exchange(last_point_, point) - point;
    window.translate(moved.x() / area.width() * window.width(), moved.y() / area.height() * window.height());
    keep_inside(window);
    update();
    return;
  }
  viewpoint_.pointer = point;
  if (figure_.follows_pointer) update();
  follow_pointer();
}

void FigureWidget::follow_pointer() try {
  if (!viewpoint_.pointer) return;
  const QPointF point = *viewpoint_.pointer;
  QString tip;
  const auto read = [&] {
    setCursor(action_at(point) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    tip = tip_at(point * scale());
  };
  if (far_pointing_.attempt(read, [this] { follow_pointer(); }))
    QToolTip::showText(mapToGlobal(point * scale()).toPoint(), as_plain_tip(tip), this);
} catch (const LinkLost&) {
  QToolTip::hideText();
}

void FigureWidget::leaveEvent(QEvent* /*event*/) {
  viewpoint_.pointer.reset();
  if (figure_.follows_pointer) update();
}

void FigureWidget::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  viewpoint_.turn = {};
  reset_zoom();
}

std::optional<Hotspots::Zoomable> FigureWidget::zoomable_at(QPointF point) const {
  for (const auto& zoomable : hotspots_.zoomables) {
    if (zoomable.area.contains(point)) return zoomable;
  }
  return std::nullopt;
}

std::optional<Action> FigureWidget::action_at(QPointF point) const {
  for (const Hotspots::Click& click : hotspots_.clicks) {
    if (click.area.contains(point)) return click.action(point);
  }
  return std::nullopt;
}

QRectF& FigureWidget::window_of(int part) {
  return viewpoint_.zoom.try_emplace(part, 0, 0, 1, 1).first->second;
}

}  // namespace gx::ui
