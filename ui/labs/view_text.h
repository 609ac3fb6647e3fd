// The words of a view: its caption, its labels and its tips.
#pragma once

#include "ui/drawing/figure.h"
#include "ui/drawing/qformat.h"

namespace gx::ui {

/// For a view whose caption or hint is the same whatever the result.
inline auto fixed_caption(const char* text) {
  return [text](const Result&) { return QString(text); };
}

}  // namespace gx::ui
