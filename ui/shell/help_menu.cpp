#include "ui/shell/help_menu.h"

#include <QAbstractButton>
#include <QMessageBox>

#include "compute/core/version.h"

namespace gx::ui {
namespace {

/// From the controls themselves, so that it cannot fall out of date.
QString shortcut_table(const QWidget& window) {
  QString rows;
  const auto add = [&](const QKeySequence& keys, QString label) {
    if (keys.isEmpty()) return;
    rows += QString("<tr><td><b>%1</b>&nbsp;&nbsp;&nbsp;</td><td>%2</td></tr>")
                .arg(keys.toString(QKeySequence::NativeText), label.remove('&').remove(u'…').toHtmlEscaped());
  };
  for (const auto* button : window.findChildren<QAbstractButton*>()) add(button->shortcut(), button->text());
  for (const auto* action : window.findChildren<QAction*>()) add(action->shortcut(), action->text());
  return "<table>" + rows + "</table><p>Tab moves between controls, and the arrow keys change them.</p>";
}

}  // namespace

QMenu* make_help_menu(QWidget* window) {
  auto* menu = new QMenu(QObject::tr("&Help"), window);
  menu->addAction(QObject::tr("&Keyboard shortcuts"), Qt::Key_F1, window, [window] {
    QMessageBox(QMessageBox::NoIcon, QObject::tr("Keyboard shortcuts"), shortcut_table(*window),
                QMessageBox::Ok, window)
        .exec();
  });
  menu->addAction(QObject::tr("&About GPU Explorer"), window, [window] {
    QMessageBox::about(
        window, QObject::tr("About GPU Explorer"),
        QObject::tr(
            "<h3>GPU Explorer %1</h3><p>Runs real kernels on CUDA, OpenCL and the CPU, checks every "
            "result, and shows what they do and how fast.</p><p>Over a picture, hover to read a value, "
            "scroll to zoom, drag to pan and double-click to see it all.</p>")
            .arg(program_version));
  });
  return menu;
}

}  // namespace gx::ui
