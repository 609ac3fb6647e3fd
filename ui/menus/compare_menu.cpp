#include <QClipboard>
#include <QGuiApplication>

#include "ui/menus/menus.h"
#include "ui/session/recordings.h"
#include "ui/widgets/file_dialog.h"

namespace gx::ui {

QMenu* make_compare_menu(Logbook& logbook, FileOpener& files, QWidget* window) {
  auto* menu = new QMenu(QObject::tr("&Compare"), window);
  const auto add_switch = [menu](const QString& text, const char* name, const auto& set) {
    QAction* action = menu->addAction(text, menu, set);
    action->setObjectName(name);
    action->setCheckable(true);
    return action;
  };
  add_switch(QObject::tr("&Pin this result as the baseline"), "pin", [&logbook](bool on) {
    logbook.set_pinned(on);
  })->setShortcut(Qt::CTRL | Qt::Key_B);
  QAction* shipped = add_switch(QObject::tr("Show a recorded &H200"), "shipped", [&logbook](bool on) {
    if (!on) return logbook.close(shipped_recording);
    logbook.open(shipped_recording, RecordSet(open_recording(shipped_recording)));
  });
  const auto open = [window, &files] {
    const QString filter = QObject::tr("Tables (*.csv *.tsv *.txt *.json)");
    ask_path(window, {.title = QObject::tr("Open a timing CSV"), .filters = {filter}},
             [&files](const QString& path) { files.open_timings(path); });
  };
  const auto paste = [&files] { files.paste_timings(QGuiApplication::clipboard()->text()); };
  menu->addAction(QObject::tr("&Open a timing CSV…"), menu, open)->setObjectName("open_timings");
  menu->addAction(QObject::tr("Paste &timings"), menu, paste)->setObjectName("paste_timings");
  menu->addSeparator();
  QAction* hot = add_switch(QObject::tr("Measure with a hot c&ache"), "hot_cache",
                            [&logbook](bool on) { logbook.set_cache(on ? Cache::hot : Cache::cold); });
  menu->addSeparator();
  menu->addAction(QObject::tr("&Clear the measurements"), &logbook, &Logbook::clear_measurements);
  menu->addAction(QObject::tr("Close the &recordings"), menu, [&logbook] {
    for (const std::string& path : logbook.open_paths()) logbook.close(path);
  });
  QObject::connect(&logbook, &Logbook::changed, menu, [=, &logbook] {
    shipped->setChecked(logbook.recordings().contains(shipped_recording));
    hot->setChecked(logbook.cache() == Cache::hot);
  });
  return menu;
}

}  // namespace gx::ui
