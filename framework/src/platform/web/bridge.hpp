// The way to the page's script, in ship/page.
#pragma once

#include <emscripten/val.h>

namespace salvo::web {

using emscripten::val;

inline val page() { return val::module_property("page"); }  // see main.js

using Loader = void (*(*)(const char* name))();
void use_canvas();  // makes its WebGL 2 context current
Loader loader();

void run_background_jobs();

}  // namespace salvo::web
