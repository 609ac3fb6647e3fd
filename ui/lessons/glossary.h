#pragma once

#include <QString>

#include <vector>

namespace gx::ui {

/// That of the manual, without its links.
QString glossary_markdown();

struct Mention {
  qsizetype start = 0;
  qsizetype length = 0;
  /// "Warp: A group of 32 threads…"
  QString entry;
};

/// The glossary's terms in a text about that lab. Many are everyday words elsewhere, such as "call" and
/// "check", so those of other subjects count only in a text that stresses them.
std::vector<Mention> terms_in(const QString& text, const QString& lab, bool is_stressed);

}  // namespace gx::ui
