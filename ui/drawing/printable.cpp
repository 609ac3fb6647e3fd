#include "ui/drawing/printable.h"

namespace gx::ui {

QString printable(QString text) {
  for (QChar& letter : text) {
    const bool is_control = letter.category() == QChar::Other_Control && letter != '\n' && letter != '\t';
    if (is_control || letter.isNonCharacter()) letter = QChar::ReplacementCharacter;
  }
  return text;
}

}  // namespace gx::ui
