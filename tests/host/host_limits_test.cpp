#include "heap/platform/host_limits.hpp"

#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

class Cgroups : public ::testing::Test {
 protected:
  void write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(std::filesystem::path(root_ / name).parent_path());
    root_.write(name, text);
  }
  void write_v1_quota(const std::string& group, std::string_view quota) const {
    write(group + "/cpu.cfs_quota_us", quota);
    write(group + "/cpu.cfs_period_us", "100000\n");
  }
  platform::CgroupLimits limits() const { return platform::cgroup_limits(root_.path()); }

 private:
  TempFolder root_;
};

TEST_F(Cgroups, WithoutAnyThereIsNoLimit) {
  EXPECT_FALSE(limits().cores);
  EXPECT_FALSE(limits().memory);
}

TEST_F(Cgroups, Version1GivesTheTightestQuotaAboveTheProcess) {
  write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/jobs/7\n3:memory:/jobs\n0::/\n");
  write("proc/self/mountinfo",
        "38 36 0:34 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
        "39 36 0:35 / /cg/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct\n"
        "40 36 0:36 / /cg/memory rw - cgroup cgroup rw,memory\n");
  write_v1_quota("cg/cpu,cpuacct/other", "100000\n");
  write_v1_quota("cg/cpu,cpuacct/jobs/7", "-1\n");
  EXPECT_FALSE(limits().cores);
  write_v1_quota("cg/cpu,cpuacct/jobs/7", "800000\n");
  EXPECT_EQ(limits().cores, 8);
  write_v1_quota("cg/cpu,cpuacct/jobs", "250000\n");
  EXPECT_EQ(limits().cores, 3);
  write("cg/memory/jobs/memory.limit_in_bytes", "1073741824\n");
  EXPECT_EQ(limits().memory, 1_GiB);
}

TEST_F(Cgroups, AContainerSeesItsOwnGroupAtTheMountPoint) {
  write("proc/self/cgroup", "1:cpu:/docker/ab/job\n");
  write("proc/self/mountinfo", "37 36 0:33 /docker/ab /cg/cpu ro - cgroup cgroup rw,cpu\n");
  write_v1_quota("cg/cpu", "400000\n");
  EXPECT_EQ(limits().cores, 4);
  write_v1_quota("cg/cpu/job", "50000\n");
  EXPECT_EQ(limits().cores, 1);
}

TEST_F(Cgroups, Version2HasBothLimitsInOneTree) {
  write("proc/self/cgroup", "1:name=systemd:/\n0::/a/b\n");
  write("proc/self/mountinfo", "30 24 0:26 / /cg rw - cgroup2 cgroup2 rw,nsdelegate\n");
  write("cg/a/b/cpu.max", "max 100000\n");
  write("cg/a/b/memory.max", "max\n");
  EXPECT_FALSE(limits().cores);
  EXPECT_FALSE(limits().memory);
  write("cg/a/cpu.max", "200000 100000\n");
  write("cg/a/memory.max", "536870912\n");
  EXPECT_EQ(limits().cores, 2);
  EXPECT_EQ(limits().memory, 512_MiB);
}

}  // namespace
}  // namespace evaclab::testing
