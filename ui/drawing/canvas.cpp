#include "ui/drawing/canvas.h"

#include <QPainterPath>

#include <cmath>

#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

QFont font_for(const TextStyle& style) {
  return style.code ? code_font(style.pixels) : text_font(style.pixels, style.bold);
}

Span span_of(double start, double length, Index cells) {
  const auto total = static_cast<double>(cells);
  const Index count = std::min(cells, std::max<Index>(1, std::llround(length * total)));
  return {std::clamp<Index>(std::llround(start * total), 0, cells - count), count};
}

}  // namespace

QString short_number(double value, int digits) {
  if (value == 0) return QStringLiteral("0");
  const bool plain = std::abs(value) < std::pow(10, digits + 3) &&
                     (value == std::trunc(value) || std::abs(value) >= std::pow(10, digits - 1));
  QString text = plain ? QString::number(value, 'f', 0) : QString::number(value, 'g', digits);
  return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace('-', u'−');
}

Canvas::Canvas(QPaintDevice& device, const Theme& theme, Viewpoint viewpoint, double scale)
    : painter_(begin_painting(device)), theme_(theme), viewpoint_(std::move(viewpoint)) {
  painter_->scale(scale, scale);
  painter_->setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing |
                           QPainter::LosslessImageRendering);
}

void Canvas::text(const QRectF& area, const QString& text, const TextStyle& style) const {
  TextStyle fitted = style;
  while (fitted.pixels > std::max(9, style.pixels * 3 / 4) && text_width(text, fitted) > area.width())
    --fitted.pixels;
  painter_->setFont(font_for(fitted));
  painter_->setPen(style.colour.isValid() ? style.colour : theme_.text);
  const QString shown = text_width(text, fitted) > area.width()
                            ? QFontMetricsF(font_for(fitted)).elidedText(text, Qt::ElideRight, area.width())
                            : text;
  painter_->drawText(area, static_cast<int>(style.align) | Qt::TextDontClip | Qt::TextSingleLine, shown);
}

void Canvas::upright_text(const QRectF& strip, const QString& text, const TextStyle& style) const {
  painter_->save();
  painter_->translate(strip.center());
  painter_->rotate(-90);
  this->text(centred({}, strip.size().transposed()), text, style);
  painter_->restore();
}

void Canvas::paragraph(const QRectF& area, const QString& text, const TextStyle& style) const {
  painter_->setFont(font_for(style));
  painter_->setPen(style.colour.isValid() ? style.colour : theme_.text);
  painter_->drawText(area, static_cast<int>(style.align) | Qt::TextWordWrap | Qt::TextDontClip, text);
}

double Canvas::paragraph_height(double width, const QString& text, const TextStyle& style) {
  return QFontMetricsF(font_for(style)).boundingRect({0, 0, width, 0}, Qt::TextWordWrap, text).height();
}

double Canvas::text_width(const QString& text, const TextStyle& style) {
  return QFontMetricsF(font_for(style)).horizontalAdvance(text);
}

void Canvas::box(const QRectF& area, const QColor& fill, double radius, const QColor& outline) const {
  painter_->setPen(outline.isValid() ? QPen(outline, theme_.stroke) : QPen(Qt::NoPen));
  painter_->setBrush(fill.isValid() ? QBrush(fill) : QBrush());
  painter_->drawRoundedRect(area, radius, radius);
}

void Canvas::outline(const QRectF& area, const QColor& colour, double width) const {
  painter_->setPen(QPen(colour, width * theme_.stroke));
  painter_->setBrush(Qt::NoBrush);
  painter_->drawRoundedRect(centred(area, area.size().expandedTo({4, 4})), 2, 2);
}

void Canvas::line(QPointF from, QPointF to, const QColor& colour, double width, Qt::PenStyle style) const {
  painter_->setPen(QPen(colour, width * theme_.stroke, style, Qt::FlatCap));
  painter_->drawLine(from, to);
}

void Canvas::arrow(QPointF from, QPointF to, const QColor& colour, double width) const {
  const double head = 3 + 1.5 * width;
  const QPointF neck = to - QPointF(0, head);
  const double middle = (from.y() + neck.y()) / 2;
  QPainterPath path(from);
  path.cubicTo({from.x(), middle}, {neck.x(), middle}, neck);
  painter_->strokePath(path, QPen(colour, width * theme_.stroke));
  painter_->setPen(Qt::NoPen);
  painter_->setBrush(colour);
  painter_->drawPolygon(QPolygonF({to, neck - QPointF(head * 0.6, 0), neck + QPointF(head * 0.6, 0)}));
}

void Canvas::notice(const QRectF& area, const QString& text) const {
  paragraph(area.adjusted(24, 0, -24, 0), text, {.pixels = 14, .colour = theme_.muted});
}

void Canvas::tip(const QRectF& area, std::function<QString(QPointF)> text) {
  hotspots_.tips.push_back({area, std::move(text)});
}

void Canvas::tip(const QRectF& area, const QString& text) {
  tip(area, [text](QPointF) { return text; });
}

void Canvas::on_click(const QRectF& area, std::function<std::optional<Action>(QPointF)> action) {
  hotspots_.clicks.push_back({area, std::move(action)});
}

void Canvas::on_click(const QRectF& area, const Action& action) {
  on_click(area, [action](QPointF) { return action; });
}

VisibleCells Canvas::visible(int part, Index rows, Index columns) const {
  const QRectF window = viewpoint_.zoom.contains(part) ? viewpoint_.zoom.at(part) : QRectF(0, 0, 1, 1);
  return {span_of(window.y(), window.height(), rows), span_of(window.x(), window.width(), columns)};
}

void Canvas::zoomable(const QRectF& area, int part, Index rows, Index columns) {
  const auto smallest = [](Index cells) { return 6.0 / static_cast<double>(std::max<Index>(6, cells)); };
  hotspots_.zoomables.push_back({area, part, {smallest(columns), smallest(rows)}});
}

void Canvas::turnable(const QRectF& area, Range tilt) {
  hotspots_.turnable = area;
  hotspots_.tilt = tilt;
}

QRectF take_top(QRectF& area, double height) {
  area.adjust(0, height, 0, 0);
  return {area.left(), area.top() - height, area.width(), height};
}

QRectF take_bottom(QRectF& area, double height) {
  area.adjust(0, 0, 0, -height);
  return {area.left(), area.bottom(), area.width(), height};
}

QRectF take_left(QRectF& area, double width) {
  area.adjust(width, 0, 0, 0);
  return {area.left() - width, area.top(), width, area.height()};
}

QRectF take_right(QRectF& area, double width) {
  area.adjust(0, 0, -width, 0);
  return {area.right(), area.top(), width, area.height()};
}

QRectF centred(const QRectF& area, QSizeF size) {
  return {area.center() - QPointF(size.width(), size.height()) / 2, size};
}

}  // namespace gx::ui
