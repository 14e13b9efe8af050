cmake_minimum_required(VERSION 3.25)
project(sessions LANGUAGES CXX)

find_package(evaclab REQUIRED)
evaclab_add_plugin(sessions sessions.cpp)
