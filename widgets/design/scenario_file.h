#pragma once

#include <QFileSystemWatcher>
#include <QLockFile>
#include <QTimer>
#include <memory>

#include "widgets/design/scenario_document.h"
#include "widgets/design/text_encoding.h"

namespace pilotage {

/// Ties a document to the disk: opening, saving, noticing changes by others, and a copy that outlives a crash.
class ScenarioFile : public QObject {
  Q_OBJECT

 public:
  explicit ScenarioFile(ScenarioDocument& document, QObject* parent = nullptr);
  ~ScenarioFile() override;

  /// A document that has no file yet. `name` is what saving suggests.
  void openText(const std::string& text, const std::string& name);
  /// Throws InputError if it cannot be read. A shipped scenario's own file opens as a copy, so it is never
  /// overwritten.
  void open(const QString& path);
  /// Throws, and then has changed neither the file nor the document.
  void saveAs(const QString& path);

  /// Gives up the unsaved changes. Undo brings them back while the document stays open.
  void abandon() { document_.type(savedText_); }

  /// Empty until it has been saved or opened.
  const QString& path() const { return path_; }
  bool modified() const { return document_.text() != savedText_; }
  static QStringList recentFiles();

  /// The file with the latest unsaved work that a closed window left; empty if there is none.
  static QString abandonedCopy();
  /// The name of the scenario in such a copy.
  static QString nameIn(const QString& abandoned);
  static bool canRecover() { return !abandonedCopy().isEmpty(); }
  void recover(const QString& abandoned);

 Q_SIGNALS:
  void stateChanged();
  void changedOnDisk();
  /// A file was opened or saved.
  void settled();

 private:
  void settle(const QString& path, std::string bytes);
  std::string encoded(const std::string& text) const;
  void keepCopy();
  void checkDisk();

  ScenarioDocument& document_;
  QString path_;
  std::string savedText_;
  std::string savedBytes_;
  TextEncoding encoding_;
  QFileSystemWatcher watcher_;
  QTimer copyTimer_;
  QString copyPath_;
  QLockFile copyLock_;
};

}  // namespace pilotage
