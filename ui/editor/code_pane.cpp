#include "ui/editor/code_pane.h"

#include <Qsci/qscilexercpp.h>

#include <QEvent>

#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

constexpr int number_margin = 0;
constexpr int search_indicator = 8;

class GpuLexer : public QsciLexerCPP {
 public:
  using QsciLexerCPP::QsciLexerCPP;

  /// Only braces indent, or the line after `if (i < n) return;` would look like its body.
  const char* blockStartKeyword(int* /*style*/) const override { return nullptr; }

  [[nodiscard]] const char* keywords(int set) const override {
    if (set == 1) {
      return "alignas auto bool break case char class const constexpr continue do double else enum extern "
             "false "
             "float float2 float4 for if inline int long namespace nullptr return sizeof static "
             "static_assert "
             "static_cast struct switch template throw true typedef typename uchar uint ulong unsigned using "
             "void volatile while";
    }
    // A word that starts with ^ stands for all that start so.
    return set == 2
               ? "^__ ^get_global_ ^get_local_ ^get_group_ get_num_groups ^CLK_ ^atomic barrier threadIdx "
                 "blockIdx blockDim gridDim dim3 cub ^cudaMem ^cudaStream ^cublas"
               : nullptr;
  }
};

}  // namespace

CodePane::CodePane() {
  setLexer(new GpuLexer(this));
  // It cannot know what the build defines, and would grey out code that runs.
  SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
  setUtf8(true);
  setReadOnly(true);
  setFrameShape(QFrame::NoFrame);
  setScrollWidthTracking(true);
  setMarginType(number_margin, TextMarginRightJustified);
  setMarginWidth(1, 0);
  SendScintilla(SCI_SETMARGINMASKN, 1, 0L);
  SendScintilla(SCI_SETMARGINLEFT, 0UL, 8L);
  for (const LineChange change : {LineChange::added, LineChange::removed})
    markerDefine(Background, static_cast<int>(change));
  indicatorDefine(FullBoxIndicator, search_indicator);
  setIndicatorDrawUnder(true, search_indicator);
  CodePane::take_theme();
}

void CodePane::take_theme() {
  const Theme& theme = current_theme();
  const QColor purple = theme.dark ? theme.series(3) : theme.series(3).darker(150);
  QFont font = code_font(13);
  font.setPointSizeF(12.5 * current_zoom() * 72 / logicalDpiY());  // Scintilla knows no sizes in pixels
  QsciLexer& styles = *lexer();
  styles.setDefaultPaper(theme.surface);
  styles.setPaper(theme.surface);
  styles.setColor(theme.text);
  styles.setFont(font);
  for (const int comment :
       {GpuLexer::Comment, GpuLexer::CommentLine, GpuLexer::CommentLineDoc, GpuLexer::PreProcessorComment})
    styles.setColor(theme.muted, comment);
  styles.setColor(theme.good, GpuLexer::DoubleQuotedString);
  styles.setColor(purple, GpuLexer::PreProcessor);
  styles.setColor(purple, GpuLexer::Number);
  styles.setColor(theme.accent, GpuLexer::Keyword);
  styles.setColor(theme.bad, GpuLexer::KeywordSet2);
  QFont bold = font;
  bold.setBold(true);
  styles.setFont(bold, GpuLexer::KeywordSet2);

  SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, theme.surface);
  setMarginsFont(font);
  setMarginsBackgroundColor(theme.surface);
  setMarginsForegroundColor(theme.muted);
  fit_lines();
  setCaretForegroundColor(theme.text);
  setSelectionBackgroundColor(theme.accent);
  setSelectionForegroundColor(theme.surface);
  setMarkerBackgroundColor(theme.tint(theme.diverging(1), 0.18), static_cast<int>(LineChange::added));
  setMarkerBackgroundColor(theme.tint(theme.diverging(-1), 0.18), static_cast<int>(LineChange::removed));
  QColor found = theme.series(1);
  found.setAlpha(110);
  setIndicatorForegroundColor(found, search_indicator);
}

void CodePane::changeEvent(QEvent* event) {
  QsciScintilla::changeEvent(event);
  if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange) take_theme();
}

void CodePane::resizeEvent(QResizeEvent* event) {
  QsciScintilla::resizeEvent(event);
  fit_lines();
}

void CodePane::fit_to(int longest_line) {
  longest_line_ = longest_line;
  fit_lines();
}

void CodePane::fit_lines() {
  const QByteArray line(longest_line_ + (isReadOnly() ? 8 : 6), 'm');
  // A projector's letters start larger, and may shrink further.
  for (int points = isReadOnly() ? 0 : 2; points >= (current_zoom() > 1 ? -3 : -1); --points) {
    zoomTo(points);
    if (SendScintilla(SCI_TEXTWIDTH, STYLE_LINENUMBER, line.constData()) <= width() - marginWidth(2)) break;
  }
  setMarginWidth(number_margin, "999 +");
}

void CodePane::show_lines(const std::vector<CodeLine>& lines) {
  QStringList texts;
  for (const CodeLine& line : lines) texts << line.text;
  markerDeleteAll();
  setScrollWidth(1);
  setText(texts.join('\n'));
  for (int row = 0; row < std::ssize(lines); ++row) {
    const auto& [text, number, change] = lines[row];
    const QString sign = change == LineChange::none ? "  " : change == LineChange::added ? " +" : " −";
    setMarginText(row, (number > 0 ? QString::number(number) : QString()) + sign, STYLE_LINENUMBER);
    if (change != LineChange::none) markerAdd(row, static_cast<int>(change));
  }
}

int CodePane::mark(const QString& text) {
  clearIndicatorRange(0, 0, lines(), 0, search_indicator);
  SendScintilla(SCI_SETINDICATORCURRENT, search_indicator);
  selectAll(false);
  marks_.clear();
  const QByteArray wanted = text.toUtf8();
  for (long from = 0; !wanted.isEmpty(); from = marks_.back().second) {
    SendScintilla(SCI_SETTARGETRANGE, from, static_cast<long>(length()));
    const long start = SendScintilla(SCI_SEARCHINTARGET, wanted.size(), wanted.constData());
    if (start < 0) break;
    marks_.emplace_back(start, SendScintilla(SCI_GETTARGETEND));
    SendScintilla(SCI_INDICATORFILLRANGE, start, marks_.back().second - start);
  }
  return static_cast<int>(marks_.size());
}

void CodePane::go_to_mark(int index) {
  SendScintilla(SCI_SETSEL, marks_.at(index).first, marks_.at(index).second);
}

}  // namespace gx::ui
