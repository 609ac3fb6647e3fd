#include "ui/files/handout.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextDocumentFragment>

#include "compute/exercises/grade.h"
#include "ui/drawing/printable.h"
#include "ui/files/export.h"

namespace gx::ui {
namespace {

constexpr int text_pixels = 13;
/// Of an A4 page, within its margins.
constexpr QSize page_size(660, 1000);
constexpr QSize figure_size(900, 380);

QString listing_of(const std::string& code) {
  QString listing;
  for (int number = 0; const QString& line : qt(code).trimmed().split('\n'))
    listing += QString("%1  %2\n").arg(++number, 3).arg(line);
  return "~~~~~~\n" + listing + "~~~~~~";
}

/// A lesson may be somebody else's, and its handout must neither run a script nor fetch anything.
void drop_links_and_images(QTextDocument& document) {
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
      const bool is_web_link = range.format.anchorHref().startsWith("http");
      if (!range.format.isImageFormat() && (!range.format.isAnchor() || is_web_link)) continue;
      QTextCursor cursor(block);
      cursor.setPosition(block.position() + range.start);
      cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
      cursor.insertText(cursor.selectedText().replace(QChar::ObjectReplacementCharacter, ' '), {});
    }
  }
}

}  // namespace

Handout::Handout(const QString& title, bool with_notes) : with_notes_(with_notes) {
  document_.setDefaultFont(text_font(text_pixels));
  document_.setDocumentMargin(0);
  document_.setMetaInformation(QTextDocument::DocumentTitle, printable(title));
  add_line(title, 24, true);
}

void Handout::add_line(const QString& text, int pixels, bool is_heading) {
  QTextBlockFormat block;
  block.setTopMargin(is_heading ? 22 : 4);
  block.setBottomMargin(4);
  QTextCharFormat letters;
  letters.setFont(text_font(pixels, is_heading));
  letters.setForeground(is_heading ? print_theme().text : print_theme().muted);
  if (!document_.isEmpty()) cursor_.insertBlock(block);
  cursor_.insertText(printable(text), letters);
}

void Handout::add_prose(const QString& markdown, const std::optional<Findings>& findings) {
  const Theme& theme = print_theme();
  const auto prose =
      Prose{markdown, findings, text_pixels, text_pixels, page_size, theme.accent, theme.muted}.lay_out();
  drop_links_and_images(*prose);
  QTextBlockFormat first = prose->begin().blockFormat();
  first.setTopMargin(6);
  cursor_.insertBlock(first, {});
  cursor_.insertFragment(QTextDocumentFragment(prose.get()));
}

void Handout::add_picture(const Figure& figure, const Step& step) {
  QBuffer png;
  render_figure(figure, {.size = figure_size,
                         .scale = 2,
                         .theme = &print_theme(),
                         .viewpoint = {.choice = step.option, .probe = {.line = step.line}},
                         .title = figure.title,
                         .bare = true})
      .save(&png, "PNG");
  QTextImageFormat image;
  image.setName("data:image/png;base64," + png.data().toBase64());
  image.setWidth(page_size.width());
  image.setHeight(1.0 * page_size.width() * figure_size.height() / figure_size.width());
  cursor_.insertBlock({}, {});
  cursor_.insertImage(image);
}

void Handout::add(const Classroom& classroom, const Preview& preview) {
  const Step& step = classroom.step();
  const LessonPage page = classroom.page();
  add_line(QString("%1.  %2").arg(classroom.index() + 1).arg(step.title), 17, true);
  starts_.push_back(cursor_.block().position());
  const SharedProgramRun& run = classroom.evidence().program;
  if (run && run->attempt) add_line(qt(run->attempt->statement).simplified(), text_pixels, false);
  if (step.code && std::exchange(listed_, step.code->source.text()) != step.code->source.text())
    add_prose(listing_of(listed_));
  if (step.question) {
    QString choices;
    for (const Question::Choice& choice : step.question->choices) choices += "\n- " + choice.label;
    add_prose(step.question->text + choices);
  }
  if (!step.is_text_alone() && !step.is_exercise())
    add_picture(classroom.covering() ? classroom.cover() : preview.figure(), step);
  add_prose(page.markdown, page.findings);
  if (step.runs() && !step.is_exercise()) add_line(QString(page.source).remove(" just now"), 11, false);
  if (with_notes_ && !step.notes.isEmpty()) add_line("Notes: " + step.notes.simplified(), text_pixels, false);
}

QByteArray Handout::html() const {
  return document_.toHtml()
      .replace("<body style=\"",
               QString("<body style=\"max-width:%1px; margin:2em auto;").arg(page_size.width()))
      .toUtf8();
}

QByteArray Handout::pdf() {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(document_.metaInformation(QTextDocument::DocumentTitle));
  writer.setCreator("GPU Explorer");
  writer.setResolution(pixels_per_inch);
  writer.setPageSize(QPageSize::A4);
  writer.setPageMargins({17.5, 16, 17.5, 16}, QPageLayout::Millimeter);
  document_.documentLayout()->setPaintDevice(&writer);
  document_.setPageSize(page_size);
  // A step that would run over a page's end starts the next page.
  const auto place_of = [this](int position) {
    return document_.documentLayout()->blockBoundingRect(document_.findBlock(position));
  };
  for (std::size_t i = 1; i < starts_.size(); ++i) {
    const int end = (i + 1 < starts_.size() ? starts_[i + 1] : document_.characterCount()) - 1;
    if (std::floor(place_of(starts_[i]).top() / page_size.height()) ==
        std::floor(place_of(end).bottom() / page_size.height()))
      continue;
    QTextBlockFormat fresh_page;
    fresh_page.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
    QTextCursor(document_.findBlock(starts_[i])).mergeBlockFormat(fresh_page);
    document_.setPageSize(page_size);  // lays it all out again, or Qt keeps the old number of pages
  }
  document_.print(&writer);
  document_.documentLayout()->setPaintDevice(nullptr);
  return buffer.data();
}

}  // namespace gx::ui
