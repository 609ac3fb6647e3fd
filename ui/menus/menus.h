// The menus that keep nothing of their own.
#pragma once

#include "ui/lessons/presentation.h"
#include "ui/menus/file_menu.h"

namespace gx::ui {

class EditorPanel;

QMenu* make_write_menu(Session& session, FileOpener& files, EditorPanel& editor, QWidget* window);
QMenu* make_edit_menu(History& history, QWidget* window);
/// What the timings are held against, and how they are taken.
QMenu* make_compare_menu(Logbook& logbook, FileOpener& files, QWidget* window);
QMenu* make_lesson_menu(Classroom& classroom, LessonLoader& lessons, FileMenu& file_menu, QWidget* window);
/// Ticks each of our lessons once its last step has been reached, and keeps that in `folder`.
void mark_finished_lessons(QMenu& menu, Classroom& classroom, const QString& folder);
/// Offers the course to a newcomer. Null once the preferences in `folder` say that it has had its answer.
QWidget* make_welcome(Classroom& classroom, Presentation& presentation, LessonLoader& lessons,
                      const QString& folder);
/// The glossary, the list of `window`'s shortcuts, and the About box.
QMenu* make_help_menu(QWidget* window);
/// The keys of a lesson and of presenter mode, which are in no menu.
void add_teaching_keys(Session& session, Presentation& presentation, QWidget* window);

}  // namespace gx::ui
