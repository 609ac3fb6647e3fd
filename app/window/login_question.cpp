#include <fmt/format.h>

#include <QApplication>
#include <QInputDialog>
#include <QLoggingCategory>
#include <QMessageBox>

#include "app/window/window.h"
#include "ui/widgets/style.h"

namespace gx::app {

int ask_for_login(int argc, char** argv) {
  const QString question = argc > 1 ? QString::fromLocal8Bit(argv[1]).trimmed() : QString();
  QLoggingCategory::setFilterRules("default.warning=false");  // they would pass for the login's own errors
  use_bundled_fonts();
  const QApplication application(argc, argv);
  ui::apply_theme(ui::light_theme());
  const QString title = QObject::tr("GPU Explorer: logging in");
  // OpenSSH says if it only wants a yes, or has news such as "touch your key".
  if (const QByteArray kind = qgetenv("SSH_ASKPASS_PROMPT"); !kind.isEmpty()) {
    QMessageBox box(QMessageBox::NoIcon, title, question,
                    kind == "none" ? QMessageBox::Close : QMessageBox::Yes | QMessageBox::No);
    box.setTextFormat(Qt::PlainText);
    return box.exec() == QMessageBox::Yes ? 0 : 1;
  }
  QInputDialog dialog;
  dialog.setWindowTitle(title);
  dialog.setLabelText("<p>" + question.toHtmlEscaped().replace('\n', "<br>") + "</p>");
  dialog.setTextEchoMode(question.contains("(yes/no") ? QLineEdit::Normal : QLineEdit::Password);
  if (dialog.exec() != QDialog::Accepted) return 1;
  fmt::print("{}\n", dialog.textValue().toStdString());
  return 0;
}

}  // namespace gx::app
