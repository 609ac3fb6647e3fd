#pragma once

#include <Qsci/qsciscintilla.h>

#include "ui/editor/line_diff.h"

namespace gx::ui {

/// C++, CUDA or OpenCL C to read, with line numbers, and with the words that belong to a GPU set apart.
class CodePane : public QsciScintilla {
  Q_OBJECT

 public:
  CodePane();

  void show_lines(const std::vector<CodeLine>& lines);
  /// Marks each place that has the text, in either case, and returns how many there are.
  int mark(const QString& text);
  /// Selects one of those places, and scrolls to it.
  void go_to_mark(int index);

 protected:
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  virtual void take_theme();
  /// The letters grow or shrink a little, so that a line of that length just fits.
  void fit_to(int longest_line);

 private:
  void fit_lines();

  /// Where each mark starts and ends, in bytes.
  std::vector<std::pair<long, long>> marks_;
  int longest_line_ = 110;
};

}  // namespace gx::ui
