// What the manual shows must work.
#include <QDir>
#include <QProcess>

#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"
#include "ui/labs/views.h"
#include "ui/lessons/lesson.h"

using namespace gx;
using namespace gx::test;

class DocsTest : public QObject {
  Q_OBJECT

  /// The first capture of each match in any page, with that page's folder.
  static std::vector<std::pair<QString, QDir>> shown(const char* pattern) {
    const QDir root = QFileInfo(QFINDTESTDATA("../README.md")).dir();
    std::vector<std::pair<QString, QDir>> found;
    for (const QFileInfo& page :
         root.entryInfoList({"*.md"}) + QDir(root.filePath("docs")).entryInfoList({"*.md"})) {
      const QString text = contents_of(page.filePath());
      for (const auto& match :
           QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found.emplace_back(match.captured(1), page.dir());
    }
    return found;
  }

 private slots:
  void every_command_runs() {
    const auto commands = shown("^build/bin/gpu-explorer (.*)$");
    QVERIFY(commands.size() >= 3);
    for (const auto& [command, folder] : commands) {
      const Finished program = run_program(command);
      QVERIFY2(program.status == 0, qPrintable(command + ": " + program.errors));
    }
  }

  void the_problems_behind_the_figures_are_valid() {
    const auto problems = shown(R"(^\| `(?:bench )?([a-z-]+ \w+=[^`]*?)(?: --[^`]*)?`)");
    QVERIFY(problems.size() > 30);
    for (const auto& problem : problems) {
      std::vector<std::string> words;
      for (const QString& word : QProcess::splitCommand(problem.first)) words.push_back(word.toStdString());
      QCOMPARE(refusal_of([&] { setup_of(words.front(), parse_settings({words.begin() + 1, words.end()})); }),
               "");
    }
  }

  void the_example_lesson_is_sound() {
    const auto lessons = shown("^```lesson\n([^`]*)```");
    QCOMPARE(lessons.size(), 1);
    QCOMPARE(ui::read_lesson({"", lessons.front().first}, all_experiments(), ui::views_of).steps.size(), 2);
  }

  void every_link_leads_to_a_file() {
    const auto links = shown(R"(\]\(([^)#:]+)[#)])");
    QVERIFY(links.size() > 10);
    for (const auto& [link, folder] : links) QVERIFY2(folder.exists(link), qPrintable(link));
  }
};

QTEST_GUILESS_MAIN(DocsTest)
#include "docs_test.moc"
