// The baseline of scripts/bench: PCL's normals, SHOT and FLANN matching, with the settings of the authors of
// "Boosting 3D Shape Classification with Global Verification and Redundancy-free Codebooks".
//
// Usage: bench-pcl TRAIN TEST. Both files hold clouds one after another, each as a u32 class, a u32 count
// and that many f32 triples. Prints one JSON line: milliseconds for each test cloud, by stage.

#include <flann/flann.hpp>
#include <pcl/common/centroid.h>
#include <pcl/features/normal_3d_omp.h>
#include <pcl/features/shot_lrf_omp.h>
#include <pcl/features/shot_omp.h>
#include <pcl/filters/voxel_grid.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>

using Point = pcl::PointXYZ;
using Cloud = pcl::PointCloud<Point>;

constexpr float keypoint_grid = 0.2f, shot_radius = 0.4f, frame_radius = 0.3f;
constexpr int trees = 4, checks = 128, shot_size = 352;
const unsigned cores = std::thread::hardware_concurrency();

struct Sample {
  std::uint32_t label;
  std::vector<std::array<float, 3>> points;
};

std::vector<Sample> read_samples(const char* path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<Sample> samples;
  for (std::uint32_t header[2]; file.read(reinterpret_cast<char*>(header), sizeof header);) {
    auto& points = samples.emplace_back(Sample{header[0], {}}).points;
    points.resize(header[1]);
    file.read(reinterpret_cast<char*>(points.data()), points.size() * sizeof points[0]);
  }
  return samples;
}

// Records the time since the last lap under a stage's name.
struct Laps {
  std::map<std::string, std::vector<double>> ms;
  std::chrono::steady_clock::time_point last = std::chrono::steady_clock::now();

  void lap(const std::string& stage) {
    const auto now = std::chrono::steady_clock::now();
    ms[stage].push_back(std::chrono::duration<double, std::milli>(now - last).count());
    last = now;
  }
};

Cloud::Ptr unit_cloud(const Sample& sample) {
  auto cloud = pcl::make_shared<Cloud>();
  for (const auto& [x, y, z] : sample.points) cloud->emplace_back(x, y, z);
  Eigen::Vector4f centroid;
  pcl::compute3DCentroid(*cloud, centroid);
  float radius = 0;
  for (auto& point : *cloud) {
    point.getVector3fMap() -= centroid.head<3>();
    radius = std::max(radius, point.getVector3fMap().norm());
  }
  for (auto& point : *cloud) point.getVector3fMap() /= radius;
  return cloud;
}

// The valid SHOT descriptors of a sample, row after row.
std::vector<float> describe(const Sample& sample, Laps& laps) {
  const auto cloud = unit_cloud(sample);
  const auto tree = pcl::make_shared<pcl::search::KdTree<Point>>();

  auto normals = pcl::make_shared<pcl::PointCloud<pcl::Normal>>();
  pcl::NormalEstimationOMP<Point, pcl::Normal> normal_estimation(cores);
  normal_estimation.setSearchMethod(tree);
  normal_estimation.setRadiusSearch(cloud->size() > 3000 ? 0.08 : cloud->size() > 1500 ? 0.15 : 0.2);
  normal_estimation.setInputCloud(cloud);
  normal_estimation.compute(*normals);
  laps.lap("normals");

  auto keypoints = pcl::make_shared<Cloud>();
  pcl::VoxelGrid<Point> grid;
  grid.setLeafSize(keypoint_grid, keypoint_grid, keypoint_grid);
  grid.setInputCloud(cloud);
  grid.filter(*keypoints);

  auto frames = pcl::make_shared<pcl::PointCloud<pcl::ReferenceFrame>>();
  pcl::SHOTLocalReferenceFrameEstimationOMP<Point> frame_estimation;
  frame_estimation.setNumberOfThreads(cores);
  frame_estimation.setRadiusSearch(frame_radius);
  frame_estimation.setSearchSurface(cloud);
  frame_estimation.setInputCloud(keypoints);
  frame_estimation.compute(*frames);

  pcl::PointCloud<pcl::SHOT352> descriptors;
  pcl::SHOTEstimationOMP<Point, pcl::Normal> shot(cores);
  shot.setSearchMethod(tree);
  shot.setRadiusSearch(shot_radius);
  shot.setSearchSurface(cloud);
  shot.setInputNormals(normals);
  shot.setInputCloud(keypoints);
  shot.setInputReferenceFrames(frames);
  shot.compute(descriptors);

  std::vector<float> rows;
  for (const auto& one : descriptors) {
    if (std::isfinite(one.descriptor[0])) rows.insert(rows.end(), one.descriptor, one.descriptor + shot_size);
  }
  laps.lap("shot");
  return rows;
}

flann::Matrix<float> as_matrix(std::vector<float>& rows) { return {rows.data(), rows.size() / shot_size, shot_size}; }

int main(int argc, char** argv) {
  if (argc != 3) return std::cerr << "usage: bench-pcl TRAIN TEST\n", 2;
  pcl::console::setVerbosityLevel(pcl::console::L_ALWAYS);

  std::vector<float> words;
  std::vector<std::uint32_t> word_labels;
  Laps training;
  for (const auto& sample : read_samples(argv[1])) {
    const auto rows = describe(sample, training);
    words.insert(words.end(), rows.begin(), rows.end());
    word_labels.resize(words.size() / shot_size, sample.label);
  }
  if (words.empty()) return std::cerr << "no training shape gave a descriptor\n", 1;
  flann::Index<flann::ChiSquareDistance<float>> index(as_matrix(words), flann::KDTreeIndexParams(trees));
  index.buildIndex();
  flann::SearchParams search(checks);
  search.cores = cores;

  const auto tests = read_samples(argv[2]);
  int right = 0;
  Laps laps;
  for (const auto& sample : tests) {
    auto rows = describe(sample, laps);
    std::vector<std::vector<int>> nearest;
    std::vector<std::vector<float>> distances;
    index.knnSearch(as_matrix(rows), nearest, distances, 1, search);
    // A plain majority shows that the matches mean something.
    std::map<std::uint32_t, int> votes;
    for (const auto& word : nearest) ++votes[word_labels[word[0]]];
    const auto winner = std::max_element(votes.begin(), votes.end(), [](auto a, auto b) { return a.second < b.second; });
    right += winner != votes.end() && winner->first == sample.label;
    laps.lap("match");
  }

  std::cout << "{\"words\":" << word_labels.size() << ",\"right\":" << right;
  for (const auto& [stage, times] : laps.ms) {
    std::cout << ",\"" << stage << "\":[";
    for (std::size_t i = 0; i < times.size(); ++i) std::cout << (i ? "," : "") << times[i];
    std::cout << "]";
  }
  std::cout << "}\n";
}
