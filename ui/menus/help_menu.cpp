
#include <QAbstractButton>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMessageBox>
#include <QTextBrowser>

#include "compute/core/version.h"
#include "ui/lessons/glossary.h"
#include "ui/menus/menus.h"
#include "ui/widgets/keyboard_pointer.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

/// The first two parts come from the controls themselves, so that they cannot fall out of date.
QString shortcut_table(const QWidget& window) {
  const auto row = [](const QString& keys, QString label) {
    if (keys.isEmpty()) return QString();
    return QString("<tr><td><b>%1</b>&nbsp;&nbsp;&nbsp;</td><td>%2</td></tr>")
        .arg(keys.toHtmlEscaped(), label.remove('&').remove(u'…').toHtmlEscaped());
  };
  const auto heading = [](const QString& text) {
    return "<tr><td colspan=2><h3>" + text + "</h3></td></tr>";
  };
  QString anywhere = heading(QObject::tr("Anywhere")) + row("Tab", QObject::tr("Go to the next control"));
  QString teaching = heading(QObject::tr("Teaching")) + row("1 … 6", QObject::tr("Make a prediction"));
  for (const auto* button : window.findChildren<QAbstractButton*>())
    anywhere +=
        row(button->shortcut().toString(QKeySequence::NativeText), button->toolTip().section(" (", 0, 0));
  for (const auto* action : window.findChildren<QAction*>()) {
    (qobject_cast<const Presentation*>(action->parent()) != nullptr ? teaching : anywhere) +=
        row(QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText).replace(';', ','),
            action->whatsThis().isEmpty() ? action->text() : action->whatsThis());
  }
  QString pictures = "<tr><td></td></tr>" + heading(QObject::tr("In a picture, once Tab has reached it"));
  for (const auto& [keys, label] : KeyboardPointer::help()) pictures += row(keys, label);
  return QString(
             "<table><tr><td><table>%1</table></td><td width=30></td><td><table>%2</table></td></tr></table>")
      .arg(anywhere, teaching + pictures);
}

void show_shortcuts(QWidget* window) {
  auto* dialog = new QDialog(window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Keyboard shortcuts"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins(20, 14, 20, 14);
  layout->addWidget(new QLabel(shortcut_table(*window)));
  layout->addWidget(buttons);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  dialog->open();
}

void show_glossary(QWidget* window) {
  auto* page = named("glossary_page", new QTextBrowser(window));
  page->setWindowFlag(Qt::Window);
  page->setAttribute(Qt::WA_DeleteOnClose);
  page->setWindowTitle(QObject::tr("Glossary"));
  page->resize(820, 620);
  QTextDocument* document = Prose{.markdown = glossary_markdown(), .largest = 14}.lay_out().release();
  document->setParent(page);
  document->setDocumentMargin(16);
  page->setDocument(document);
  page->show();
}

}  // namespace

QMenu* make_help_menu(QWidget* window) {
  auto* menu = new QMenu(QObject::tr("&Help"), window);
  named("glossary", menu->addAction(QObject::tr("&Glossary"), window, [window] { show_glossary(window); }));
  menu->addAction(QObject::tr("&Keyboard shortcuts"), Qt::Key_F1, window,
                  [window] { show_shortcuts(window); })
      ->setObjectName("shortcuts");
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
