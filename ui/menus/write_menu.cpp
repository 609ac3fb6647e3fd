#include "compute/core/errors.h"
#include "compute/exercises/exercise.h"
#include "ui/menus/menus.h"
#include "ui/panels/editor_panel.h"
#include "ui/session/writing.h"
#include "ui/widgets/file_dialog.h"

namespace gx::ui {
namespace {

QString language_of(Backend backend) { return backend == Backend::opencl ? "OpenCL" : "CUDA"; }

QAction* add_to(QMenu& menu, Session& session, const QString& text, const std::string& name,
                const std::function<void()>& act) {
  return named(qt(name), menu.addAction(text, &menu, [&session, act] {
    try {
      act();
    } catch (const InputError& error) {
      session.messages.report(qt(error.what()));
    }
  }));
}

void list_exercises(QMenu& menu, Session& session) try {
  menu.clear();
  int passed = 0;
  for (int number = 0; const auto& [path, name] : shipped_exercises()) {
    const Draft* draft = answer_to(session.choices.drafts(), {.exercise = name});
    const QString progress = draft == nullptr ? "" : draft->has_passed ? "\t✓" : QObject::tr("\tbegun");
    passed += draft != nullptr && draft->has_passed ? 1 : 0;
    const QString title = qt(parse_exercise(exercise_text(path).value_or("")).title);
    add_to(menu, session, QString("%1. %2").arg(++number).arg(title) + progress, "exercise_" + name,
           [&session, name = name] { open_exercise(session.choices, exercise_starter(name)); });
  }
  menu.setTitle(QObject::tr("Exercises (%1 of %2 passed)").arg(passed).arg(menu.actions().size()));
} catch (const InputError& error) {
  session.messages.report(qt(error.what()));
}

void fill(QMenu& menu, Session& session, FileOpener& files, EditorPanel& editor) {
  Choices& choices = session.choices;
  const auto add = [&](const QString& text, const std::string& name, const std::function<void()>& act) {
    return add_to(menu, session, text, name, act);
  };
  menu.clear();
  auto* exercises = menu.findChild<QMenu*>("exercises");
  list_exercises(*exercises, session);
  menu.addMenu(exercises);
  add(QObject::tr("Start this exercise again"), "restart_exercise", [&choices] {
    restart_exercise(choices);
  })->setEnabled(choices.draft() != nullptr && !choices.draft()->exercise.empty());
  menu.addSeparator();
  for (const KernelInfo& rung : copyable_rungs(choices)) {
    add(QObject::tr("Edit a copy of %1, in %2").arg(qt(rung.name), language_of(rung.backend)),
        "copy_" + name_of(rung.backend) + "_" + rung.name,
        [&choices, rung] { start_kernel(choices, rung.backend, &rung); });
  }
  menu.addSeparator();
  for (const Backend backend : {Backend::sim, Backend::opencl}) {
    add(QObject::tr("New kernel in %1").arg(language_of(backend)), "new_" + name_of(backend),
        [&choices, backend] { start_kernel(choices, backend, nullptr); })
        ->setEnabled(choices.experiment().contract != nullptr);
  }
  add(QObject::tr("Open a kernel, a program or an exercise…"), "open_code", [&] {
    ask_path(menu.parentWidget(),
             {QObject::tr("Open"),
              QFileDialog::ExistingFile,
              {QObject::tr("Code and exercises (*.cu *.cl *.exercise)")}},
             [&files](const QString& path) { files.open(path); });
  });
  add(QObject::tr("Save the code as…"), "save_code_as", [&editor] {
    editor.save(true);
  })->setEnabled(editor.has_draft());
  menu.addSeparator();
  auto* drafts = menu.findChild<QMenu*>("drafts");
  drafts->clear();
  for (const Draft& draft : choices.drafts().all()) {
    if (!draft.exercise.empty() && draft.own_exercise.empty()) continue;  // those are under Exercises
    add_to(*drafts, session, qt(draft.source.name).replace("&", "&&"), draft.source.name,
           [&choices, name = draft.source.name] { open_draft(choices, name); });
  }
  menu.addMenu(drafts)->setEnabled(!drafts->isEmpty());
}

}  // namespace

QMenu* make_write_menu(Session& session, FileOpener& files, EditorPanel& editor, QWidget* window) {
  auto* menu = named("write", new QMenu(QObject::tr("&Write"), window));
  named("exercises", new QMenu(menu));
  named("drafts", new QMenu(QObject::tr("Your code"), menu));
  QObject::connect(menu, &QMenu::aboutToShow, menu, [&, menu] { fill(*menu, session, files, editor); });
  return menu;
}

}  // namespace gx::ui
