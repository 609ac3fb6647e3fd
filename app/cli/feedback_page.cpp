#include "app/cli/feedback_page.h"

#include "ui/drawing/printable.h"
#include "ui/drawing/qformat.h"

namespace gx::app {
namespace {

QString escaped(const std::string& text) { return ui::printable(ui::qt(text)).toHtmlEscaped(); }

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.5 Inter, "DejaVu Sans", sans-serif; color: #1b2230; background: #fff; max-width: 900px; margin: 2em auto; padding: 0 1em; }
td { padding: 3px 12px 3px 0; vertical-align: top; }
pre { background: #f1f3f6; padding: 1em; overflow-x: auto; }
.good { color: #00704f; }
.bad { color: #b83a00; }
pre .bad { white-space: pre-wrap; font-weight: bold; }
</style>
)";

QString listing_of(const Program& hand_in, const std::vector<Finding>& findings) {
  QString listing;
  for (int number = 0; const QString& line : ui::qt(hand_in.text()).split('\n')) {
    listing += ui::qformat("{:4}  {}\n", ++number, escaped(line.toStdString()));
    for (const Finding& finding : findings) {
      if (finding.place == Place{hand_in.name, number})
        listing += ui::qformat("<span class=\"bad\">      {} {}</span>\n",
                               finding.is_error() ? "✗" : "Warning:", escaped(finding.message));
    }
  }
  return listing;
}

}  // namespace

std::string feedback_page(const Exercise& exercise, const Program& hand_in, const Graded& graded) {
  const bool passed = graded.first_failure() == nullptr;
  QString page = head + ui::qformat(
                            "<title>{0}</title>\n<h1>{0}</h1>\n<p>{1}: <b class=\"{2}\">{3}</b>, with a "
                            "score of {4}.</p>\n<table>\n",
                            escaped(exercise.title), escaped(hand_in.name), passed ? "good" : "bad",
                            passed ? "passed" : "not passed", graded.score());
  for (const Graded::Check& check : graded.checks) {
    page += ui::qformat("<tr><td class=\"{}\">{}<td><code>{}</code><td>{}\n",
                        check.passed      ? "good"
                        : check.was_tried ? "bad"
                                          : "",
                        check.sign(), escaped(check.title), escaped(check.remark));
  }
  page += "</table>\n<pre>" + listing_of(hand_in, graded.findings) + "</pre>\n";
  for (std::size_t i = 0; !passed && i < exercise.hints.size(); ++i)
    page +=
        ui::qformat("<details><summary>Hint {}</summary>{}</details>\n", i + 1, escaped(exercise.hints[i]));
  return page.toStdString() + "</html>\n";
}

}  // namespace gx::app
