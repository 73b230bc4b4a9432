#include "widgets/maps/map_import_dialog.h"

#include <QBoxLayout>
#include <QFileDialog>

#include "config/document.h"
#include "config/shipped.h"
#include "widgets/look/controls.h"
#include "widgets/maps/default_scenario.h"

namespace pilotage {

MapImportDialog::MapImportDialog(const fs::path& description, QWidget* parent)
    : QDialog(parent),
      map_(RosMap::read(description)),
      regions_(map_),
      preview_(new MapPreview(regions_)),
      status_(makeLabel({})) {
  setWindowTitle(tr("Import a map"));
  setAttribute(Qt::WA_DeleteOnClose);
  for (const auto& entry : shippedScenarios()) {
    const Node document = loadShipped(entry.first);
    if (entry.first.find('-') != std::string::npos || document.findPath("world.route") != nullptr) continue;
    into_->addItem(QString::fromStdString(document.find("title")->text()), QString::fromStdString(entry.first));
  }
  into_->setCurrentIndex(into_->findData(kDefaultMapScenario));
  into_->setToolTip(tr("The scenario that gives the vehicle, its sensors and its task"));
  status_->setWordWrap(true);
  status_->setMinimumHeight(36);
  auto* cancel = new QPushButton(tr("Cancel"));
  save_ = new QPushButton(tr("Save and Open…"));
  save_->setDefault(true);

  auto* buttons = new QHBoxLayout;
  buttons->addWidget(makeLabel(tr("Vehicle and task"), "muted"));
  buttons->addWidget(into_);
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
  layout->addLayout(buttons);

  connect(preview_, &MapPreview::clicked, this, [this](Vec2 point) {
    start_ = point;
    tryImport();
  });
  connect(into_, &QComboBox::currentIndexChanged, this, &MapImportDialog::tryImport);
  connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
  connect(save_, &QPushButton::clicked, this, &MapImportDialog::askWhereToSave);
  tryImport();
}

void MapImportDialog::tryImport() {
  try {
    imported_ = ImportedMap::make(regions_, start_, loadShipped(into_->currentData().toString().toStdString()));
    status_->setText(tr("The floor is %1, with %L2 vertices.")
                         .arg(QString::fromStdString(imported_->choice))
                         .arg(imported_->vertices));
  } catch (const std::exception& error) {
    imported_.reset();
    status_->setText(tr("Cannot import: %1.").arg(QString::fromUtf8(error.what())));
  }
  preview_->highlight(imported_ ? imported_->region : -1);
  save_->setEnabled(imported_.has_value());
}

void MapImportDialog::askWhereToSave() {
  auto* files = new QFileDialog(this, tr("Save the scenario"), {}, tr("Scenarios (*.yaml)"));
  files->setAcceptMode(QFileDialog::AcceptSave);
  files->setDefaultSuffix("yaml");
  files->selectFile(QString::fromStdString(map_.name) + "-" + into_->currentData().toString() + ".yaml");
  files->setAttribute(Qt::WA_DeleteOnClose);
  connect(files, &QFileDialog::fileSelected, this, &MapImportDialog::save, Qt::QueuedConnection);
  files->open();
}

void MapImportDialog::save(const QString& file) {
  try {
    map_.refuseToOverwrite(file.toStdString());
    writeFile(file.toStdString(), imported_->text);
  } catch (const std::exception& error) {
    return showError(this, tr("The scenario could not be saved."), QString::fromUtf8(error.what()));
  }
  hide();
  Q_EMIT saved(file);
  accept();
}

}  // namespace pilotage
