#include "app/cli/report_page.h"

#include "ui/drawing/printable.h"
#include "ui/drawing/sheet.h"

namespace gx::app {
namespace {

QString escaped(const std::string& text) { return ui::qt(text).toHtmlEscaped(); }

constexpr const char* frame = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>GPU Explorer report</title>
<style>
body { font: 15px/1.5 Inter, "DejaVu Sans", sans-serif; color: #1b2230; background: #fff; max-width: 1200px; margin: 2em auto; padding: 0 1em; }
nav a { margin-right: 1em; color: #0b66c3; white-space: nowrap; }
h2 { margin-top: 2em; border-bottom: 1px solid #d9dee6; }
img { width: 100%; max-width: 1200px; border: 1px solid #d9dee6; border-radius: 8px; margin: .5em 0; box-sizing: border-box; }
details { overflow-x: auto; margin: 1em 0; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px; text-align: left; white-space: nowrap; }
tr:nth-child(even) { background: #f1f3f6; }
.number { text-align: right; }
</style>
<h1>GPU Explorer report</h1>
<nav>%1</nav>
%2</html>
)";

}  // namespace

void ReportPage::add_heading(const std::string& text) {
  const QString id = QString("part%1").arg(++headings_);
  contents_ += QString("<a href=\"#%1\">%2</a> ").arg(id, escaped(text));
  body_ += QString("<h2 id=\"%1\">%2</h2>\n").arg(id, escaped(text));
}

void ReportPage::add_paragraph(const std::string& text) { body_ += "<p>" + escaped(text) + "</p>\n"; }

void ReportPage::add_picture(const QByteArray& png, const QString& description) {
  body_ += "<img alt=\"" + description.toHtmlEscaped() + "\" src=\"data:image/png;base64," + png.toBase64() +
           "\">\n";
}

void ReportPage::add_table(const Sheet& sheet, const std::string& summary) {
  if (sheet.rows == 0) return;
  std::vector<bool> numeric;
  for (std::size_t column = 0; column < sheet.header.size(); ++column)
    numeric.push_back(ui::is_numeric(sheet, column));
  body_ += QString("<details%1><summary>%2</summary><table>\n")
               .arg(sheet.rows <= 30 ? " open" : "", escaped(summary));
  for (Index row = -1; row < sheet.rows; ++row) {
    body_ += "<tr>";
    for (std::size_t column = 0; column < sheet.header.size(); ++column) {
      body_ += QString("<%1%2>%3</%1>")
                   .arg(row < 0 ? "th" : "td", numeric[column] ? " class=\"number\"" : "",
                        escaped(row < 0 ? sheet.header[column] : sheet.cell(row, column)));
    }
    body_ += "</tr>\n";
  }
  body_ += "</table></details>\n";
}

std::string ReportPage::html() const {
  return ui::printable(QString(frame).arg(contents_, body_)).toStdString();
}

}  // namespace gx::app
