#include "widgets/maps/map_import_dialog.h"

#include <QBoxLayout>
#include <QFileDialog>

#include "base/read_log.h"
#include "compare/own_files.h"
#include "config/document.h"
#include "config/shipped.h"
#include "widgets/design/scenario_file.h"
#include "widgets/look/controls.h"
#include "widgets/maps/default_scenario.h"

namespace pilotage {

MapImportDialog::MapImportDialog(const fs::path& description, QWidget* parent)
    : QDialog(parent),
      map_(RosMap::read(description)),
      regions_(map_),
      preview_(new MapPreview(map_)),
      status_(makeLabel({})),
      notes_(makeLabel({}, "muted")) {
  setWindowTitle(tr("Import a map"));
  setAttribute(Qt::WA_DeleteOnClose);
  resizeWithinScreen(*this, {760, 660});
  listScenarios();
  into_->setToolTip(tr("The scenario that gives the vehicle, its sensors and its task"));
  status_->setWordWrap(true);
  notes_->setWordWrap(true);
  auto* browse = new QPushButton(tr("Your Own…"));
  browse->setToolTip(tr("Take the vehicle and the task from a scenario file"));
  browse->setAutoDefault(false);
  auto* cancel = new QPushButton(tr("Cancel"));
  save_ = new QPushButton(tr("Save and Open…"));
  save_->setDefault(true);

  auto* buttons = new QHBoxLayout;
  buttons->addWidget(makeLabel(tr("Vehicle and task"), "muted"));
  buttons->addWidget(into_);
  buttons->addWidget(browse);
  buttons->addStretch();
  buttons->addWidget(cancel);
  buttons->addWidget(save_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(18, 14, 18, 14);
  layout->addWidget(makeLabel(QString::fromStdString(map_.name), "title"));
  layout->addWidget(makeLabel(tr("%1 × %2 cells of %3 m. Click the region to drive in.")
                                  .arg(map_.width)
                                  .arg(map_.height)
                                  .arg(map_.resolution),
                              "muted"));
  layout->addWidget(preview_, 1);
  layout->addWidget(status_);
  layout->addWidget(notes_);
  layout->addLayout(buttons);

  connect(preview_, &MapPreview::clicked, this, [this](Vec2 point) {
    start_ = point;
    tryImport();
  });
  connect(into_, &QComboBox::currentIndexChanged, this, &MapImportDialog::tryImport);
  connect(browse, &QPushButton::clicked, this, &MapImportDialog::askForScenario);
  connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
  connect(save_, &QPushButton::clicked, this, &MapImportDialog::askWhereToSave);
  tryImport();
}

void MapImportDialog::listScenarios() {
  for (const auto& entry : shippedScenarios()) {
    const Node document = loadShipped(entry.first);
    if (entry.first.find('-') != std::string::npos || document.findPath("world.route") != nullptr) continue;
    into_->addItem(QString::fromStdString(document.find("title")->text()), QString::fromStdString(entry.first));
  }
  for (const QString& file : ScenarioFile::recentFiles()) listFile(file);
  into_->setCurrentIndex(into_->findData(kDefaultMapScenario));
}

int MapImportDialog::listFile(const QString& file) {
  const QString path = QFileInfo(file).absoluteFilePath();
  if (into_->findData(path) < 0) {
    into_->addItem(QFileInfo(path).fileName(), path);
    into_->setItemData(into_->count() - 1, path, Qt::ToolTipRole);
  }
  return into_->findData(path);
}

void MapImportDialog::askForScenario() {
  auto* files = new QFileDialog(this, tr("Choose a scenario"), {}, tr("Scenarios (*.yaml *.yml)"));
  files->setFileMode(QFileDialog::ExistingFile);
  files->setAttribute(Qt::WA_DeleteOnClose);
  connect(files, &QFileDialog::fileSelected, this,
          [this](const QString& file) { into_->setCurrentIndex(listFile(file)); });
  files->open();
}

Node MapImportDialog::chosenScenario() const {
  const std::string name = into_->currentData().toString().toStdString();
  return shippedScenarios().contains(name) ? loadShipped(name) : loadDocument(name);
}

void MapImportDialog::tryImport() {
  imported_.reset();
  std::vector<FloorOption> options;
  QStringList notes;
  try {
    imported_ = ImportedMap::make(regions_, start_, chosenScenario());
    status_->setText(tr("The floor is %1, with %L2 vertices.")
                         .arg(QString::fromStdString(imported_->floor.description))
                         .arg(imported_->vertices));
    for (const std::string& note : imported_->notes) notes += QString::fromStdString(note);
  } catch (const UnclearFloor& unclear) {
    options = unclear.options();
    status_->setText(tr("It is not clear which part of the map is the floor. Click it."));
    for (const FloorOption& option : options)
      notes += QString("%1: %2").arg(notes.size() + 1).arg(QString::fromStdString(option.description));
  } catch (const std::exception& error) {
    status_->setText(tr("Cannot import: %1.").arg(QString::fromUtf8(error.what())));
  }
  notes_->setText(notes.join('\n'));
  preview_->present(imported_ ? imported_->floor.outlines : Outlines(), std::move(options));
  save_->setEnabled(imported_.has_value());
}

void MapImportDialog::askWhereToSave() {
  auto* files = new QFileDialog(this, tr("Save the scenario"), {}, tr("Scenarios (*.yaml)"));
  files->setAcceptMode(QFileDialog::AcceptSave);
  files->setDefaultSuffix("yaml");
  const QString scenario = QFileInfo(into_->currentData().toString()).completeBaseName();
  files->selectFile(QString::fromStdString(map_.name) + "-" + scenario + ".yaml");
  files->setAttribute(Qt::WA_DeleteOnClose);
  connect(files, &QFileDialog::fileSelected, this, &MapImportDialog::save, Qt::QueuedConnection);
  files->open();
}

void MapImportDialog::refuseToOverwrite(const fs::path& file) const {
  ReadLog inputs;
  std::ranges::for_each(map_.files, ReadLog::note);
  chosenScenario();  // which reads every file that it extends
  if (inputs.holds(file))
    throw InputError(file.string() +
                     " is part of the map, or of the scenario that gives the task; choose another name");
  refuseOwnFile(file);
}

void MapImportDialog::save(const QString& file) {
  try {
    refuseToOverwrite(file.toStdString());
    writeFile(file.toStdString(), imported_->text);
  } catch (const std::exception& error) {
    return showError(this, tr("The scenario could not be saved."), QString::fromUtf8(error.what()));
  }
  hide();
  Q_EMIT saved(file);
  accept();
}

}  // namespace pilotage
