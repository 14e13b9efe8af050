#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <system_error>
#include <utility>

namespace evaclab::testing {

TempFolder::TempFolder() : path_(std::filesystem::temp_directory_path() / "evaclab-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::system_error(errno, std::generic_category());
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view contents) const {
  std::ofstream(*this / name, std::ios::binary) << contents;
  return *this / name;
}

std::string TempFolder::read(std::string_view name) const {
  std::ostringstream contents;
  contents << std::ifstream(*this / name, std::ios::binary).rdbuf();
  return contents.str();
}

Json Finished::json() const { return Json::parse(out); }

Process::Process(const std::string& command, const std::string& folder) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  for (const auto& [stream, name] : {std::pair(STDOUT_FILENO, "out"), {STDERR_FILENO, "err"}}) {
    posix_spawn_file_actions_addopen(&actions, stream, (output_ / name).c_str(), O_WRONLY | O_CREAT,
                                     0600);
  }
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  std::string program = "sh";
  std::string option = "-c";
  std::string script = "PATH='" EVACLAB_BUILD_FOLDER "':$PATH; " + command;
  const std::array<char*, 4> words = {program.data(), option.data(), script.data(), nullptr};
  const int error = posix_spawnp(&pid_, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command);
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

Finished Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_.read("out"),
          output_.read("err")};
}

Finished shell(const std::string& command, const std::string& folder) {
  return Process(command, folder).wait();
}

Finished evaclab(const std::string& arguments, const std::string& folder) {
  return shell("evaclab " + arguments, folder);
}

Json run_result(const std::string& arguments, int expected_status) {
  const Finished run = evaclab("run " + arguments + " --json -");
  if (run.status != expected_status) {
    throw std::runtime_error("evaclab run " + arguments + " exited " + std::to_string(run.status) +
                             ":\n" + run.err);
  }
  return run.json();
}

std::string source_path(std::string_view relative) {
  return EVACLAB_SOURCE_FOLDER "/" + std::string(relative);
}

}  // namespace evaclab::testing
