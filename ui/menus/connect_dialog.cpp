#include "ui/menus/connect_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "ui/menus/preferences.h"
#include "ui/widgets/style.h"

namespace gx::ui {

void ask_to_connect(Connection& connection, const QString& folder, QWidget* window) {
  auto* dialog = named("connect_dialog", new QDialog(window));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Connect to another machine"));
  auto* help = new QLabel(QObject::tr(
      "<p>Type what you would put in front of a command to run it on that machine:</p>"
      "<pre>ssh gpu1\nsrun --gres=gpu:1\nssh login srun --gres=gpu:1</pre>"
      "<p>Its devices then join the list. If it wants a password, you are asked, and nothing keeps it.</p>"));
  help->setWordWrap(true);
  const QStringList earlier =
      folder.isEmpty() ? QStringList() : preferences_in(folder).value("remotes").toStringList();
  auto* prefix = named("prefix", new QComboBox);
  prefix->setEditable(true);
  prefix->setAccessibleName(QObject::tr("Command"));
  prefix->addItems(earlier);
  prefix->lineEdit()->setPlaceholderText("ssh gpu1");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* accept = buttons->addButton(QObject::tr("Connect"), QDialogButtonBox::AcceptRole);
  set_role(*accept, "primary");
  accept->setDefault(true);
  accept->setEnabled(!earlier.isEmpty());
  if (!connection.prefix().empty()) {
    QObject::connect(buttons->addButton(QObject::tr("Disconnect"), QDialogButtonBox::RejectRole),
                     &QPushButton::clicked, [&connection] { connection.open(""); });
  }
  auto* layout = new QVBoxLayout(dialog);
  for (QWidget* part : std::initializer_list<QWidget*>{help, prefix, buttons}) layout->addWidget(part);

  QObject::connect(prefix, &QComboBox::editTextChanged, accept,
                   [accept](const QString& text) { accept->setEnabled(!text.trimmed().isEmpty()); });
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, dialog, [=, &connection] {
    QStringList latest = QStringList(prefix->currentText().trimmed()) + earlier;
    latest.removeDuplicates();
    if (!folder.isEmpty()) preferences_in(folder).setValue("remotes", latest.mid(0, 8));
    connection.open(latest.front().toStdString());
  });
  dialog->setMinimumWidth(460);
  dialog->open();
}

}  // namespace gx::ui
