#pragma once

#include <Qsci/qscidocument.h>

#include "ui/editor/code_pane.h"
#include "ui/editor/line_marks.h"

namespace gx::ui {

/// The user's code, with each line's costs in a gutter and its findings beneath it.
class CodeEditor : public CodePane {
  Q_OBJECT

 public:
  CodeEditor();

  /// Each name has its own history for undo, to which a text that differs is one more edit.
  void show_file(const std::string& name, const QString& text);
  /// With its history.
  void forget_file(const std::string& name);
  void show_marks(std::map<int, LineMark> marks);
  void set_gutter_wanted(bool wanted);
  /// Between two offsets in bytes.
  void replace_range(long start, long end, const QByteArray& text);

  [[nodiscard]] const std::map<int, LineMark>& marks() const { return marks_; }

 signals:
  /// Not while `show_file` runs.
  void typed();
  void save_wanted();

 protected:
  bool event(QEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void take_theme() override;

 private:
  void draw_marks();

  std::map<std::string, QsciDocument> documents_;
  std::string shown_;
  std::map<int, LineMark> marks_;
  bool is_loading_ = false;
  bool has_gutter_ = false;
};

}  // namespace gx::ui
