#include "widgets/design/file_actions.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMessageBox>

#include "widgets/look/controls.h"

namespace pilotage {

FileActions::FileActions(ScenarioDocument& document, ScenarioFile& file, QWidget* parent)
    : QWidget(parent),
      document_(document),
      file_(file),
      message_(makeLabel({})),
      accept_(new QPushButton),
      discard_(new QPushButton(tr("Delete Them"))) {
  setObjectName("notice");
  setAttribute(Qt::WA_StyledBackground);
  message_->setWordWrap(true);
  auto* dismiss = new QPushButton(tr("Dismiss"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 4, 4, 4);
  row->addWidget(message_, 1);
  row->addWidget(accept_);
  row->addWidget(discard_);
  row->addWidget(dismiss);
  hide();
  const auto answer = [this](const std::function<void()>& chosen) {
    hide();
    onAccept_ = nullptr;
    try {
      if (chosen) chosen();
    } catch (const std::exception& error) {
      showError(window(), tr("This cannot be opened."), QString::fromUtf8(error.what()));
    }
  };
  connect(accept_, &QPushButton::clicked, this, [=, this] { answer(std::exchange(onAccept_, {})); });
  connect(discard_, &QPushButton::clicked, this, [=, this] { answer(std::exchange(onDiscard_, {})); });
  connect(dismiss, &QPushButton::clicked, this, [=] { answer({}); });
  connect(&document_, &ScenarioDocument::refused, this, &FileActions::notify);
  connect(&document_, &ScenarioDocument::changed, this, [this] {
    if (!onAccept_) hide();
  });
  connect(&file_, &ScenarioFile::changedOnDisk, this, [this] {
    offer(tr("Another program has changed this file."), tr("Reload"),
          [this] { whenSafe([this] { file_.open(QString(file_.path())); }); });
    offersReload_ = true;
  });
  connect(&file_, &ScenarioFile::settled, this, [=, this] {
    if (offersReload_) answer({});
  });
}

void FileActions::offer(const QString& message, const QString& choice, std::function<void()> accept,
                        std::function<void()> discard) {
  offersReload_ = false;
  message_->setText(message);
  accept_->setText(choice);
  accept_->setVisible(accept != nullptr);
  discard_->setVisible(discard != nullptr);
  onAccept_ = std::move(accept);
  onDiscard_ = std::move(discard);
  show();
}

void FileActions::notify(const QString& message) {
  offer(message, {}, {});
}

void FileActions::offerRecovery() {
  const QString copy = ScenarioFile::abandonedCopy();
  if (copy.isEmpty()) return;
  offer(
      tr("Changes to %1 from %2 were never saved. They are kept until you recover or delete them.")
          .arg(ScenarioFile::nameIn(copy),
               QLocale().toString(QFileInfo(copy).lastModified(), QLocale::ShortFormat)),
      tr("Recover"), [this, copy] { whenSafe([this, copy] { recover(copy); }); },
      [this, copy] {
        if (QFile::remove(copy)) offerRecovery();
      });
}

void FileActions::recover(const QString& copy) {
  try {
    file_.recover(copy);
    offerRecovery();
  } catch (const std::exception& error) {
    showError(window(), tr("The changes could not be recovered."), QString::fromUtf8(error.what()));
  }
}

void FileActions::whenSafe(const std::function<void()>& then) {
  if (!file_.modified()) return then();
  auto* question =
      new QMessageBox(QMessageBox::NoIcon, tr("Unsaved changes"), tr("Save the changes to this scenario?"),
                      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window());
  question->setAttribute(Qt::WA_DeleteOnClose);
  question->button(QMessageBox::Discard)->setText(tr("Discard"));
  connect(
      question, &QMessageBox::finished, this,
      [this, then](int answer) {
        if (answer == QMessageBox::Save) save(false, then);
        if (answer != QMessageBox::Discard) return;
        file_.abandon();
        then();
      },
      Qt::QueuedConnection);
  question->open();
}

void FileActions::save(bool renaming, const std::function<void()>& then) {
  if (!renaming && !file_.path().isEmpty()) return write(file_.path(), then);
  auto* dialog = new QFileDialog(window(), tr("Save the scenario"), {}, tr("Scenarios (*.yaml)"));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("yaml");
  dialog->selectFile(file_.path().isEmpty() ? "my-" + QFileInfo(QString::fromStdString(document_.file())).fileName()
                                            : file_.path());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(
      dialog, &QFileDialog::fileSelected, this, [this, then](const QString& path) { write(path, then); },
      Qt::QueuedConnection);
  dialog->open();
}

void FileActions::write(const QString& path, const std::function<void()>& then) {
  try {
    file_.saveAs(path);
  } catch (const std::exception& error) {
    return showError(window(),
                     tr("The scenario could not be saved. The old file and your changes are both as they were."),
                     QString::fromUtf8(error.what()));
  }
  if (then) then();
}

}  // namespace pilotage
