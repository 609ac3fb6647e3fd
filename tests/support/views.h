#pragma once

#include <set>

#include "compute/engine/engine.h"
#include "tests/support/rig.h"
#include "ui/files/export.h"
#include "ui/widgets/figure_widget.h"

namespace gx::test {

/// A base for tests of one view on its own, drawn from a run on the CPU.
class ViewTest : public QObject {
 public:
  ViewTest();

 protected:
  std::unique_ptr<ui::FigureWidget> show(const std::string& experiment, const Settings& settings,
                                         const std::string& view);

 private:
  Engine engine_;
};

ui::View view_named(const std::string& experiment, const std::string& name);
std::set<QString> tips_of(ui::FigureWidget& widget);
/// The middle of each part of the figure that has this tip.
std::vector<QPoint> places_of(ui::FigureWidget& widget, const QString& tip);
/// The words of its SVG.
QString text_of(const ui::Figure& figure, const ui::ExportOptions& options = {});
/// The first place at which its SVG tells the reader to use the mouse, or nothing.
QString mouse_advice_in(const ui::Figure& figure);
void hover(QWidget& widget, QPointF point);

}  // namespace gx::test
