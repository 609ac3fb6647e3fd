#pragma once

#include <fmt/format.h>

#include "ui/drawing/canvas.h"

namespace gx::ui {

/// fmt::format, for a figure. It takes QStrings too.
template <class... Values>
QString qformat(fmt::format_string<Values...> pattern, Values&&... values) {
  return qt(fmt::format(pattern, std::forward<Values>(values)...));
}

}  // namespace gx::ui

template <>
struct fmt::formatter<QString> : fmt::formatter<std::string> {
  auto format(const QString& text, format_context& context) const {
    return formatter<std::string>::format(text.toStdString(), context);
  }
};
