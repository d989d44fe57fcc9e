// Prints the milliseconds that PCL takes to load a PLY, PCD, OBJ or XYZ file; fails on other formats.
#include <pcl/io/ascii_io.h>
#include <pcl/io/obj_io.h>
#include <pcl/io/pcd_io.h>
#include <pcl/io/ply_io.h>

#include <chrono>
#include <cstdio>

int main(int, char** arguments) {
  const std::string path = arguments[1];
  const auto has = [&](const char* part) { return path.find(part, path.rfind('/') + 1) != std::string::npos; };
  pcl::PolygonMesh mesh;
  pcl::ASCIIReader table;
  table.setExtension(".xyz");

  const auto start = std::chrono::steady_clock::now();
  int status = -1;
  if (has(".ply")) status = has("mesh") ? pcl::io::loadPLYFile(path, mesh) : pcl::io::loadPLYFile(path, mesh.cloud);
  if (has(".pcd")) status = pcl::io::loadPCDFile(path, mesh.cloud);
  if (has(".obj")) status = pcl::io::loadOBJFile(path, mesh);
  if (has(".xyz")) status = static_cast<pcl::FileReader&>(table).read(path, mesh.cloud);
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;

  if (status < 0 || mesh.cloud.data.empty()) return 1;
  std::printf("%.2f\n", elapsed.count());
}
