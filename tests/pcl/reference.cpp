// Generates a shape and prints, as JSON, what PCL computes on it. tests/pcl/make-fixture runs it.
#include <pcl/features/esf.h>
#include <pcl/features/normal_3d.h>
#include <pcl/features/shot.h>
#include <pcl/features/shot_lrf.h>

#include <cmath>
#include <cstdio>
#include <random>

using Cloud = pcl::PointCloud<pcl::PointXYZ>;

constexpr int kNormalPoints = 16, kKeypoints = 12;
constexpr float kFrameRadius = 0.6f, kShotRadius = 0.8f;

// A lumpy ball with a tilted plate through it: curved, flat and creased parts, and no symmetry.
Cloud::Ptr shape() {
  std::mt19937 random(1);
  auto unit = [&] { return random() / 4294967296.0; };
  // Four decimals survive printing, so that both sides read the same floats.
  auto rounded = [](double value) { return static_cast<float>(std::round(value * 1e4) / 1e4); };
  Cloud::Ptr cloud(new Cloud);
  for (int i = 0; i < 800; ++i) {
    double u = 2 * unit() - 1, v = 2 * unit() - 1, turn = M_PI * v;
    double radius = 0.8 + 0.2 * std::sin(3 * turn + 2 * u), ring = radius * std::sqrt(1 - u * u);
    if (i % 4)
      cloud->emplace_back(rounded(ring * std::cos(turn)), rounded(0.7 * ring * std::sin(turn)), rounded(radius * u));
    else
      cloud->emplace_back(rounded(0.7 + 0.7 * u), rounded(0.6 * v), rounded(0.3 + 0.2 * u + 0.02 * unit()));
  }
  return cloud;
}

template <class Rows, class Values>
void print(const char* name, const Rows& rows, int width, Values values, const char* end = ",") {
  std::printf("\"%s\":[", name);
  for (size_t row = 0; row < rows.size(); ++row)
    for (int i = 0; i < width; ++i) std::printf("%s%.5g", row || i ? "," : "", values(rows[row])[i]);
  std::printf("]%s\n", end);
}

int main() {
  Cloud::Ptr cloud = shape(), keypoints(new Cloud);
  keypoints->insert(keypoints->end(), cloud->begin(), cloud->begin() + kKeypoints - 1);
  keypoints->emplace_back(0.f, 0.f, 0.f);  // Off the surface, like a grid keypoint or global SHOT's.

  pcl::PointCloud<pcl::Normal>::Ptr normals(new pcl::PointCloud<pcl::Normal>);
  pcl::NormalEstimation<pcl::PointXYZ, pcl::Normal> normal;
  normal.setInputCloud(cloud);
  normal.setKSearch(kNormalPoints);
  normal.compute(*normals);

  pcl::PointCloud<pcl::SHOT352> shots;
  pcl::SHOTEstimation<pcl::PointXYZ, pcl::Normal, pcl::SHOT352> shot;
  shot.setInputCloud(keypoints);
  shot.setSearchSurface(cloud);
  shot.setInputNormals(normals);
  shot.setLRFRadius(kFrameRadius);
  shot.setRadiusSearch(kShotRadius);
  shot.compute(shots);

  pcl::PointCloud<pcl::ESFSignature640> signature;
  pcl::ESFEstimation<pcl::PointXYZ, pcl::ESFSignature640> esf;
  esf.setInputCloud(cloud);
  esf.compute(signature);

  std::printf("{\"frame_radius\":%g,\"shot_radius\":%g,\n", kFrameRadius, kShotRadius);
  print("points", *cloud, 3, [](auto& point) { return point.data; });
  print("normals", *normals, 3, [](auto& point) { return point.normal; });
  print("keypoints", *keypoints, 3, [](auto& point) { return point.data; });
  print("frames", shots, 9, [](auto& shot) { return shot.rf; });
  print("shots", shots, 352, [](auto& shot) { return shot.descriptor; });
  print("esf", signature, 640, [](auto& esf) { return esf.histogram; }, "}");
}
