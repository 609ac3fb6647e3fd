#pragma once

#include <QSyntaxHighlighter>

namespace gx::ui {

/// Colours C++, CUDA and OpenCL C, with the words that belong to a GPU set apart.
class Highlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& text) override;
};

}  // namespace gx::ui
