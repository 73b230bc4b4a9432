#include "widgets/gallery/known_folders.h"

#include <QDir>
#include <QSettings>

#include "compare/sweep.h"

namespace pilotage {
namespace {

const QString kRememberedKey = "runs/opened";

QStringList knownFolders(const std::function<bool(const fs::path&)>& wanted) {
  QStringList folders = QSettings().value(kRememberedKey).toStringList();
  const QDir home(QString::fromStdString(RunFolder::home()));
  for (const QFileInfo& entry : home.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
    folders << entry.canonicalFilePath();
  folders.removeDuplicates();
  folders.removeIf([&](const QString& folder) { return !wanted(folder.toStdString()); });
  std::ranges::sort(folders, std::greater(), lastChange);
  return folders;
}

}  // namespace

QStringList knownRuns() {
  return knownFolders([](const fs::path& folder) { return RunFolder(folder).holdsRun(); });
}

QStringList knownSweeps() {
  return knownFolders(Sweep::isIn);
}

void rememberFolder(const fs::path& folder) {
  QStringList folders = QSettings().value(kRememberedKey).toStringList();
  folders << QString::fromStdString(fs::weakly_canonical(folder));
  folders.removeDuplicates();
  QSettings().setValue(kRememberedKey, folders);
}

QDateTime lastChange(const QString& folder) {
  return QFileInfo(folder + (Sweep::isIn(folder.toStdString()) ? "/sweep.json" : "/status.json")).lastModified();
}

}  // namespace pilotage
