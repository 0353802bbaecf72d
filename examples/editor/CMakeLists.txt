# Builds against an installed Regulus: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.18)
project(Editor LANGUAGES C)

find_package(Regulus 0.1 REQUIRED)

add_executable(editor editor.c)
target_link_libraries(editor PRIVATE Regulus::regulus)

add_executable(editor_static editor.c)
target_link_libraries(editor_static PRIVATE Regulus::static)
