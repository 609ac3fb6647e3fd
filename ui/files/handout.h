// A lesson on paper: each step with its code, its picture and the numbers of a real run.
#pragma once

#include <QTextCursor>
#include <QTextDocument>

#include "ui/lessons/classroom.h"

namespace gx::ui {

class Handout {
 public:
  Handout(const QString& title, bool with_notes);

  /// The step on show, once it has run.
  void add(const Classroom& classroom, const Preview& preview);
  /// One file, with the pictures inside it.
  [[nodiscard]] QByteArray html() const;
  [[nodiscard]] QByteArray pdf();

 private:
  void add_line(const QString& text, int pixels, bool is_heading);
  void add_prose(const QString& markdown, const std::optional<Findings>& findings = {});
  void add_picture(const Figure& figure, const Step& step);

  QTextDocument document_;
  QTextCursor cursor_{&document_};
  bool with_notes_;
  /// Where each step begins in the document.
  std::vector<int> starts_;
  /// The latest code that was listed.
  std::string listed_;
};

}  // namespace gx::ui
