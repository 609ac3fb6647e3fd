#include "ui/widgets/style.h"

#include <QApplication>
#include <QFile>
#include <QRegularExpression>
#include <QStyle>

namespace gx::ui {
namespace {

struct Look {
  Theme theme = light_theme();
  double zoom = 1;
};

Look& look() {
  static Look current;
  return current;
}

QPalette palette_for(const Theme& theme) {
  QPalette palette(theme.surface, theme.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, theme.tint(theme.muted, 0.7));
  }
  palette.setColor(QPalette::Base, theme.surface);
  palette.setColor(QPalette::AlternateBase, theme.window);
  palette.setColor(QPalette::ToolTipBase, theme.surface);
  palette.setColor(QPalette::PlaceholderText, theme.muted);
  palette.setColor(QPalette::Link, theme.accent);
  palette.setColor(QPalette::Highlight, theme.accent);
  palette.setColor(QPalette::HighlightedText, theme.surface);
  return palette;
}

QString style_sheet_for(const Theme& theme, double zoom) {
  QFile file(QStringLiteral(":/style.qss"));
  if (!file.open(QIODevice::ReadOnly)) return {};
  QString sheet = QString::fromUtf8(file.readAll());
  const std::map<QString, QColor> colours{{"$window", theme.window},
                                          {"$surface", theme.surface},
                                          {"$line", theme.line},
                                          {"$text", theme.text},
                                          {"$muted", theme.muted},
                                          {"$accent", theme.accent},
                                          {"$good", theme.good},
                                          {"$bad", theme.bad},
                                          {"$faint", theme.tint(theme.muted, 0.6)},
                                          {"$chosen", theme.tint(theme.accent, 0.16)},
                                          {"$alarm", theme.tint(theme.bad, 0.12)}};
  for (const auto& [name, colour] : colours) sheet.replace(name, colour.name());
  static const QRegularExpression length(R"((\d+)px)");
  QString zoomed;
  qsizetype copied = 0;
  for (const QRegularExpressionMatch& match : length.globalMatch(sheet)) {
    zoomed += sheet.mid(copied, match.capturedStart() - copied) +
              QString::number(static_cast<int>(match.captured(1).toInt() * zoom));
    copied = match.capturedEnd(1);
  }
  return zoomed + sheet.mid(copied);
}

}  // namespace

void apply_theme(const Theme& theme, double zoom) {
  look() = {zoom > 1 ? for_projector(theme) : theme, zoom};
  const QString sheet = style_sheet_for(current_theme(), zoom);
  if (sheet == qApp->styleSheet()) return;
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle(QStringLiteral("Fusion"));
  // Qt would replace a sheet by restyling each widget once for every one of its ancestors.
  qApp->setStyleSheet({});
  if (const QFont font = text_font(qRound(13 * zoom)); font != QApplication::font())
    QApplication::setFont(font);
  QApplication::setPalette(palette_for(current_theme()));
  qApp->setStyleSheet(sheet);
}

const Theme& current_theme() { return look().theme; }

double current_zoom() { return look().zoom; }

QString as_plain_tip(const QString& text) {
  return text.contains('<') ? "<p style='white-space: pre'>" + text.toHtmlEscaped() + "</p>" : text;
}

void set_role(QWidget& widget, const char* role) {
  if (widget.property("role") == role) return;
  widget.setProperty("role", role);
  if (widget.testAttribute(Qt::WA_WState_Polished)) widget.style()->polish(&widget);
}

}  // namespace gx::ui
