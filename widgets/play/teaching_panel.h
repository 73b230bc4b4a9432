#pragma once

#include <QLabel>
#include <QPushButton>

#include "train/demonstration.h"
#include "widgets/play/player.h"

namespace pilotage {

/// Collects episodes for a run to learn from: the user's own at the keyboard, or those of whatever drives.
class TeachingPanel : public QWidget {
  Q_OBJECT

 public:
  explicit TeachingPanel(Player& player, QWidget* parent = nullptr);

  const Demonstrations& episodes() const { return episodes_; }
  /// Throws if it cannot be written.
  void save(const fs::path& file) const;

 Q_SIGNALS:
  /// For a new run of the document, whose teacher is that file.
  void trainingWanted(const pilotage::Node& document, const std::string& episodes);
  /// The view should get the keyboard's focus.
  void keysWanted();

 private:
  void layOut();
  void setDriving(bool driving);
  void keepIfEnded();
  void addDriven();
  void askToSave();
  /// Those of another scenario than the last begin a new file.
  void add(Demonstrations more);
  /// Writes them to their file among the runs, so that no driving is ever lost.
  void keep();
  void startAfresh();
  void showState(const QString& remark = {});

  Player& player_;
  Demonstrations episodes_;
  fs::path file_;
  Node scenario_;      // that they were driven in
  uint32_t next_ = 0;  // the number of the user's next episode
  uint32_t series_ = 0;
  std::optional<uint64_t> lastEnded_;
  QPushButton* drive_ = new QPushButton;
  QPushButton* automatic_ = new QPushButton;
  QPushButton* train_ = new QPushButton;
  QPushButton* save_ = new QPushButton;
  QPushButton* drop_ = new QPushButton;
  QPushButton* clear_ = new QPushButton;
  QLabel* count_;
  BackgroundJob job_;
};

}  // namespace pilotage
