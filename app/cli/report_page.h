#pragma once

#include <QString>

#include "compute/core/problem.h"

namespace gx::app {

/// One HTML page that needs no other file.
class ReportPage {
 public:
  /// It goes into the list of contents.
  void add_heading(const std::string& text);
  void add_paragraph(const std::string& text);
  void add_picture(const QByteArray& png, const QString& description);
  /// A long table is folded away under its summary.
  void add_table(const Sheet& sheet, const std::string& summary);

  [[nodiscard]] std::string html() const;

 private:
  QString contents_;
  QString body_;
  int headings_ = 0;
};

}  // namespace gx::app
