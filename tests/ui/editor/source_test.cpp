#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "compute/backends/backends.h"
#include "compute/core/sources.h"
#include "compute/engine/engine.h"
#include "compute/labs/experiments.h"
#include "tests/support/rig.h"
#include "ui/editor/code_pane.h"
#include "ui/editor/source_view.h"

using namespace gx;
using namespace gx::test;

class SourceTest : public QObject {
  Q_OBJECT

  Engine engine_{standard_backends()};
  std::unique_ptr<ui::SourceView> view_;

  void show(const std::string& experiment, const DeviceId& device, const KernelChoice& kernel) {
    view_->show_kernel(*engine_.ask<SharedResult>(Run{experiment, {}, device, kernel}));
  }
  template <class Widget>
  Widget& find(const char* name) {
    return *view_->findChild<Widget*>(name);
  }
  static QString embedded(const std::string& path) { return ui::qt(embedded_sources().at(path)).trimmed(); }
  static QString signs_of(const std::vector<ui::CodeLine>& lines) {
    QStringList all;
    for (const auto& [text, number, change] : lines)
      all << QString("%1%2%3").arg(number).arg(QString(" +-").at(static_cast<int>(change))).arg(text);
    return all.join(',');
  }
  /// Each line's margin.
  static QStringList margin_of(const ui::CodePane& pane) {
    QStringList margin;
    for (int line = 0; line < pane.lines(); ++line) {
      std::array<char, 32> text{};
      pane.SendScintilla(QsciScintilla::SCI_MARGINGETTEXT, line, static_cast<void*>(text.data()));
      margin << QString(text.data()).trimmed();
    }
    return margin;
  }

 private slots:
  void init() {
    view_ = std::make_unique<ui::SourceView>();
    view_->resize(800, 400);
    view_->show();
  }
  void cleanup() { view_.reset(); }

  void a_diff_puts_what_went_above_what_came() {
    QCOMPARE(signs_of(ui::line_diff("a\nb\nc\nd\n", "a\nx\ny\nz\nd\ne\n")),
             "1 a,0-b,0-c,2+x,3+y,4+z,5 d,6+e");
    QCOMPARE(signs_of(ui::line_diff("a\nb\n", "")), "0-a,0-b");
    QCOMPARE(signs_of(ui::line_diff("", "a")), "1+a");
  }

  void long_runs_of_the_same_lines_are_left_out() {
    const QString same = "1\n2\n3\n4\n5\n6\n7\n8\n";
    QCOMPARE(
        signs_of(ui::only_changes(ui::line_diff(same + same, same + "x\n" + same))),
        "0 // ··· 5 lines are the same ···,6 6,7 7,8 8,9+x,10 1,11 2,12 3,0 // ··· 5 lines are the same ···");
    QCOMPARE(signs_of(ui::only_changes(ui::line_diff("1\n2\n3\n4\n", "1\n2\n3\n4\nx\n"))),
             "1 1,2 2,3 3,4 4,5+x");
  }

  void the_kernels_own_file_shows_with_numbers_and_colours() {
    show("transpose", "opencl", "naive");
    const auto& code = find<ui::CodePane>("source");
    QCOMPARE(code.text(), embedded("compute/labs/transpose/opencl/naive.cl"));
    QCOMPARE(margin_of(code).mid(0, 3), (QStringList{"1", "2", "3"}));
    code.SendScintilla(QsciScintilla::SCI_COLOURISE, 0, -1);
    const auto style_of = [&](const char* word) {
      return code.SendScintilla(QsciScintilla::SCI_GETSTYLEAT,
                                static_cast<int>(code.text().toUtf8().lastIndexOf(word)));
    };
    QCOMPARE(std::set({style_of("//"), style_of("__kernel"), style_of("void"), style_of("{")}).size(), 4U);
  }

  void the_heading_follows_the_kernel_within_one_file() {
    for (const char* kernel : {"map", "use-host-ptr"}) {
      view_->show_kernel(
          *engine_.ask<SharedResult>(Run{"transfer", {{"direction", "upload"}}, "opencl", kernel}));
      VERIFY_CONTAINS(find<QLabel>("kernel_idea").text(), QString("<b>%1</b>").arg(kernel));
    }
  }

  void changes_are_against_the_rung_below() {
    show("transpose", "opencl", "conflict-free");
    find<QPushButton>("source_changes").click();
    QCOMPARE(find<QComboBox>("older_file").currentText(), "opencl/tiled.cl");
    const auto& code = find<ui::CodePane>("source");
    const QStringList margin = margin_of(code);
    QStringList added;
    for (int line = 0; line < code.lines(); ++line) {
      if (margin[line].endsWith('+') && !code.text(line).trimmed().startsWith("//")) added << code.text(line);
    }
    QCOMPARE(added.size(), 1);
    VERIFY_CONTAINS(added.front(), "+ 1]");
    QVERIFY(margin.contains("−"));
  }

  void every_experiment_has_a_reference_to_show() {
    for (const Experiment& experiment : all_experiments())
      QVERIFY2(embedded_sources().contains(experiment.reference_source), experiment.name.c_str());
    show("gemm", "cpu", "naive");
    const auto& reference = find<ui::CodePane>("reference");
    QVERIFY(!reference.isVisible());
    find<QPushButton>("source_reference").click();
    QVERIFY(reference.isVisible());
    QCOMPARE(reference.text(), embedded("compute/labs/gemm/plain/gemm.h"));
  }

  void search_counts_selects_and_goes_round() {
    show("transpose", "opencl", "tiled");
    const auto& code = find<ui::CodePane>("source");
    auto& field = find<QLineEdit>("source_search");
    const auto count = code.text().count("tile[", Qt::CaseInsensitive);
    QVERIFY(count > 2);
    QTest::keyClicks(&field, "TiLe[");
    for (int place = 0; place <= count; ++place) {
      QCOMPARE(find<QLabel>("source_matches").text(), QString("%1 of %2").arg(place % count + 1).arg(count));
      QCOMPARE(code.selectedText().toLower(), "tile[");
      QTest::keyClick(&field, Qt::Key_Return);
    }
    QTest::keyClicks(&field, "nowhere");
    QCOMPARE(find<QLabel>("source_matches").text(), "not found");
    QVERIFY(!code.hasSelectedText());
  }
};

QTEST_MAIN(SourceTest)
#include "source_test.moc"
