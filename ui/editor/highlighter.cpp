#include "ui/editor/highlighter.h"

#include <QRegularExpression>

#include "ui/widgets/style.h"

namespace gx::ui {

void Highlighter::highlightBlock(const QString& text) {
  // One pattern, so that a keyword inside a comment or a string is not matched again.
  static const QRegularExpression token(
      R"re((//.*)|("(?:\\.|[^"\\])*"|(?<=#include )<.*>)|(^\s*#\s*\w+))re"
      R"re(|(<<<|>>>|\b(?:__\w+|(?:thread|block|grid)(?:Idx|Dim)|get_\w+_(?:id|size)|barrier|CLK_\w+|cub::\w+|cu(?:da|blas)[A-Z]\w+)\b))re"
      R"re(|\b(alignas|auto|bool|break|case|class|const|constexpr|continue|do|double|else|enum|extern|false|float[24]?|for)re"
      R"re(|if|inline|int|u?long2?|mutable|namespace|nullptr|return|sizeof|static|\w+_cast|struct|switch|template|throw|true)re"
      R"re(|typedef|typename|uint|uint\d+_t|unsigned|using|void|volatile|while)\b|\b(\d[\w.']*))re");
  const Theme& theme = current_theme();
  const QColor purple = theme.dark ? theme.series(3) : theme.series(3).darker(150);
  const std::array colours{theme.muted, theme.good, purple, theme.bad, theme.accent, purple};
  constexpr int comment = 1;
  constexpr int gpu_word = 4;

  for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
    const int kind = match.lastCapturedIndex();
    QTextCharFormat format;
    format.setForeground(colours.at(kind - 1));
    format.setFontItalic(kind == comment);
    if (kind == gpu_word) format.setFontWeight(QFont::Bold);
    setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), format);
  }
}

}  // namespace gx::ui
