#include "ui/editor/code_editor.h"

#include <Qsci/qscicommandset.h>
#include <Qsci/qscistyle.h>

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QToolTip>

#include "ui/drawing/canvas.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

constexpr int gutter = 2;
constexpr int error_marker = 5;
constexpr int named_marker = 6;
/// Above the lexer's.
enum Style : std::uint8_t { plain_cost = 200, wasteful_cost, error_note, warning_note };

QFont sized(QFont font, double pixels, const QWidget& widget) {
  font.setPointSizeF(pixels * current_zoom() * 72 / widget.logicalDpiY());
  return font;
}

/// On a projector the code needs the room more.
double gutter_zoom() { return std::max(1.0, current_zoom() / 1.4); }

/// Scintilla wraps no annotation.
QString wrapped(const QString& text, const QFontMetrics& metrics, int width) {
  QStringList lines;
  for (const QString& paragraph : text.split('\n')) {
    lines << QString();
    for (const QString& word : paragraph.split(' ')) {
      if (!lines.back().isEmpty() && metrics.horizontalAdvance(lines.back() + word) > width)
        lines << QString();
      lines.back() += word + ' ';
    }
  }
  return lines.join('\n');
}

}  // namespace

CodeEditor::CodeEditor() {
  setMarginType(0, NumberMargin);
  setMarginType(gutter, TextMargin);
  setWrapMode(WrapWhitespace);
  setWrapIndentMode(WrapIndentIndented);
  setAutoIndent(true);
  setBraceMatching(SloppyBraceMatch);
  setAnnotationDisplay(AnnotationBoxed);
  setCaretLineVisible(true);
  for (const int marker : {error_marker, named_marker}) markerDefine(Background, marker);
  standardCommands()->find(QsciCommand::Cancel)->setKey(0);              // Esc is Stop
  standardCommands()->find(QsciCommand::SelectionDuplicate)->setKey(0);  // Ctrl+D is the theme
  viewport()->setAcceptDrops(false);                                     // a dropped file is the window's
  setAcceptDrops(false);
  connect(this, &QsciScintilla::textChanged, this, [this] {
    if (!is_loading_) emit typed();
  });
  CodeEditor::take_theme();
}

void CodeEditor::take_theme() {
  CodePane::take_theme();
  const Theme& theme = current_theme();
  setCaretLineBackgroundColor(theme.tint(theme.accent, 0.07));
  setMatchedBraceBackgroundColor(theme.pale(0));
  setMatchedBraceForegroundColor(theme.text);
  setUnmatchedBraceBackgroundColor(theme.surface);
  setUnmatchedBraceForegroundColor(theme.bad);
  setMarkerBackgroundColor(theme.tint(theme.bad, 0.16), error_marker);
  setMarkerBackgroundColor(theme.tint(theme.series(1), 0.18), named_marker);
  draw_marks();
}

void CodeEditor::show_file(const std::string& name, const QString& text) {
  const QScopedValueRollback loading(is_loading_, true);
  if (std::exchange(shown_, name) != name) {
    const auto [document, is_new] = documents_.try_emplace(name);
    setDocument(document->second);
    // All of these belong to the document.
    setUtf8(true);
    setReadOnly(false);
    setEolMode(EolUnix);
    setIndentationsUseTabs(false);
    setIndentationWidth(2);
    setLexer(lexer());
    SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
    if (is_new) setText(text), SendScintilla(SCI_EMPTYUNDOBUFFER);
    marks_.clear();
    fit_to(static_cast<int>(
        std::clamp<qsizetype>(std::ranges::max(text.split('\n'), {}, &QString::size).size(), 42, 110)));
    take_theme();
  }
  if (this->text() == text) return;
  const int top = firstVisibleLine();
  replace_range(0, length(), text.toUtf8());
  setFirstVisibleLine(top);
}

void CodeEditor::forget_file(const std::string& name) {
  documents_.erase(name);
  if (shown_ == name) shown_.clear();
}

void CodeEditor::replace_range(long start, long end, const QByteArray& text) {
  {
    const QScopedValueRollback loading(is_loading_, true);  // or the deletion alone would count as an edit
    SendScintilla(SCI_SETTARGETRANGE, start, end);
    SendScintilla(SCI_REPLACETARGET, text.size(), text.constData());
  }
  if (!is_loading_) emit typed();
}

