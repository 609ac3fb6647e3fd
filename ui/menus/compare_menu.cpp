#include "ui/menus/compare_menu.h"

#include <fmt/format.h>

#include <QClipboard>
#include <QGuiApplication>

#include "compute/io/timings/timing_files.h"
#include "ui/drawing/canvas.h"
#include "ui/files/background.h"
#include "ui/session/recordings.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {

CompareMenu::CompareMenu(Logbook& logbook, Background& background, QWidget* parent)
    : QMenu(tr("&Compare"), parent), logbook_(logbook), background_(background) {
  connect(add_switch(tr("&Pin this result as the baseline"), "pin", Qt::CTRL | Qt::Key_B), &QAction::toggled,
          &logbook, &Logbook::set_pinned);
  QAction* shipped = add_switch(tr("Show a recorded &H200"), "shipped");
  connect(shipped, &QAction::triggered, this, [this](bool on) {
    if (!on) return logbook_.close(shipped_recording);
    logbook_.open(shipped_recording, RecordSet(open_recording(shipped_recording)));
  });
  addAction(tr("&Open a timing CSV…"), this, &CompareMenu::ask_file)->setObjectName("open_timings");
  addAction(tr("Paste &timings"), this, &CompareMenu::paste)->setObjectName("paste_timings");
  addSeparator();
  QAction* hot = add_switch(tr("Measure with a hot c&ache"), "hot_cache");
  connect(&logbook, &Logbook::changed, this, [=, this] {
    shipped->setChecked(logbook_.recordings().contains(shipped_recording));
    hot->setChecked(logbook_.cache() == Cache::hot);
  });
  connect(hot, &QAction::triggered, this,
          [this](bool on) { logbook_.set_cache(on ? Cache::hot : Cache::cold); });
  addSeparator();
  addAction(tr("&Clear the measurements"), &logbook, &Logbook::clear_measurements);
  addAction(tr("Close the &recordings"), this, [this] {
    for (const std::string& path : logbook_.open_paths()) logbook_.close(path);
  });
}

QAction* CompareMenu::add_switch(const QString& text, const char* name, const QKeySequence& shortcut) {
  QAction* action = addAction(text, shortcut);
  action->setObjectName(name);
  action->setCheckable(true);
  return action;
}

void CompareMenu::ask_file() {
  ask_path(parentWidget(),
           {.title = tr("Open a timing CSV"), .filters = {tr("Tables (*.csv *.tsv *.txt *.json)")}},
           [this](const QString& path) { open_file(path); });
}

// Here and in a paste, the name depends on what the reads before this one add.
void CompareMenu::open_file(const QString& path) {
  background_.then([this, file = QFileInfo(path).absoluteFilePath().toStdString()] {
    read(file, tr("The file was not opened"),
         [file, name = logbook_.name_for(file)](Notes* notes) { return open_recording(file, name, notes); });
  });
}

void CompareMenu::paste() {
  background_.then([this, text = QGuiApplication::clipboard()->text()] {
    const std::string name = logbook_.name_for_paste();
    read(name, tr("The timings were not pasted"),
         [=](Notes* notes) { return read_timings(text.toStdString(), name, notes); });
  });
}

void CompareMenu::read(const std::string& path, const QString& failure_title,
                       const std::function<Records(Notes*)>& reader) {
  const auto notes = std::make_shared<Notes>();
  background_.run(
      tr("Reading %1").arg(QFileInfo(qt(path)).fileName()), [=] { return RecordSet(reader(notes.get())); },
      [this, path, notes](const RecordSet& recording) {
        logbook_.open(path, recording);
        if (!recording.empty())
          emit opened(recording.records().front(), qt(fmt::to_string(fmt::join(*notes, "; "))));
      },
      [this, failure_title](const QString& reason) { show_message(parentWidget(), failure_title, reason); });
}

}  // namespace gx::ui
