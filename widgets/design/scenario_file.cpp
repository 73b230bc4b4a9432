#include "widgets/design/scenario_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

#include "base/read_log.h"
#include "compare/own_files.h"
#include "config/document.h"
#include "config/edits.h"
#include "config/shipped.h"
#include "config/yaml.h"
#include "config/yaml_patch.h"

namespace pilotage {
namespace {

constexpr int kCopyDelayMilliseconds = 1000;
constexpr int kRecentFiles = 10;
const QString kRecentKey = "scenarios/recent";

QDir copiesFolder() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/pilotage/unsaved"};
}

bool isShippedFile(const QString& path) {
  const QFileInfo file(path);
  return file.dir().dirName() == "scenarios" &&
         QFileInfo::exists(file.dir().filePath("../engine/config/shipped.h")) &&
         shippedScenarios().contains(file.completeBaseName().toStdString());
}

bool extendsFile(const ScenarioDocument& document, const fs::path& file) {
  const ReadLog chain;
  try {
    inheritedBy(document.own(), document.file());
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a chain counts as far as it can be read
  }
  return chain.holds(file) && destinationOf(file) != destinationOf(document.file());
}

/// A path in `extend` is relative to the file, so it must change when the file moves.
Node extendingFrom(const Node& own, const fs::path& oldFile, const fs::path& newFile) {
  const Node* parent = own.find("extend");
  if (parent == nullptr || shippedScenarios().contains(parent->text()) || fs::path(parent->text()).is_absolute())
    return own;
  const fs::path target = fs::absolute(oldFile).parent_path() / parent->text();
  if (fs::absolute(oldFile).parent_path() == fs::absolute(newFile).parent_path()) return own;
  return withValue(own, "extend", Node::scalar(fs::relative(target, fs::absolute(newFile).parent_path())));
}

}  // namespace

ScenarioFile::ScenarioFile(ScenarioDocument& document, QObject* parent)
    : QObject(parent),
      document_(document),
      copyPath_(copiesFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      copyLock_(copyPath_ + ".lock") {
  copyTimer_.setSingleShot(true);
  connect(&copyTimer_, &QTimer::timeout, this, &ScenarioFile::keepCopy);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &ScenarioFile::checkDisk);
  connect(&document_, &ScenarioDocument::changed, this, [this] {
    if (!copyTimer_.isActive()) copyTimer_.start(kCopyDelayMilliseconds);
    Q_EMIT stateChanged();
  });
}

ScenarioFile::~ScenarioFile() {
  keepCopy();
}

void ScenarioFile::openText(const std::string& text, const std::string& name) {
  encoding_ = {};
  document_.reset(text, name + ".yaml");
  settle({}, text);
}

void ScenarioFile::open(const QString& path) {
  std::string bytes = readFile(path.toStdString(), kMaxYamlBytes);
  std::string text = encoding_.decode(bytes, path.toStdString());
  const QString absolute = QFileInfo(path).absoluteFilePath();
  document_.reset(std::move(text), absolute.toStdString());
  settle(isShippedFile(absolute) ? QString() : absolute, std::move(bytes));
}

std::string ScenarioFile::encoded(const std::string& text) const {
  return text == savedText_ ? savedBytes_ : encoding_.encode(text);
}

void ScenarioFile::saveAs(const QString& path) {
  const QString absolute = QFileInfo(path).absoluteFilePath();
  if (isShippedFile(absolute)) throw InputError("that is a shipped scenario; save yours under another name");
  refuseOwnFile(absolute.toStdString());
  if (extendsFile(document_, absolute.toStdString()))
    throw InputError("this scenario extends that file; choose another name");
  const Node moved = document_.syntaxErrors().empty()
                         ? extendingFrom(document_.own(), document_.file(), absolute.toStdString())
                         : document_.own();
  const auto patched = moved == document_.own()
                           ? PatchedYaml{document_.text()}
                           : patchYaml({document_.file(), document_.text()}, document_.own(), moved);
  if (!patched) throw InputError("its 'extend' cannot be rewritten for that folder; save it beside the old file");
  const std::string& text = patched->text;
  std::string bytes = encoded(text);
  writeFile(absolute.toStdString(), bytes);
  document_.type(text);
  document_.moveTo(absolute.toStdString());
  settle(absolute, std::move(bytes));
}

void ScenarioFile::settle(const QString& path, std::string bytes) {
  path_ = path;
  savedText_ = document_.text();
  savedBytes_ = std::move(bytes);
  document_.history().setClean();
  if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
  if (!path.isEmpty()) {
    watcher_.addPath(path);
    QStringList recent = QStringList{path} + recentFiles();
    recent.removeDuplicates();
    QSettings().setValue(kRecentKey, recent.mid(0, kRecentFiles));
  }
  keepCopy();
  Q_EMIT stateChanged();
  Q_EMIT settled();
}

QStringList ScenarioFile::recentFiles() {
  QStringList files = QSettings().value(kRecentKey).toStringList();
  files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
  return files;
}

void ScenarioFile::checkDisk() {
  // Editors often replace a file instead of writing to it, which ends the watch.
  QTimer::singleShot(100, this, [this] {
    QFile file(path_);
    if (file.exists() && watcher_.files().isEmpty()) watcher_.addPath(path_);
    if (file.open(QIODevice::ReadOnly) && file.readAll().toStdString() != savedBytes_) Q_EMIT changedOnDisk();
  });
}

void ScenarioFile::keepCopy() {
  if (!modified()) {
    QFile::remove(copyPath_);
    return;
  }
  copiesFolder().mkpath(".");
  if (!copyLock_.isLocked()) copyLock_.tryLock();
  const QJsonObject copy{{"path", path_},
                         {"file", QString::fromStdString(document_.file())},
                         {"text", QString::fromStdString(document_.text())}};
  try {
    writeFile(copyPath_.toStdString(), QJsonDocument(copy).toJson().toStdString());
  } catch (const std::exception& error) {
    qWarning("No copy of the unsaved scenario could be kept: %s", error.what());
  }
}

QString ScenarioFile::abandonedCopy() {
  for (const QFileInfo& copy : copiesFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
    QLockFile lock(copy.filePath() + ".lock");
    lock.setStaleLockTime(0);  // stale only if its process has gone
    if (lock.tryLock()) return copy.filePath();
  }
  return {};
}

QString ScenarioFile::nameIn(const QString& abandoned) {
  QFile copy(abandoned);
  return copy.open(QIODevice::ReadOnly)
             ? QFileInfo(QJsonDocument::fromJson(copy.readAll())["file"].toString()).fileName()
             : QString();
}

void ScenarioFile::recover(const QString& abandoned) {
  const QJsonObject copy =
      QJsonDocument::fromJson(QByteArray::fromStdString(readFile(abandoned.toStdString()))).object();
  if (QFileInfo::exists(copy["path"].toString())) {
    open(copy["path"].toString());
  } else {
    openText("title: Untitled\n", fs::path(copy["file"].toString().toStdString()).replace_extension());
  }
  document_.type(copy["text"].toString().toStdString());
  keepCopy();
  if (!modified() || QFileInfo::exists(copyPath_)) QFile::remove(abandoned);
}

}  // namespace pilotage
