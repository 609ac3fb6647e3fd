#include "ui/lessons/prose.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextTable>

#include <ranges>

#include "ui/lessons/glossary.h"

namespace gx::ui {
namespace {

/// Greys that suit a light and a dark page alike.
constexpr QColor shade(128, 128, 128, 28);
constexpr QColor rule(128, 128, 128, 110);

void restyle(QTextTable& table, int pixels) {
  QTextTableFormat format = table.format();
  format.setBorder(0);
  format.setCellSpacing(0);
  format.setTopMargin(pixels * 0.5);
  format.setBottomMargin(pixels * 0.5);
  table.setFormat(format);
  QTextTableCellFormat cell;
  cell.setPadding(pixels * 0.25);
  cell.setRightPadding(pixels * 1.2);
  cell.setBottomBorder(1);
  cell.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
  cell.setBottomBorderBrush(rule);
  for (int row = 0; row < table.rows(); ++row) {
    for (int column = 0; column < table.columns(); ++column) table.cellAt(row, column).setFormat(cell);
  }
}

/// Markdown gives code the desktop's font and size, and paragraphs margins that ignore ours.
void restyle(QTextDocument& document, int pixels) {
  for (QTextFrame* frame : document.rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) restyle(*table, pixels);
  }
  QTextCharFormat code;
  code.setFont(code_font(pixels * 15 / 16), QTextCharFormat::FontPropertiesSpecifiedOnly);
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    QTextCursor cursor(block);
    const auto is_code = [](const QTextBlock& each) {
      return each.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    const bool continues = (is_code(block) && is_code(block.previous())) || block.textList() != nullptr ||
                           cursor.currentTable() != nullptr;
    QTextBlockFormat spacing;
    spacing.setTopMargin(block == document.begin() || continues ? 0 : pixels * 0.4);
    spacing.setBottomMargin(0);
    if (is_code(block)) spacing.setBackground(shade);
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

void fill_in_facts(QTextDocument& document, const Findings& findings, const Prose& prose) {
  std::vector<std::pair<qsizetype, QString>> places;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (const QRegularExpressionMatch& match : fact_pattern().globalMatch(block.text()))
      places.emplace_back(block.position() + match.capturedStart(), match.captured());
  }
  QTextCursor cursor(&document);
  // From the end, so that the places before stay where they are.
  for (const auto& [start, braced] : places | std::views::reverse) {
    cursor.setPosition(static_cast<int>(start));
    cursor.setPosition(static_cast<int>(start + braced.size()), QTextCursor::KeepAnchor);
    if (!braced.endsWith('}')) {
      cursor.insertText("{");
      continue;
    }
    const QString fact = braced.mid(1).chopped(1).simplified();
    const Finding finding = findings.contains(fact) ? findings.at(fact) : Finding{.text = fact};
    QTextCharFormat format = cursor.charFormat();
    format.setFontWeight(finding.found ? QFont::Bold : QFont::Normal);
    format.setForeground(finding.found ? prose.accent : prose.muted);
    // A number stays on one line with its unit.
    cursor.insertText(
        finding.text.size() < 16 ? QString(finding.text).replace(' ', QChar::Nbsp) : finding.text, format);
  }
}

/// Only a term's first mention is underlined, or half of a beginner's text would be.
void explain_terms(QTextDocument& document, const QString& lab) {
  std::set<QString> seen;
  QTextCursor cursor(&document);
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
      const bool is_code_or_fact = range.format.hasProperty(QTextFormat::FontFamilies) ||
                                   range.format.hasProperty(QTextFormat::ForegroundBrush);
      if (is_code_or_fact) continue;
      for (const Mention& mention :
           terms_in(block.text().mid(range.start, range.length), lab,
                    range.format.fontWeight() > QFont::Normal && range.length < 25)) {
        QTextCharFormat format;
        format.setToolTip(mention.entry);
        if (seen.insert(mention.entry).second) format.setUnderlineStyle(QTextCharFormat::DotLine);
        cursor.setPosition(static_cast<int>(block.position() + range.start + mention.start));
        cursor.setPosition(static_cast<int>(cursor.position() + mention.length), QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(format);
      }
    }
  }
}

std::unique_ptr<QTextDocument> set_in(const Prose& prose, int pixels) {
  auto document = std::make_unique<QTextDocument>();
  document->setUndoRedoEnabled(false);
  document->setDefaultFont(text_font(pixels));
  document->setDocumentMargin(0);
  // Qt names no feature for tables alone, and the rest of GitHub's dialect would underline _this_.
  constexpr auto tables = QTextDocument::MarkdownFeatures::fromInt(0x100);
  // It takes a table's first cell for more of the code, unless a paragraph parts them.
  static const QRegularExpression table_after_code(R"(```\s*\n(?=\|))");
  document->setMarkdown(QString(prose.markdown).replace(table_after_code, "```\n\n\u00a0\n\n"),
                        tables | QTextDocument::MarkdownNoHTML);
  // Outside an edit block, each small edit would lay the text out again.
  QTextCursor edits(document.get());
  edits.beginEditBlock();
  restyle(*document, pixels);
  if (prose.findings) fill_in_facts(*document, *prose.findings, prose);
  if (prose.lab) explain_terms(*document, *prose.lab);
  edits.endEditBlock();
  document->setTextWidth(prose.room.width());
  return document;
}

/// A question is painted again whenever the pointer moves.
struct LaidOut {
  Prose prose;
  std::unique_ptr<QTextDocument> document;
};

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

void draw_question(Canvas& canvas, QRectF area, const Question& question, const QString& lab, LaidOut& text) {
  area = centred(area, {std::min(area.width() - 24, 780.0), area.height()});
  const auto is_short = [&](const Question::Choice& choice) {
    return Canvas::text_width(choice.label, {.pixels = 17}) < area.width() / 3 - 66;
  };
  const int columns = std::ranges::all_of(question.choices, is_short) && question.choices.size() % 3 == 0 ? 3
                      : area.width() < 640 && question.choices.size() < 4                                 ? 1
                                                                                                          : 2;
  const double choices_height = 52.0 * divide_up(std::ssize(question.choices), columns) + 16;
  const Prose prose{.markdown = question.text,
                    .largest = 21,
                    .smallest = 12,
                    .room = {area.width(), std::max(0.0, area.height() - choices_height)},
                    .lab = lab};
  if (!text.document || text.prose != prose) text = {prose, prose.lay_out()};
  // The choices stay in sight, however long the question is.
  const double height = std::min(text.document->size().height(), prose.room.height());
  area = centred(area, {area.width(), height + choices_height});
  QAbstractTextDocumentLayout::PaintContext context;
  context.palette.setColor(QPalette::Text, canvas.theme().text);
  context.clip = {0, 0, area.width(), height};
  const QRectF place = take_top(area, height + 20);
  canvas.tip(place, [place, &text](QPointF point) {
    return text.document->documentLayout()->formatAt(point - place.topLeft()).toCharFormat().toolTip();
  });
  canvas.painter().save();
  canvas.painter().translate(place.topLeft());
  canvas.painter().setClipRect(context.clip, Qt::IntersectClip);
  text.document->documentLayout()->draw(&canvas.painter(), context);
  canvas.painter().restore();
  draw_answers(canvas, area, question, columns);
}

}  // namespace

std::unique_ptr<QTextDocument> Prose::lay_out() const {
  for (int pixels = largest;;) {
    auto document = set_in(*this, pixels);
    const double height = document->size().height();
    if (height <= room.height() || pixels <= smallest) return document;
    // A text's height shrinks with about the square of its type at most.
    const bool hopeless = height * smallest * smallest > 2 * room.height() * pixels * pixels;
    pixels = hopeless ? smallest : pixels - 1;
  }
}

Figure question_figure(const Question& question, const QString& lab) {
  QStringList spoken{question.text.simplified()};
  for (const Question::Choice& choice : question.choices)
    spoken << QString("%1: %2.").arg(spoken.size()).arg(choice.label);
  return {.title = "Predict",
          .caption = spoken.join(' '),
          .draw = [question, lab, text = std::make_shared<LaidOut>()](
                      Canvas& canvas, QRectF area) { draw_question(canvas, area, question, lab, *text); },
          .follows_pointer = true};
}

}  // namespace gx::ui