void CodeEditor::show_marks(std::map<int, LineMark> marks) {
  const auto first_error = [this] {
    const auto found = std::ranges::find_if(marks_, [](const auto& mark) { return mark.second.has_error; });
    return found == marks_.end() ? 0 : found->first;
  };
  const int before = first_error();
  marks_ = std::move(marks);
  draw_marks();
  // It comes into view with its message, unless that would take the cursor's line out.
  const int line = std::min(first_error(), lines());
  if (line == 0 || line == before) return;
  const auto row_of = [this](long each) { return SendScintilla(SCI_VISIBLEFROMDOCLINE, each); };
  const long top = row_of(line) + 1 - SendScintilla(SCI_LINESONSCREEN);
  const long cursor = row_of(SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS)));
  if (top > firstVisibleLine() && (top <= cursor || !hasFocus())) setFirstVisibleLine(static_cast<int>(top));
}

void CodeEditor::set_gutter_wanted(bool wanted) {
  if (std::exchange(has_gutter_, wanted) != wanted) draw_marks();
}

void CodeEditor::draw_marks() {
  const Theme& theme = current_theme();
  // The pane may have changed the size of its letters.
  const double zoom = -static_cast<double>(SendScintilla(SCI_GETZOOM)) * logicalDpiY() / 72;
  const auto style = [&](Style number, const QColor& ink, const QColor& paper, double pixels) {
    return QsciStyle(number, {}, ink, paper, sized(text_font(11), pixels + zoom / current_zoom(), *this));
  };
  const double cost_pixels = 10.5 * gutter_zoom() / current_zoom();
  const QsciStyle plain = style(plain_cost, theme.muted, theme.surface, cost_pixels);
  const QsciStyle wasteful = style(wasteful_cost, theme.bad, theme.tint(theme.bad, 0.12), cost_pixels);
  const QsciStyle error = style(error_note, theme.bad, theme.surface, 12.5);
  const QsciStyle warning = style(warning_note, theme.text, theme.tint(theme.series(1), 0.12), 12.5);
  setMarginWidth(0, "9999");
  setMarginWidth(gutter, has_gutter_ ? static_cast<int>(132 * gutter_zoom()) : 0);
  clearMarginText();
  clearAnnotations();
  for (const int marker : {error_marker, named_marker}) markerDeleteAll(marker);
  const QFontMetrics metrics(sized(text_font(11), 12.5, *this));
  const int room = viewport()->width() - marginWidth(0) - marginWidth(gutter) - 90;
  for (const auto& [number, mark] : marks_) {
    const int line = std::min(number, lines()) - 1;
    QStringList costs = mark.costs;
    while (costs.size() > 1 &&
           metrics.horizontalAdvance(costs.join(", ")) * cost_pixels / 12.5 > marginWidth(gutter) - 8)
      costs.pop_back();
    if (!costs.isEmpty()) setMarginText(line, " " + costs.join(", "), mark.is_wasteful ? wasteful : plain);
    if (mark.has_error || mark.is_named) markerAdd(line, mark.has_error ? error_marker : named_marker);
    if (!mark.findings.isEmpty())
      annotate(line, wrapped(mark.findings, metrics, room), mark.has_error ? error : warning);
  }
}

bool CodeEditor::event(QEvent* event) {
  const auto* key = dynamic_cast<QKeyEvent*>(event);
  if (key == nullptr || !key->matches(QKeySequence::Save)) return CodePane::event(event);
  event->accept();
  if (event->type() == QEvent::KeyPress) emit save_wanted();
  return true;
}

bool CodeEditor::viewportEvent(QEvent* event) {
  const auto* help = dynamic_cast<QHelpEvent*>(event);
  if (help == nullptr || help->pos().x() > marginWidth(0) + marginWidth(gutter))
    return CodePane::viewportEvent(event);
  const auto mark =
      marks_.find(1 + static_cast<int>(SendScintilla(
                          SCI_LINEFROMPOSITION, SendScintilla(SCI_POSITIONFROMPOINT, 0UL, long{help->y()}))));
  QToolTip::showText(help->globalPos(), mark == marks_.end() ? QString() : as_plain_tip(mark->second.tip),
                     this);
  return true;
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
  CodePane::resizeEvent(event);
  draw_marks();
}

}  // namespace gx::ui
