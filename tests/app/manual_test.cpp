#include "widgets/help/manual.h"

#include "config/document.h"
#include "program.h"
#include "support/drawn_map.h"
#include "support/suite.h"
#include "window_driver.h"

namespace pilotage {

class ManualTest : public QObject {
  Q_OBJECT

  static QStringList blocksIn(const QString& page, const QString& language) {
    QStringList blocks;
    const QRegularExpression fenced("```" + language + "\n(.*?)```",
                                    QRegularExpression::DotMatchesEverythingOption);
    for (const auto& match : fenced.globalMatch(QString::fromStdString(readFile(page.toStdString()))))
      blocks << match.captured(1);
    return blocks;
  }

  /// A shell function that stands in for the program, and makes each command's budget tiny.
  static QString onATinyBudget() {
    return QString(
               "pilotage() { case $1 in\n"
               "  train) '%1' \"$@\" --set '%2';;\n"
               "  sweep | reproduce) '%1' \"$@\" --set '%2' --episodes 2;;\n"
               "  eval) '%1' \"$@\" --episodes 2;;\n"
               "  *) '%1' \"$@\";;\n"
               "esac; }\n")
        .arg(PILOTAGE_PROGRAM, QString::fromStdString(tiny()[0]));
  }

  static void addPages() {
    QTest::addColumn<QString>("page");
    for (const QFileInfo& file :
         QDir(SOURCE_FOLDER).entryInfoList({"*.md"}) + QDir(SOURCE_FOLDER "/docs").entryInfoList({"*.md"}))
      QTest::newRow(qPrintable(file.fileName())) << file.filePath();
  }

 private Q_SLOTS:
  void itsCommandsRun_data() { addPages(); }

  /// Those in `sh` blocks, in order. `console` blocks install things, or need a cluster or a GPU.
  void itsCommandsRun() {
    QFETCH(QString, page);
    const DrawnMap map;
    fs::rename(map.save(), map.file("building.yaml"));
    QProcess shell;
    shell.setWorkingDirectory(QString::fromStdString(map.file("")));
    shell.start("bash", {"-ec", onATinyBudget() + blocksIn(page, "sh").join("")});
    QVERIFY(shell.waitForFinished(250'000));
    QVERIFY2(shell.exitCode() == 0, shell.readAllStandardError().constData());
  }

  void itsScenariosCompile_data() { addPages(); }

  void itsScenariosCompile() {
    QFETCH(QString, page);
    for (const QString& block : blocksIn(page, "yaml")) {
      const std::string text = (block.contains("extend:") ? block : "extend: uuv-base\n" + block).toStdString();
      QCOMPARE(errorOf([&] { Recipe::compile(parseDocument({"snippet", text})); }), "");
    }
  }

  void itsLinksLeadSomewhere_data() { addPages(); }

  void itsLinksLeadSomewhere() {
    QFETCH(QString, page);
    for (const auto& link : QRegularExpression(R"(\]\((?!http)([^)#]*)#?([^)]*)\))")
                                .globalMatch(QString::fromStdString(readFile(page.toStdString())))) {
      const QString target =
          link.captured(1).isEmpty() ? page : QDir::cleanPath(QFileInfo(page).dir().filePath(link.captured(1)));
      QVERIFY2(QFileInfo::exists(QString(target).replace(SOURCE_FOLDER, ":/manual")), qPrintable(link.captured()));
      const QRegularExpression heading("(?im)^#+ " + link.captured(2).replace('-', "\\W+") + "$");
      QVERIFY2(
          link.captured(2).isEmpty() || QString::fromStdString(readFile(target.toStdString())).contains(heading),
          qPrintable(link.captured()));
    }
  }

  void helpOpensIt() {
    WindowDriver ui;
    ui.press(Qt::Key_F1);
    auto& text = ui.find<QTextBrowser>();
    VERIFY_CONTAINS(text.toPlainText(), "desktop studio");
    Q_EMIT text.anchorClicked(QUrl("docs/window.md#compare"));
    VERIFY_CONTAINS(text.toPlainText(), "New Sweep");
    QVERIFY(text.verticalScrollBar()->value() > 0);
  }
};

PILOTAGE_SUITE(ManualTest)

}  // namespace pilotage

#include "manual_test.moc"
