#pragma once

#include "ui/drawing/canvas.h"

namespace gx::ui {

/// For a heading or the status line. The editor and the Counts view have the whole message.
inline QString brief_text(const Finding& error) {
  if (error.kind == Finding::Kind::compile) return "The code does not compile";
  return QString("The simulator found an error%1: %2")
      .arg(error.place.line > 0 ? QString(" on line %1").arg(error.place.line) : QString(),
           qt(name_of(error.kind)));
}

}  // namespace gx::ui
