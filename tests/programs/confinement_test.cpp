// A program, and its compiler, can reach nothing of the user's. All that they try for here is the test's own.
#include <seccomp.h>

#include <QDir>
#include <QProcess>

#include <csignal>

#include "tests/programs/trace.h"

using namespace gx::test;

namespace {

/// As on a kernel from before 5.13.
void hide_landlock() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  seccomp_load(filter);
}

}  // namespace

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads these as raw strings
class ConfinementTest : public QObject {
  Q_OBJECT

  const QString secret_ = scratch_file("notes.txt", "pineapple");

  /// What a program prints for a call that gives a negative number if it fails.
  Trace attempt(const QByteArray& call) {
    QByteArray source;
    for (const char* header : {"fcntl", "signal", "sys/socket", "sys/stat", "unistd"})
      source += QByteArray("#include <") + header + ".h>\n";
    return Trace::of(source + "int main(int, char** words) { char* path = words[1]; long result = " + call +
                         "; printf(result < 0 ? \"refused\" : \"done\"); }",
                     secret_);
  }

 private slots:
  void a_call_is_refused_data() {
    QTest::addColumn<QByteArray>("call");
    for (const char* call :
         {"open(path, O_RDONLY)", "open(path, O_WRONLY)", "open(path, O_RDONLY | O_TRUNC)",
          "open(strcat(strcpy(new char[999], path), \".new\"), O_WRONLY | O_CREAT, 0600)",
          "truncate(path, 0)", "unlink(path)", "chmod(path, 0)", "rename(path, \"mine\")",
          "link(path, \"mine\")", "symlink(path, \"mine\")", "socket(AF_INET, SOCK_STREAM, 0)",
          "socket(AF_UNIX, SOCK_STREAM, 0)", "fork()", "execl(\"/bin/true\", \"true\", nullptr)",
          "-system(\"true\")", "kill(getppid(), 0)"})
      QTest::newRow(call) << QByteArray(call);
  }
  void a_call_is_refused() {
    QFETCH(const QByteArray, call);
    QCOMPARE(attempt(call).printed, "refused");
    QCOMPARE(contents_of(secret_), "pineapple");
  }

  void a_program_may_use_files_of_its_own_and_threads() {
    QCOMPARE(attempt("open(\"mine\", O_WRONLY | O_CREAT | O_TRUNC, 0600) | open(\"mine\", O_RDONLY)").printed,
             "done");
    QCOMPARE(Trace::of("#include <thread>\nint main() { std::thread(puts, \"done\").join(); }").printed,
             "done\n");
  }

  void a_program_has_none_of_the_users_environment() {
    QCOMPARE(attempt("getenv(\"HOME\") == nullptr && getenv(\"PATH\") == nullptr ? -1 : 0").printed,
             "refused");
  }

  void the_compiler_reads_no_other_file_data() {
    QTest::addColumn<QByteArray>("source");
    const QByteArray path = secret_.toUtf8();
    QTest::newRow("include") << "#include \"" + path + "\"\n";
    QTest::newRow("beside") << QByteArray("#include \"notes.txt\"\n");
    QTest::newRow("link") << QByteArray("#include \"link.h\"\n");
    QTest::newRow("embed") << "char text[] = {\n#embed \"" + path + "\"\n, 0}; int main() { puts(text); }";
    QTest::newRow("incbin") << "extern char text[]; int main() { puts(text); } asm(R\"(text: .incbin \"" +
                                   path + "\")\");";
  }
  void the_compiler_reads_no_other_file() {
    QFETCH(const QByteArray, source);
    QFile::link(secret_, scratch_path("link.h"));
    const Finished trace = Trace::of(source).finished;
    QCOMPARE(trace.status, 2);
    QVERIFY(!(trace.out + trace.errors).contains("pineapple"));
  }

  void a_system_with_no_landlock_needs_consent() {
    const QString source =
        scratch_file("reader.cu", "int main(int, char** words) { putchar(getc(fopen(words[1], \"r\"))); }");
    QProcess trace;
    trace.setChildProcessModifier(hide_landlock);
    trace.start(program_path(), {"trace", source, secret_});
    QVERIFY(trace.waitForFinished(60'000));
    QCOMPARE(trace.exitCode(), 3);
    QCOMPARE(trace.readAllStandardOutput(), "");
    VERIFY_CONTAINS(trace.readAllStandardError(), "no Landlock");
    trace.start(program_path(), {"trace", source, secret_, "--unconfined"});
    QVERIFY(trace.waitForFinished(60'000));
    QVERIFY(trace.readAllStandardOutput().startsWith('p'));

    trace.setChildProcessModifier({});  // consent does not free it where there is no need
    trace.start(program_path(), {"trace", source, secret_, "--unconfined"});
    QVERIFY(trace.waitForFinished(60'000));
    QVERIFY(!trace.readAllStandardOutput().startsWith('p'));
  }

  void stop_ends_the_program_and_leaves_no_files() {
    const QString temporary = scratch_path("temporary");
    QVERIFY(QDir().mkpath(temporary));
    const QString source = scratch_file("stubborn.cu",
                                        "#include <signal.h>\n#include <unistd.h>\n"
                                        "int main() { signal(SIGINT, SIG_IGN); signal(SIGTERM, SIG_IGN); "
                                        "printf(\"%d\\n\", getpid()); pause(); }");
    QProcess trace;
    trace.start("env", {"TMPDIR=" + temporary, program_path(), "trace", source});
    QVERIFY(trace.waitForReadyRead(60'000));
    const int child = trace.readLine().trimmed().toInt();
    QVERIFY(child > 0 && !QDir(temporary).isEmpty());
    kill(static_cast<pid_t>(trace.processId()), SIGINT);
    QVERIFY(trace.waitForFinished(30'000));
    QCOMPARE(trace.exitCode(), 130);
    QCOMPARE(kill(child, 0), -1);
    QVERIFY(QDir(temporary).isEmpty());
  }
};

// NOLINTEND(modernize-raw-string-literal)

QTEST_GUILESS_MAIN(ConfinementTest)
#include "confinement_test.moc"
