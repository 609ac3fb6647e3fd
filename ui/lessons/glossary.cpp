#include "ui/lessons/glossary.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace gx::ui {
namespace {

struct Term {
  QString subject;
  QRegularExpression pattern;
  QString entry;
};

/// The longest first, so that "shared memory" is found before "memory" could be.
std::vector<Term> read_terms() {
  std::vector<Term> terms;
  QString subject;
  for (const QString& line : glossary_markdown().remove('`').split('\n')) {
    if (line.startsWith("## ")) subject = line.mid(3);
    const QString words = line.section('|', 1, 1).trimmed();
    if (!line.startsWith("| ") || words == "Word") continue;
    for (const QString& word : words.split(", ")) {
      terms.push_back({subject,
                       QRegularExpression(R"(\b)" + QRegularExpression::escape(word) + R"((e?s)?\b)",
                                          QRegularExpression::CaseInsensitiveOption),
                       words + ": " + line.section('|', 2, 2).trimmed() + '.'});
    }
  }
  std::ranges::stable_sort(terms, std::greater(),
                           [](const Term& term) { return term.pattern.pattern().size(); });
  return terms;
}

}  // namespace

QString glossary_markdown() {
  QFile file(":/glossary.md");
  const QRegularExpression link(R"(\[([^\]]*)\]\([^)]*\))");
  return file.open(QIODevice::ReadOnly) ? QString(file.readAll()).replace(link, "\\1") : QString();
}

std::vector<Mention> terms_in(const QString& text, const QString& lab, bool is_stressed) {
  static const std::vector<Term> terms = read_terms();
  // In 5G, a block is a block of bits.
  const QStringList subjects =
      lab == "5G LDPC" ? QStringList{lab} : QStringList{lab, "GPUs", "Memory", "Numbers and speed"};
  std::vector<Mention> mentions;
  for (const Term& term : terms) {
    if (!is_stressed && !subjects.contains(term.subject)) continue;
    for (const QRegularExpressionMatch& match : term.pattern.globalMatch(text)) {
      const auto overlaps = [&](const Mention& other) {
        return other.start < match.capturedEnd() && match.capturedStart() < other.start + other.length;
      };
      if (std::ranges::none_of(mentions, overlaps))
        mentions.push_back({match.capturedStart(), match.capturedLength(), term.entry});
    }
  }
  std::ranges::sort(mentions, {}, &Mention::start);
  return mentions;
}

}  // namespace gx::ui
