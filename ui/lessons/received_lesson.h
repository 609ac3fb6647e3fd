// A lesson inside a workspace may be somebody else's. The next save would hold whatever it reads here.
#pragma once

#include "ui/lessons/lesson.h"

namespace gx::ui {

struct ReceivedLesson {
  /// Opens no file but the one at the lesson's path. Throws InputError for a text that is no lesson.
  explicit ReceivedLesson(LessonFile received);

  /// If there is nothing to ask about and its file is not here, it no longer has that path.
  LessonFile file;
  /// The files of this machine that it would read, which the user has to allow.
  QStringList reads;
};

}  // namespace gx::ui
