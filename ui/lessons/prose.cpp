#include "ui/lessons/prose.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextCursor>

namespace gx::ui {
namespace {

/// Markdown gives code the desktop's font and size, and paragraphs margins that ignore ours.
void restyle(QTextDocument& document, int pixels) {
  QTextCharFormat code;
  code.setFont(code_font(pixels * 15 / 16), QTextCharFormat::FontPropertiesSpecifiedOnly);
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    QTextCursor cursor(block);
    const auto is_code = [](const QTextBlock& each) {
      return each.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    const bool continues = (is_code(block) && is_code(block.previous())) || block.textList() != nullptr;
    QTextBlockFormat spacing;
    spacing.setTopMargin(block == document.begin() || continues ? 0 : pixels * 0.4);
    spacing.setBottomMargin(0);
    cursor.mergeBlockFormat(spacing);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
      if (!is_code(block) && !range.format.fontFixedPitch() &&
          !range.format.hasProperty(QTextFormat::FontFamilies))
        continue;
      cursor.setPosition(block.position() + range.start);
      cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
      cursor.setCharFormat(code);
    }
  }
}

void draw_answers(Canvas& canvas, QRectF area, const Question& question, int columns) {
  const Theme& theme = canvas.theme();
  const double width = (area.width() + 10) / columns;
  for (Index i = 0; i < std::ssize(question.choices); ++i) {
    const Index row = i / columns;
    QRectF box(area.left() + width * (i % columns), area.top() + 52.0 * row, width - 10, 44);
    const bool under_pointer = box.contains(canvas.viewpoint().pointer.value_or(QPointF()));
    canvas.box(box, theme.tint(theme.accent, under_pointer ? 0.22 : 0.08), 8, theme.accent);
    canvas.on_click(box, Choose{i});
    const QRectF key = centred(take_left(box, 46), {26, 26});
    canvas.box(key, theme.accent, 13);
    canvas.text(key, QString::number(i + 1), {.pixels = 15, .colour = theme.surface, .bold = true});
    canvas.text(box.adjusted(0, 0, -8, 0), question.choices[i].label, {.pixels = 17, .align = align_left});
  }
}

void draw_question(Canvas& canvas, QRectF area, const Question& question) {
  area = centred(area, {std::min(area.width() - 24, 780.0), area.height()});
  const auto is_short = [&](const Question::Choice& choice) {
    return Canvas::text_width(choice.label, {.pixels = 17}) < area.width() / 3 - 66;
  };
  const int columns =
      std::ranges::all_of(question.choices, is_short) && question.choices.size() % 3 == 0 ? 3 : 2;
  const double choices_height = 52.0 * divide_up(std::ssize(question.choices), columns) + 16;
  QTextDocument document;
  for (int pixels = 21; pixels > 11; --pixels) {
    set_prose(document, question.text, pixels, canvas.theme());
    document.setTextWidth(area.width());
    if (document.size().height() + choices_height <= area.height()) break;
  }
  area = centred(area, {area.width(), document.size().height() + choices_height});
  QAbstractTextDocumentLayout::PaintContext context;
  context.palette.setColor(QPalette::Text, canvas.theme().text);
  canvas.painter().save();
  canvas.painter().translate(take_top(area, document.size().height() + 20).topLeft());
  document.documentLayout()->draw(&canvas.painter(), context);
  canvas.painter().restore();
  draw_answers(canvas, area, question, columns);
}

}  // namespace

void set_prose(QTextDocument& document, const QString& markdown, int pixels, const Theme& theme,
               const std::function<Finding(const QString&)>& lookup) {
  document.setUndoRedoEnabled(false);
  document.setDefaultFont(text_font(pixels));
  document.setDocumentMargin(0);
  document.setMarkdown(markdown, QTextDocument::MarkdownNoHTML);
  restyle(document, pixels);
  if (!lookup) return;
  for (QTextCursor cursor(&document); !(cursor = document.find(fact_pattern(), cursor)).isNull();) {
    const QString braced = cursor.selectedText();
    if (!braced.endsWith('}')) {
      cursor.insertText("{");
      continue;
    }
    const Finding finding = lookup(braced.mid(1).chopped(1).simplified());
    QTextCharFormat format = cursor.charFormat();
    format.setFontWeight(finding.found ? QFont::Bold : QFont::Normal);
    format.setForeground(finding.found ? theme.accent : theme.muted);
    // A number stays on one line with its unit.
    cursor.insertText(
        finding.text.size() < 16 ? QString(finding.text).replace(' ', QChar::Nbsp) : finding.text, format);
  }
}

Figure question_figure(const Question& question) {
  QStringList spoken{question.text.simplified()};
  for (const Question::Choice& choice : question.choices)
    spoken << QString("%1: %2.").arg(spoken.size()).arg(choice.label);
  return {.title = "Predict",
          .caption = spoken.join(' '),
          .draw = [question](Canvas& canvas, QRectF area) { draw_question(canvas, area, question); },
          .follows_pointer = true};
}

}  // namespace gx::ui
