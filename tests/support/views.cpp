#include "tests/support/views.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include "compute/backends/backends.h"
#include "ui/labs/views.h"

namespace gx::test {

ViewTest::ViewTest() : engine_(standard_backends()) {}

std::unique_ptr<ui::FigureWidget> ViewTest::show(const std::string& experiment, const Settings& settings,
                                                 const std::string& view) {
  const ui::View chosen = view_named(experiment, view);
  auto widget = std::make_unique<ui::FigureWidget>(ui::Framing::headed);
  widget->resize(800, 380);
  widget->set_figure(
      chosen.figure(engine_.ask<SharedResult>(chosen.request({experiment, settings, Backend::cpu}))));
  return widget;
}

ui::View view_named(const std::string& experiment, const std::string& name) {
  const std::vector<ui::View> views = ui::views_of(experiment);
  return views.at(std::ranges::find(views, name, &ui::View::name) - views.begin());
}

std::set<QString> tips_of(ui::FigureWidget& widget) {
  widget.grab();
  std::set<QString> tips;
  for (int y = 0; y < widget.height(); y += 5) {
    for (int x = 0; x < widget.width(); x += 5) tips.insert(widget.tip_at(QPointF(x, y)));
  }
  tips.erase(QString());
  return tips;
}

std::vector<QPoint> places_of(ui::FigureWidget& widget, const QString& tip) {
  widget.grab();
  std::vector<QRect> areas;
  for (int y = 0; y < widget.height(); y += 2) {
    for (int x = 0; x < widget.width(); x += 2) {
      if (widget.tip_at(QPointF(x, y)) != tip) continue;
      const QRect dot(x - 2, y - 2, 5, 5);
      const auto area = std::ranges::find_if(areas, [&](const QRect& each) { return each.intersects(dot); });
      area == areas.end() ? areas.emplace_back(dot) : * area |= dot;
    }
  }
  std::vector<QPoint> places(areas.size());
  std::ranges::transform(areas, places.begin(), &QRect::center);
  return places;
}

QString text_of(const ui::Figure& figure, const ui::ExportOptions& options) {
  QXmlStreamReader svg(ui::encode_figure(figure, "svg", options));
  svg.readNextStartElement();
  const QString text = svg.readElementText(QXmlStreamReader::IncludeChildElements);
  return svg.hasError() ? svg.errorString() : text.simplified();
}

QString mouse_advice_in(const ui::Figure& figure) {
  static const QRegularExpression advice(
      R"(\b(hover|click|drag|scroll|zoom|point at|press|choose|wheel)\b.{0,40})",
      QRegularExpression::CaseInsensitiveOption);
  return advice.match(text_of(figure)).captured();
}

void hover(QWidget& widget, QPointF point) {
  QMouseEvent move(QEvent::MouseMove, point, point, Qt::NoButton, Qt::NoButton, {});
  QCoreApplication::sendEvent(&widget, &move);
}

}  // namespace gx::test
